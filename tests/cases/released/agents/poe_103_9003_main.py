import os
import random
import sys

random.seed(os.environ["OTHELLO_SEED"])
for line in sys.stdin:
    squares, side = line.split()[:2]
    size = round(len(squares) ** 0.5)
    board = {divmod(at, size): disc for at, disc in enumerate(squares)}
    moves = set()
    for row, col in (square for square in board if board[square] == "-"):
        for down, right in [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]:
            ray = "".join(board.get((row + down * n, col + right * n), "-") for n in range(1, 9))
            beyond = ray.lstrip("W" if side == "B" else "B")
            if beyond != ray and beyond.startswith(side):
                moves.add((row + 1, col + 1))
    print(*random.choice(sorted(moves)))
