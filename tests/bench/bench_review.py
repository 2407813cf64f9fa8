"""How many real mistakes the default review finds, and how long it takes by the clock.

    python tests/bench/bench_review.py [GAMES]

The exact losses take some minutes to find, and are kept for the next run.
"""

import json
import sys
import time
from statistics import mean

import real_games
from measure import SCRATCH
from othello import _core
from othello._base.basics import WHOLE_GAME, empties
from othello.review import review

JUDGED_EMPTIES = range(21, 26)


def exact_losses(game):
    """By ply, working back from the end. WTHOR has the exact score at 24 empty squares."""
    losses, lead = {}, game.position.outcome.black - game.position.outcome.white
    plies = list(enumerate(zip(game.positions(), game.history, strict=False), 1))
    for ply, (position, move) in reversed(plies):
        if move is None or empties(position) > max(JUDGED_EMPTIES):
            continue
        sign = 1 if position.turn == "B" else -1
        played = sign * lead
        if empties(position) == int(game.tags["TheoreticalEmpties"]):
            lead = 2 * int(game.tags["TheoreticalScore"]) - 64
        elif rival := _core.best_rival(position, move, played, WHOLE_GAME, None, 1, None):
            lead = sign * round(rival[1])
        if empties(position) in JUDGED_EMPTIES:
            losses[str(ply)] = sign * lead - played
    assert min(losses.values()) >= 0, "WTHOR's score disagrees"
    return losses


def kept_losses(game):
    file = SCRATCH / "losses" / f"{game.transcript()}.json"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(exact_losses(game)))
    return {int(ply): loss for ply, loss in json.loads(file.read_text()).items()}


def whole_games(games, count):
    return [game for game in games if game.position.is_over and len(game.history) > 55][::2][:count]


def show(title, part, whole, is_met):
    print(f"{title}: {part} of {whole}, {part / whole:.0%} ({'met' if is_met else 'MISSED'})")


def main(count):
    true, named, times = [], [], []
    for game in whole_games(real_games.games(), count):
        losses, started = kept_losses(game), time.perf_counter()
        verdicts = review(game).verdicts
        times.append(time.perf_counter() - started)
        true += [verdicts[ply - 1].is_mistake for ply, loss in losses.items() if loss >= 4]
        named += [loss == 0 for ply, loss in losses.items() if verdicts[ply - 1].is_mistake]
    show("true mistakes that were found", sum(true), len(true), mean(true) >= 0.9)
    show("named mistakes that were best moves", sum(named), len(named), mean(named) <= 0.05)
    verdict = "met" if max(times) <= 4 else "MISSED"
    print(f"a review: mean {mean(times):.2f} s, most {max(times):.2f} s (target 4 s, {verdict})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
