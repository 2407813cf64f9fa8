"""An Othello agent. Improve `choose`."""

import sys

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]

Square = tuple[int, int]
Board = dict[Square, str]


def flips(board: Board, side: str, square: Square) -> list[Square]:
    """The discs that `side` turns by playing `square`: none if that is illegal."""
    turned = []
    opponent = "W" if side == "B" else "B"
    for down, right in DIRECTIONS:
        run = []
        at = (square[0] + down, square[1] + right)
        while board.get(at) == opponent:
            run.append(at)
            at = (at[0] + down, at[1] + right)
        if board[square] == "-" and board.get(at) == side:
            turned += run
    return turned


def choose(board: Board, side: str, move_ms: int, game_ms: int) -> Square:
    """The move that turns the most discs. A square is (row, column), both from 1."""
    return max(board, key=lambda square: len(flips(board, side, square)))


def main() -> None:
    for line in sys.stdin:
        squares, side, move_ms, game_ms = line.split()
        size = round(len(squares) ** 0.5)
        board = {(at // size + 1, at % size + 1): disc for at, disc in enumerate(squares)}
        row, col = choose(board, side, int(move_ms), int(game_ms))
        print(row, col, flush=True)


if __name__ == "__main__":
    main()
