"""The script is given a position and whole seconds, and prints a move such as (3,4)."""

import subprocess

LETTERS = str.maketrans({"-": "E", "B": "X", "W": "O", "\n": ""})


class Adapter:
    def __init__(self, command):
        self.command = command

    def __call__(self, position, clock):
        text = position.turn + position.render().translate(LETTERS)
        answer = subprocess.check_output([*self.command, text, str(int(clock.move))], text=True)
        row, column = answer.strip("()\n").split(",")
        return int(row), int(column)
