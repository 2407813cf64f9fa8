"""Timing, reporting, and the judge's workload, for every benchmark."""

import random
import subprocess
import time
from pathlib import Path

from othello import othello

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SCRATCH = ROOT / "target" / "bench"
SHARED_DATA = ROOT.parent / "shared" / "data"


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def best_of(rounds, *timers):
    """The least result of each timer. They take turns, so that all meet the same noise."""
    results = [[timer() for timer in timers] for _ in range(rounds)]
    return [min(column) for column in zip(*results, strict=True)]


def race(rounds, *works):
    """The best time of each piece of work."""
    return best_of(rounds, *[lambda work=work: seconds(work) for work in works])


def report(work, ours, peer, target, unit="s"):
    """Print both times, and how many times as fast as the peer we are."""
    scale = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[unit]
    verdict = "met" if peer / ours >= target else "MISSED"
    print(
        f"{work}: {ours * scale:.4g} {unit}, peer {peer * scale:.4g} {unit}:"
        f" {peer / ours:.2f}x (target {target}x, {verdict})",
        flush=True,
    )


def baseline_judge():
    """The path of the compiled baseline."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    program = SCRATCH / "plain_judge"
    subprocess.run(["g++", "-O2", "-o", program, HERE / "plain_judge.cpp"], check=True)
    return program


def judge_input(games):
    """A file of random full games with an L before each M. Past 20,000 they repeat."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    file = SCRATCH / f"{games}-games.in"
    if not file.exists():
        rng, lines = random.Random(220), []
        for _ in range(min(games, 20_000)):
            game = othello()
            lines += [game.render(), "B"]
            while not game.is_over:
                if game.must_pass:
                    game.pass_turn()
                move = rng.choice(game.legal_moves())
                game.play(move)
                lines += ["L", "M{}{}".format(*move)]
            lines.append("Q")
        file.write_text(f"{games}\n" + ("\n".join(lines) + "\n") * max(1, games // 20_000))
    return file


def run_on(command, file, output=subprocess.DEVNULL):
    """Run a command with `file` as its standard input."""
    with open(file, "rb") as source:
        return subprocess.run(command, stdin=source, stdout=output, check=True).stdout


def play_random_games_in_rust_reversi(games, rng):
    from rust_reversi import Board

    for _ in range(games):
        board = Board()
        while not board.is_game_over():
            if moves := board.get_legal_moves_vec():
                board.do_move(rng.choice(moves))
            else:
                board.do_pass()
