import functools
import os
import random
import subprocess
import sys

import pytest

from othello import OthelloError, Position, othello
from othello.records import read_positions
from othello.search import TimeLimitError, analyse, evaluate, score_many, solve
from support import (
    SHARED_DATA,
    each_case,
    needs_shared_data,
    output_after_ctrl_c,
    posix_only,
    random_game,
)


def minimax(position):
    if end := position.outcome:
        return (end.black - end.white) * (1 if position.turn == "B" else -1)
    return max(-minimax(child) for _, child in position.children())


def score_of_line(position, line):
    game = othello(position)
    for move in line:
        game.play(move)
    assert game.history == line
    return (game.outcome.black - game.outcome.white) * (1 if position.turn == "B" else -1)


def ffo(first, last):
    files = [SHARED_DATA / f"obf/fforum-{span}.obf" for span in ("1-19", "20-39", "40-59")]
    return [problem for file in files for problem in read_positions(file)][first - 1 : last]


@each_case("solved.tsv")
def test_solved_positions(case):
    position = Position(case["board"], case["turn"])
    solution, analysis = solve(position), analyse(position, depth=64)
    assert solution.score == score_of_line(position, solution.line) == int(case["score"])
    assert (analysis.score, analysis.exact) == (solution.score, True)
    assert set(analysis) == {move for move, _ in position.children()}
    assert (solution.move is None) == (not position.legal_moves())


@pytest.mark.parametrize("size", [4, 6, 8])
def test_late_positions_agree_with_minimax(size):
    rng = random.Random(size)
    for _ in range(60):
        position = random_game(rng, size, rng.randrange(9)).position
        scores = {move: -minimax(child) for move, child in position.children()}
        solution = solve(position)
        assert analyse(position).scores == scores
        assert solution.score == score_of_line(position, solution.line) == minimax(position)


@pytest.mark.parametrize("size", [4, 6, 8])
def test_unreachable_boards_agree_with_minimax(size):
    rng = random.Random(size)
    for _ in range(60):
        cells = ["-"] * 7 + rng.choices("BW", [rng.random(), rng.random()], k=size * size - 7)
        position = Position("".join(rng.sample(cells, len(cells))), rng.choice("BW"))
        assert solve(position).score == minimax(position)


@pytest.mark.parametrize("size", [6, 8])
def test_any_number_of_threads_gives_one_score_and_move(size):
    rng = random.Random(size)
    for _ in range(6):
        position = random_game(rng, size, 18).position
        solutions = [solve(position, threads=threads) for threads in (1, 2, 5)]
        assert len({(found.score, found.move) for found in solutions}) == 1
        assert {score_of_line(position, found.line) for found in solutions} == {solutions[0].score}


@needs_shared_data
@pytest.mark.slow
def test_ffo_1_to_44():
    for position, scores in ffo(1, 44):
        solution = solve(position)
        assert solution.score == scores[solution.move] == max(scores.values())


@needs_shared_data
def test_every_move_of_ffo_1_to_19():
    for position, scores in ffo(1, 19):
        analysis = analyse(position)
        assert (analysis.scores, analysis.exact) == (scores, True)


