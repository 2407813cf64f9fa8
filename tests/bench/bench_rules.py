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


def with_ten_moves():
    rng, game, board = random.Random(1), othello(), rust_reversi.Board()
    while len(game.legal_moves()) != 10:
        row, col = rng.choice(game.legal_moves())
        game.play(row, col)
        board.do_move(8 * row + col - 9)
    assert [8 * row + col - 9 for row, col in game.legal_moves()] == board.get_legal_moves_vec()
    return game, board


def calls():
    game, board = with_ten_moves()
    names = {"game": game, "position": game.position, "board": board}

    def timer(call):
        return lambda: timeit.timeit(call, globals=names, number=20_000) / 20_000

    times = best_of(100, timer("game.legal_moves()"), timer("board.get_legal_moves_vec()"))
    report("legal_moves(), ten moves", *times, 2, "ns")
    times = best_of(30, timer("position.children()"), timer("board.get_child_boards()"))
    report("children(), ten moves", *times, 1.2, "ns")


def our_minimax(position, depth):
    """Black's lead in discs. No pass comes up within the depth that is measured."""
    if depth == 0:
        black, white = position.counts
        return black - white
    values = []
    for move in position.legal_moves():
        values.append(our_minimax(position.after(move), depth - 1))
    return min(values) if depth % 2 else max(values)


def peer_minimax(board, depth):
    if depth == 0:
        return board.diff_piece_num()
    values = []
    for move in board.get_legal_moves_vec():
        child = board.clone()
        child.do_move(move)
        values.append(peer_minimax(child, depth - 1))
    return min(values) if depth % 2 else max(values)


def minimax():
    game, board = with_ten_moves()
    black, white = game.position.bitboards
    # The peer counts for the side to move, so that side is made Black.
    position = game.position if game.turn == "B" else Position.from_bitboards(white, black)
    assert our_minimax(position, 4) == peer_minimax(board, 4)
    times = race(200, lambda: our_minimax(position, 4), lambda: peer_minimax(board, 4))
    report("minimax to depth 4", *times, 1.5, "ms")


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
        45,
        lambda: play_random_games(400, random.Random(1)),
        lambda: play_random_games_in_rust_reversi(400, random.Random(1)),
    )
    report("a random game looped in Python", *[time / 400 for time in times], 1.5, "us")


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
    calls()
    minimax()
    random_games()
    perft()
    imports()
