"""The agent prints its name and reads its colour. Then it reads two lines for each move."""

from subprocess import PIPE, Popen

NUMBERS = {"-": 0, "B": 1, "W": 2}


class Adapter:
    def __init__(self, command):
        self.agent = Popen(command, stdin=PIPE, stdout=PIPE, text=True)
        self.name, self.has_colour = self.agent.stdout.readline(), False

    def __call__(self, position):
        lines = [] if self.has_colour else [NUMBERS[position.turn]]
        self.has_colour = True
        board = [[NUMBERS[disc] for disc in row] for row in position.render().split()]
        lines += ["SCORE {} {}".format(*position.counts), board]
        print(*lines, sep="\n", file=self.agent.stdin, flush=True)
        column, row = map(int, self.agent.stdout.readline().split())
        return row + 1, column + 1
