/** Its arguments are the side to move and 64 squares (E, X or O), and then the seconds. */
public class Engine {
    static String squares;

    public static void main(String[] words) {
        squares = words[0].substring(1);
        char own = words[0].charAt(0) == 'B' ? 'X' : 'O';
        for (int square = 0; square < 64; square++) {
            if (isLegal(square / 8, square % 8, own)) {
                System.out.printf("(%d,%d)%n", square / 8 + 1, square % 8 + 1);
                return;
            }
        }
    }

    static char at(int row, int column) {
        boolean isInside = row >= 0 && row < 8 && column >= 0 && column < 8;
        return isInside ? squares.charAt(8 * row + column) : 'E';
    }

    static boolean isLegal(int row, int column, char own) {
        char other = own == 'X' ? 'O' : 'X';
        for (int down = -1; down <= 1 && at(row, column) == 'E'; down++) {
            for (int across = -1; across <= 1; across++) {
                int far = 1;
                while (at(row + far * down, column + far * across) == other) far++;
                if (far > 1 && at(row + far * down, column + far * across) == own) return true;
            }
        }
        return false;
    }
}
