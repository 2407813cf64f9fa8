"""The course's rules. A board is a list of rows, and a move is (row, column) from 0."""

STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def flips(board, colour, move):
    found = []
    for down, right in STEPS:
        row, column, run = move[0] + down, move[1] + right, []
        while 0 <= row < len(board) and 0 <= column < len(board) and board[row][column] != "-":
            if board[row][column] == colour:
                found += run
                break
            run.append((row, column))
            row, column = row + down, column + right
    return found


def moves(board, colour):
    squares = [(row, column) for row in range(len(board)) for column in range(len(board))]
    return [at for at in squares if board[at[0]][at[1]] == "-" and flips(board, colour, at)]
