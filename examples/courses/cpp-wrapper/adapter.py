"""The player is told the opponent's last move, or -1 -1 for none, and answers likewise."""

from subprocess import PIPE, Popen


class Adapter:
    def __init__(self, command):
        self.command, self.player, self.seen = command, None, 0

    def __call__(self, position, game, clock):
        colour = "Black" if position.turn == "B" else "White"
        self.player = self.player or Popen([*self.command, colour], stdin=PIPE, stdout=PIPE)
        # There are several if the player has had to pass, which it must be asked to do.
        for move in game.history[self.seen :: 2] or [None]:
            row, column = move or (0, 0)
            self.player.stdin.write(b"%d %d %d\n" % (column - 1, row - 1, clock.game * 1000))
            self.player.stdin.flush()
            x, y = map(int, self.player.stdout.readline().split())
        self.seen = len(game.history) + 1
        return y + 1, x + 1
