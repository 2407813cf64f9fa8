"""Larger boards and the game for the fewest discs: the rules, the levels and the solver."""

import random
import runpy
import statistics

from measure import HERE, race, report, seconds
from othello import othello
from othello.arena import tournament
from othello.players import EnginePlayer, RandomPlayer
from othello.search import solve

REFERENCE = runpy.run_path(str(HERE.parent / "reference.py"))


def random_game(seed, size, goal="most", plies=256):
    rng, game = random.Random(seed), othello(size=size, goal=goal)
    for _ in range(plies):
        if game.must_pass:
            game.play(None)
        if game.is_over:
            break
        game.play(rng.choice(game.legal_moves()))
    return game


def rules():
    def theirs():
        return [list(REFERENCE["random_game"](10, random.Random(seed))) for seed in range(10)]

    times = race(5, lambda: [random_game(seed, 10) for seed in range(10)], theirs)
    report("ten random 10x10 games", *times, 20, "ms")


def levels(size, goal):
    for ours, theirs in [(EnginePlayer(3), RandomPlayer()), (EnginePlayer(7), EnginePlayer(3))]:
        players = {"ours": ours, "theirs": theirs}
        games = tournament(players, games=200, size=size, goal=goal, seed=1, progress=False).games
        share = statistics.mean(game.points["ours"] for game in games)
        print(f"{size}x{size}, {goal}: {ours} takes {share:.0%} from {theirs} (target 80%)")


def solving(size, goal, empties):
    endings = [random_game(seed, size, goal, size * size - 4 - empties) for seed in range(20)]
    times = [seconds(lambda game=game: solve(game, progress=False)) for game in endings]
    middle, longest = statistics.median(times), max(times)
    print(f"{size}x{size}, {goal}, {empties} empty: median {middle:.2f} s, longest {longest:.2f} s")


if __name__ == "__main__":
    rules()
    levels(10, "most")
    levels(8, "fewest")
    solving(8, "fewest", 18)
    solving(10, "most", 14)
