import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** An Othello agent. Improve choose. A square is size * row + column, both counted from 0. */
public class Agent {
    static int size;

    static char at(String board, int row, int col) {
        boolean inside = row >= 0 && row < size && col >= 0 && col < size;
        return inside ? board.charAt(size * row + col) : ' ';
    }

    /** The discs that side turns by playing square: none if that is illegal. */
    static List<Integer> flips(String board, char side, int square) {
        List<Integer> turned = new ArrayList<>();
        if (board.charAt(square) != '-') return turned;
        char opponent = side == 'B' ? 'W' : 'B';
        for (int down = -1; down <= 1; down++) {
            for (int right = -1; right <= 1; right++) {
                List<Integer> run = new ArrayList<>();
                int row = square / size + down, col = square % size + right;
                for (; at(board, row, col) == opponent; row += down, col += right) {
                    run.add(size * row + col);
                }
                if (at(board, row, col) == side) turned.addAll(run);
            }
        }
        return turned;
    }

    /** The move that turns the most discs. */
    static int choose(String board, char side, long moveMs, long gameMs) {
        int best = 0;
        for (int square = 1; square < size * size; square++) {
            if (flips(board, side, square).size() > flips(board, side, best).size()) best = square;
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNext()) {
            String board = input.next();
            char side = input.next().charAt(0);
            size = (int) Math.round(Math.sqrt(board.length()));
            int square = choose(board, side, input.nextLong(), input.nextLong());
            System.out.println((square / size + 1) + " " + (square % size + 1));
            System.out.flush();
        }
    }
}
