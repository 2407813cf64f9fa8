"""Matches: each level against the one below, and the engine against other programs.

    python tests/bench/bench_strength.py [LEVEL ...]
    python tests/bench/bench_strength.py --released PYTHON [LEVEL ...]
    python tests/bench/bench_strength.py --nboard COMMAND --folder FOLDER --depth 12 --openings FILE

Each opening is played twice, with colours swapped.
"""

import argparse
import random
import statistics
import subprocess
import time

import psutil

from othello import Position, records
from othello.players import EnginePlayer, NBoardPlayer, RandomPlayer

# Run by a Python that has an earlier release: a line of boards in, a line of moves out.
RELEASED_LEVEL = """
import sys
from othello import Position, square_name
from othello.players import EnginePlayer
player = EnginePlayer(int(sys.argv[1]))
for line in sys.stdin:
    boards = [Position(word[:-1], word[-1]) for word in line.split()]
    print(*[square_name(player(board)) for board in boards], flush=True)
"""


def openings(file, count):
    """From a list such as XOT, or else six random plies."""
    rng = random.Random(1)
    if file:
        return rng.sample([record.position for record in records.read(file)], count)
    starts = [Position()] * count
    for _ in range(6):
        starts = [start.after(rng.choice(start.legal_moves())) for start in starts]
    return starts


def margins(ours, theirs, starts):
    """Our final lead in each game. The games advance together: a side is given many positions."""
    games = [[start, colour] for start in starts for colour in "BW"]
    while not all(position.is_over for position, _ in games):
        for game in games:
            if game[0].must_pass:
                game[0] = game[0].after(None)
        for side in (ours, theirs):
            due = [
                game
                for game in games
                if game[0].legal_moves() and (game[0].turn == game[1]) == (side is ours)
            ]
            for game, move in zip(due, side([position for position, _ in due]), strict=True):
                game[0] = game[0].after(move)
    return [
        (end.outcome.black - end.outcome.white) * (1 if colour == "B" else -1)
        for end, colour in games
    ]


def one_by_one(player):
    return lambda positions: [player(position) for position in positions]


def show(title, leads, least, most=100):
    points = [50 + 50 * ((lead > 0) - (lead < 0)) for lead in leads]
    share, error = statistics.mean(points), 2 * statistics.stdev(points) / len(points) ** 0.5
    print(
        f"{title}: {share:.1f}% +/- {error:.1f} of {len(leads)} games,"
        f" {statistics.mean(leads):+.1f} discs a game"
        f" (target {least}% to {most}%, {'met' if least <= share <= most else 'MISSED'})",
        flush=True,
    )


def against_level_below(level, starts):
    below = EnginePlayer(level - 1) if level > 1 else RandomPlayer(seed=1)
    leads = margins(one_by_one(EnginePlayer(level)), one_by_one(below), starts)
    show(f"level {level} against {below}", leads, 60)


def against_released(python, level, starts):
    command = [python, "-I", "-c", RELEASED_LEVEL, str(level)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as old:

        def released(positions):
            boards = [one.render().replace("\n", "") + one.turn for one in positions]
            print(*boards, file=old.stdin, flush=True)
            return old.stdout.readline().split()

        leads = margins(one_by_one(EnginePlayer(level)), released, starts)
    show(f"level {level} against its released self", leads, 40, 60)


def children_seconds():
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def at_equal_time(opponent, starts):
    """Our clock is set before each pair of games, so that the processor times come out equal."""
    player, leads = EnginePlayer(seconds_per_game=1), []
    opponent(Position())
    # A pair that the opponent plays against itself gives the first estimate of its time.
    before = children_seconds()
    margins(one_by_one(opponent), one_by_one(opponent), starts[:1])
    player.seconds_per_game = (children_seconds() - before) / 4
    before, ours, granted = children_seconds(), 0.0, 0.0
    for start in starts:
        for colour in "BW":
            position = start
            while not position.is_over:
                started, is_ours = time.process_time(), position.turn == colour
                mover = player if is_ours else opponent
                position = position.after(None if position.must_pass else mover(position))
                ours += time.process_time() - started if is_ours else 0
            lead = position.outcome.black - position.outcome.white
            leads.append(lead if colour == "B" else -lead)
            granted += player.seconds_per_game
        theirs = children_seconds() - before
        # Any difference so far is made up over the next ten games.
        wanted = max(theirs / len(leads) + (theirs - ours) / 10, theirs / len(leads) / 4)
        player.seconds_per_game = wanted * granted / ours
        if len(leads) % 20 == 0 or start is starts[-1]:
            times = f"{ours / len(leads):.3f} s a game against {theirs / len(leads):.3f} s"
            show(f"depth {opponent.depth}, {times}", leads, 80)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=int, metavar="LEVEL")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--openings", help="a file of transcripts")
    parser.add_argument("--released", metavar="PYTHON", help="a Python that has an earlier release")
    parser.add_argument("--nboard", metavar="COMMAND", help="an engine that speaks NBoard")
    parser.add_argument("--folder", help="where that engine runs")
    parser.add_argument("--depth", type=int, default=12, help="that engine's depth")
    arguments = parser.parse_args()
    starts = openings(arguments.openings, arguments.games // 2)
    if arguments.nboard:
        with NBoardPlayer(arguments.nboard, depth=arguments.depth, cwd=arguments.folder) as other:
            at_equal_time(other, starts)
    elif arguments.released:
        for level in arguments.levels or range(1, 8):
            against_released(arguments.released, level, starts)
    else:
        for level in arguments.levels or range(1, 11):
            against_level_below(level, starts)


if __name__ == "__main__":
    main()
