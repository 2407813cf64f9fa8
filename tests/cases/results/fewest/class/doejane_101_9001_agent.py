def choose_move(position):
    return position.legal_moves()[0]
