// An Othello agent. Improve choose().

#include <cmath>
#include <iostream>
#include <string>
#include <vector>

// A square is size * row + column, with both counted from 0.
struct Board {
    std::string squares;
    int size;

    char at(int row, int col) const {
        bool inside = row >= 0 && row < size && col >= 0 && col < size;
        return inside ? squares[size * row + col] : ' ';
    }
};

// The discs that `side` turns by playing `square`: none if that is illegal.
std::vector<int> flips(const Board& board, char side, int square) {
    std::vector<int> turned;
    if (board.squares[square] != '-') return turned;
    char opponent = side == 'B' ? 'W' : 'B';
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
            std::vector<int> run;
            int row = square / board.size + down, col = square % board.size + right;
            for (; board.at(row, col) == opponent; row += down, col += right) {
                run.push_back(board.size * row + col);
            }
            if (board.at(row, col) == side) turned.insert(turned.end(), run.begin(), run.end());
        }
    }
    return turned;
}

// The move that turns the most discs.
int choose(const Board& board, char side, long move_ms, long game_ms) {
    int best = 0;
    for (int square = 1; square < board.size * board.size; square++) {
        if (flips(board, side, square).size() > flips(board, side, best).size()) best = square;
    }
    return best;
}

int main() {
    Board board;
    char side;
    long move_ms, game_ms;
    while (std::cin >> board.squares >> side >> move_ms >> game_ms) {
        board.size = std::lround(std::sqrt(board.squares.size()));
        int square = choose(board, side, move_ms, game_ms);
        // std::endl flushes.
        std::cout << square / board.size + 1 << " " << square % board.size + 1 << std::endl;
    }
}
