"""Tournament games, which the engine was neither trained nor tuned on."""

import sys

from measure import SHARED_DATA
from othello import records


def games():
    """The 320 games of WTHOR's file for 2021. Without it, the benchmark is skipped."""
    if not SHARED_DATA.is_dir():
        print("skipped: the WTHOR games, in ../shared/data/wthor, are absent", file=sys.stderr)
        sys.exit()
    return list(records.read(SHARED_DATA / "wthor/WTH_2021.wtb"))


def position_at(game, empties):
    """The game's position with so many empty squares, in which a move is played."""
    plies = zip(game.positions(), game.history, strict=False)
    return next((at for at, move in plies if move and 64 - sum(at.counts) == empties), None)


def positions(empties, each):
    """So many for each number of empty squares, from games spread through the file."""
    found, everything = [], games()
    for place, left in enumerate(list(empties) * each):
        found.append(position_at(everything[37 * place % len(everything)], left))
    return [position for position in found if position is not None]
