def choose(position):
    return position.legal_moves()[0]


def count_discs(board):
    return [sum(row.count(colour) for row in board) for colour in "BW"]
