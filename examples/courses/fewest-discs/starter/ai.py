from othello import Position

LETTERS = {0: "-", -1: "B", 1: "W"}


class AI:
    def __init__(self, size, colour, seconds):
        self.colour = colour
        self.candidates = []

    def go(self, board):
        """Append (row, column), from 0, to the candidates. The last one in time is played."""
        rows = ["".join(LETTERS[disc] for disc in row) for row in board]
        position = Position("/".join(rows), LETTERS[self.colour])
        for row, column in position.legal_moves():
            self.candidates.append((row - 1, column - 1))