def test_both_kernels_search_alike():
    game = random_game(random.Random(1), 8, 16)
    script = (
        "from othello import *; from othello.search import *;"
        f"print(solve({game!r}, threads=1), analyse({game!r}, depth=7))"
    )
    environment = {**os.environ, "OTHELLO_KERNEL": "portable"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == f"{solve(game, threads=1)} {analyse(game, depth=7)}"


def test_the_evaluation_follows_exact_scores_and_ignores_symmetry():
    rng, errors, scores = random.Random(3), [], []
    for _ in range(100):
        position = random_game(rng, 8, 12).position
        (guess,) = {analyse(image, depth=1).score for image in position.symmetries()}
        scores.append(solve(position).score)
        errors.append(guess - scores[-1])
    assert sum(map(abs, errors)) < sum(map(abs, scores)) / 3


def test_a_time_limit_never_passes_off_a_guess():
    with pytest.raises(TimeLimitError, match=r"0\.05 s ran out.*60 empty"):
        solve(Position(), seconds=0.05)
    analysis = analyse(Position(), seconds=1e-9)
    assert (len(analysis), analysis.exact) == (4, False)
    assert analyse(Position(), depth=3, seconds=100).depth == 3


def test_progress_is_reported_and_may_stop_the_search():
    def stop(progress):
        raise LookupError(progress.nodes)

    with pytest.raises(LookupError, match=r"^[1-9]\d{3,}$"):
        solve(Position(), progress=stop)


def test_a_progress_bar_goes_to_stderr(capsys):
    analyse(Position(), seconds=0.6, progress=True)
    printed = capsys.readouterr()
    assert (printed.out, "nodes" in printed.err) == ("", True)


@posix_only
@pytest.mark.parametrize(
    "call", ["solve(Position(size=6), threads=3)", "analyse(Position(), depth=50)"]
)
def test_ctrl_c(call):
    setup = "from othello import *; from othello.search import *"
    assert output_after_ctrl_c(call, setup) == "stopped"


def test_an_analysis_is_a_mapping_that_draws_itself():
    analysis = analyse(othello.from_transcript("b1", Position(size=4)))
    assert analysis["A1"] == analysis[1, 1] == analysis.score == 10
    assert "d4" not in analysis
    assert "a1 says +10." in analysis._repr_svg_()


@pytest.mark.parametrize("limit", [{"depth": 0}, {"threads": 0}, {"seconds": float("nan")}])
def test_bad_limits(limit):
    with pytest.raises(OthelloError, match=f"{next(iter(limit))} must be"):
        analyse(Position(), **limit)


@pytest.mark.parametrize(("empties", "depth"), [(50, 1), (40, 7), (14, 64)])
def test_every_move_has_a_legal_line(empties, depth):
    position = random_game(random.Random(empties), 8, empties).position
    analysis = analyse(position, depth=depth)
    assert analysis.line == analysis.lines[analysis.move]
    for move, line in analysis.lines.items():
        if analysis.exact:
            assert score_of_line(position, (move, *line)) == analysis[move]
        else:
            end = functools.reduce(Position.after, (move, *line), position)
            assert sum(end.counts) - sum(position.counts) == depth


def test_a_shallow_analysis_is_minimax_on_evaluate():
    position = random_game(random.Random(8), 8, 40).position
    scores = {move: -evaluate(child) for move, child in position.children()}
    assert analyse(position, depth=1).scores == scores


def test_threads_give_nearly_the_same_estimates():
    position = random_game(random.Random(8), 8, 40).position
    one, three = (analyse(position, depth=12, threads=threads) for threads in (1, 3))
    assert (three.depth, set(three)) == (12, set(one))
    assert three.score == pytest.approx(one.score, abs=4)


def test_score_many_agrees_with_analyse_on_any_threads():
    positions = random_game(random.Random(6)).positions()
    scores, moves = score_many(iter(positions), depth=3, exact_empties=10)
    assert (scores, moves) == score_many(positions, depth=3, exact_empties=10, threads=1)
    for position, score, move in zip(positions, scores, moves, strict=True):
        analysis = analyse(position, depth=64 if sum(position.counts) >= 54 else 3)
        assert score == analysis.score
        assert position.is_over or analysis[move] == score
        assert (move is None) == (not position.legal_moves())


def test_score_many_names_a_bad_position():
    assert score_many([], depth=1) == ([], [])
    with pytest.raises(OthelloError, match=r"positions\[1\]: "):
        score_many([Position(), "BW"], depth=1)
    with pytest.raises(TypeError, match="a list of positions"):
        score_many(Position(), depth=1)


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_score_many(threads):
    setup = "from othello import *; from othello.search import *"
    call = f"score_many([Position()] * 4, depth=50, threads={threads})"
    assert output_after_ctrl_c(call, setup) == "stopped"
