def choose(position):
    return "a1" if position.turn == "W" else position.legal_moves()[0]
