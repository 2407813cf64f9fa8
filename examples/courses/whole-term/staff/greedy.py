from rules import flips, moves


def select_move(board, colour):
    return max(moves(board, colour), key=lambda move: len(flips(board, colour, move)))
