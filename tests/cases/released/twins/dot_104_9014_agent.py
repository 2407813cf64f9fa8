import random


def choose(position):
    print("thinking <hard>")
    return random.choice(position.legal_moves())
