"""Each level against the one below, and the engine against gtp-rhino (Debian's grhino).

python tests/bench/bench_strength.py [rhino | LEVEL ...]
"""

import os
import shutil
import subprocess
import sys

from othello import square_name
from othello.arena import tournament
from othello.players import EnginePlayer, RandomPlayer

GAMES = 200
RHINO = shutil.which("gtp-rhino", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


class Rhino:
    """gtp-rhino at level 3 with no book, as a player."""

    def __init__(self):
        self.process = subprocess.Popen(
            [RHINO, "-l", "3", "-b", "0"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, command):
        print(command, file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline()
        self.process.stdout.readline()
        assert reply.startswith("="), f"{command}: {reply}"
        return reply[1:].strip()

    def __call__(self, position):
        squares = position.render().translate(str.maketrans("BW", "XO", "\n"))
        self.ask(f"grhino-setup_board {squares} {'X' if position.turn == 'B' else 'O'}")
        return square_name(self.ask(f"genmove {position.turn.lower()}"))


def match(title, ours, theirs, target):
    result = tournament(
        {"ours": ours, "theirs": theirs}, games=GAMES, seconds_per_move=None, seed=1
    )
    assert not result.forfeits, result
    (row,) = (row for row in result.standings if row.name == "ours")
    share = 100 * row.points / GAMES
    verdict = "met" if share >= target else "MISSED"
    print(f"{title}: {share:.1f}% of the points (target {target}%, {verdict})", flush=True)


def main(chosen):
    for name in chosen:
        if name != "rhino":
            below = EnginePlayer(int(name) - 1) if name != "1" else RandomPlayer()
            match(f"level {name} against {below}", EnginePlayer(int(name)), below, 60)
        elif RHINO:
            match("0.05 s a move against gtp-rhino -l 3", EnginePlayer(seconds=0.05), Rhino, 85)
        else:
            print("skipped: gtp-rhino is not installed", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:] or [*map(str, range(1, 11)), "rhino"])
