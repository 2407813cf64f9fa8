#include "player.h"

Player::Player(bool is_black) : side_(is_black ? 1 : -1) {
    board_[3][3] = board_[4][4] = -1;
    board_[3][4] = board_[4][3] = 1;
}

// The first legal move.
Move Player::answer(Move opponents, int) {
    if (opponents.x >= 0) play(opponents, -side_);
    for (int square = 0; square < 64; ++square) {
        Move move{square % 8, square / 8};
        if (play(move, side_)) return move;
    }
    return {-1, -1};
}

int Player::at(int x, int y) const {
    return x < 0 || x > 7 || y < 0 || y > 7 ? 0 : board_[y][x];
}

// Makes the move if it is legal.
bool Player::play(Move move, int side) {
    if (at(move.x, move.y)) return false;
    bool is_legal = false;
    for (int across = -1; across <= 1; ++across) {
        for (int down = -1; down <= 1; ++down) {
            int far = 1;
            while (at(move.x + far * across, move.y + far * down) == -side) ++far;
            if (far == 1 || at(move.x + far * across, move.y + far * down) != side) continue;
            while (--far) board_[move.y + far * down][move.x + far * across] = side;
            is_legal = true;
        }
    }
    if (is_legal) board_[move.y][move.x] = side;
    return is_legal;
}
