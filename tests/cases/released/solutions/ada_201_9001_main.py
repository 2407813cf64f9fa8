#!/usr/bin/env python3
"""A solution to the problem Othello that needs only the standard library."""

import sys

DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
OTHER = {"B": "W", "W": "B"}

Square = tuple[int, int]
Board = dict[Square, str]


def flips(board: Board, player: str, square: Square) -> list[Square]:
    if board[square] != "-":
        return []
    found = []
    for down, right in DIRECTIONS:
        run = []
        row, col = square[0] + down, square[1] + right
        while board.get((row, col)) == OTHER[player]:
            run.append((row, col))
            row, col = row + down, col + right
        if board.get((row, col)) == player:
            found += run
    return found


def main() -> None:
    words = iter(sys.stdin.read().split())
    for game in range(int(next(words))):
        if game:
            print()
        board = {(r, c): disc for r in range(1, 9) for c, disc in enumerate(next(words), 1)}
        player = next(words)
        while (command := next(words)) != "Q":
            if command == "L":
                moves = [f"({r},{c})" for r, c in board if flips(board, player, (r, c))]
                print(" ".join(moves) or "No legal move.")
                continue
            square = int(command[1]), int(command[2])
            # Every move is legal for its player, so one that flips nothing follows a pass.
            if not flips(board, player, square):
                player = OTHER[player]
            for changed in [square, *flips(board, player, square)]:
                board[changed] = player
            player = OTHER[player]
            discs = list(board.values())
            print(f"Black - {discs.count('B'):2} White - {discs.count('W'):2}")
        for r in range(1, 9):
            print("".join(board[r, c] for c in range(1, 9)))


if __name__ == "__main__":
    main()
