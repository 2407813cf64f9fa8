"""A board is a list of rows, with 0 for empty, 1 for Black and 2 for White."""

STEPS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]


def turned(board, colour, column, row):
    """How many discs a move turns."""
    total, inside = 0, range(len(board))
    for across, down in STEPS:
        x, y, run = column + across, row + down, 0
        while x in inside and y in inside and board[y][x] == 3 - colour:
            x, y, run = x + across, y + down, run + 1
        if x in inside and y in inside and board[y][x] == colour:
            total += run
    return 0 if board[row][column] else total


def possible_moves(board, colour):
    """Each is (column, row), from 0."""
    squares = [(column, row) for row in range(len(board)) for column in range(len(board))]
    return [square for square in squares if turned(board, colour, *square)]
