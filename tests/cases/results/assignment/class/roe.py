def choose(position):
    return "a1"


def count_discs(board):
    return 0, 0
