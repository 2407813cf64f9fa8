#!/usr/bin/env python3
"""The input validator of the problem Othello. It exits with 42 for valid input, else with 43."""

import re
import sys

MOST_GAMES = 3000
MOST_COMMANDS = 3000
# The board is one list with a border round it, ten squares to a row.
STEPS = (-11, -10, -9, -1, 1, 9, 10, 11)
OTHER = {"B": "W", "W": "B"}


class Lines:
    def __init__(self) -> None:
        self.number = 0

    def read(self, pattern: str, what: str) -> str:
        self.number += 1
        line = sys.stdin.buffer.readline(100).decode("latin-1")
        self.require(re.fullmatch(pattern, line), f"expected {what}, found {line!r}")
        return line.rstrip("\n")

    def require(self, condition: object, message: str) -> None:
        if not condition:
            print(f"line {self.number}: {message}", file=sys.stderr)
            sys.exit(43)


def flips(board: list[str], player: str, square: int) -> list[int]:
    if board[square] != "-":
        return []
    found: list[int] = []
    for step in STEPS:
        end = square + step
        while board[end] == OTHER[player]:
            end += step
        if board[end] == player:
            found += range(square + step, end, step)
    return found


def check_game(lines: Lines) -> None:
    rows = [lines.read("[-BW]{8}\n", "a row") for _ in range(8)]
    board = list("#" * 11 + "##".join(rows) + "#" * 11)
    player = lines.read("[BW]\n", "the side to move")
    for _ in range(MOST_COMMANDS):
        command = lines.read("(L|Q|M[1-8][1-8])\n", "a command")
        if command == "Q":
            return
        if command != "L":
            if not any(flips(board, player, square) for square in range(100)):
                player = OTHER[player]
            flipped = flips(board, player, int(command[1:]))
            lines.require(flipped, f"{command} is illegal")
            for square in [int(command[1:]), *flipped]:
                board[square] = player
            player = OTHER[player]
    lines.require(False, f"more than {MOST_COMMANDS} commands")


def main() -> None:
    lines = Lines()
    games = int(lines.read("(0|[1-9][0-9]*)\n", "the number of games"))
    lines.require(games <= MOST_GAMES, f"more than {MOST_GAMES} games")
    for _ in range(games):
        check_game(lines)
    lines.read("", "the end of the input")
    sys.exit(42)


if __name__ == "__main__":
    main()
