"""The classes against rust-reversi, perft against magpie, and the import against python-chess."""

import os
import random
import subprocess
import sys
import timeit

import rust_reversi

from measure import HERE, SCRATCH, best_of, play_random_games_in_rust_reversi, race, report, seconds
from othello import Position, othello

PERFT_11 = 212_258_800


def legal_moves():
    rng, game, board = random.Random(1), othello(), rust_reversi.Board()
    while len(game.legal_moves()) != 10:
        row, col = rng.choice(game.legal_moves())
        game.play(row, col)
        board.do_move(8 * row + col - 9)
    assert [8 * row + col - 9 for row, col in game.legal_moves()] == board.get_legal_moves_vec()

    def timer(call):
        names = {"game": game, "board": board}
        return lambda: timeit.timeit(call, globals=names, number=200_000) / 200_000

    times = best_of(15, timer("game.legal_moves()"), timer("board.get_legal_moves_vec()"))
    report("legal_moves(), ten moves", *times, 1.5, "ns")


def play_random_games(games, rng):
    for _ in range(games):
        game = othello()
        while not game.is_over:
            if moves := game.legal_moves():
                game.play(rng.choice(moves))
            else:
                game.pass_turn()


def random_games():
    times = race(
        9,
        lambda: play_random_games(2000, random.Random(1)),
        lambda: play_random_games_in_rust_reversi(2000, random.Random(1)),
    )
    report("a random game looped in Python", *[time / 2000 for time in times], 1, "us")


def perft():
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "--target-dir", SCRATCH],
        cwd=HERE / "magpie_perft",
        env={**os.environ, "RUSTFLAGS": "-C target-cpu=x86-64-v3"},
        check=True,
    )

    def magpie():
        leaves, time = subprocess.check_output([SCRATCH / "release/magpie-perft", "11"]).split()
        assert int(leaves) == PERFT_11
        return float(time)

    assert Position().perft(11) == PERFT_11
    times = best_of(5, lambda: seconds(lambda: Position().perft(11)), magpie)
    report("perft(11)", *times, 1.25, "ms")


def imports():
    def timer(module):
        script = f"from time import perf_counter as t; s = t(); import {module}; print(t() - s)"
        return lambda: float(subprocess.check_output([sys.executable, "-c", script]))

    report("import", *best_of(15, timer("othello"), timer("chess")), 4, "ms")


if __name__ == "__main__":
    legal_moves()
    random_games()
    perft()
    imports()
