"""The suite and `generate`: valid, seeded, complete, and strong."""

import hashlib
import itertools

import pytest

import reference
from othello import OthelloError, Position
from othello._base.basics import after_any_pass
from othello.teaching import GROUPS, generate, validate
from othello.teaching._problem.games import (
    Game,
    input_of,
    played_square,
    run_lengths,
)
from othello.teaching._suite.groups import inputs_of
from support import run_command
from teaching.mistakes import CHANGES, RIGHT, as_function, source_of

pytestmark = pytest.mark.slow

SEEDS = [0, 1, 2]
SUITES = {
    seed: [input_of(games) for group in reversed(GROUPS) for games in inputs_of(group, seed)]
    for seed in SEEDS
}


def solves(judge, text):
    try:
        return judge(text) == text.answer
    except (IndexError, ValueError, StopIteration):
        return False


@pytest.mark.parametrize("seed", SEEDS)
def test_the_suite_is_valid_and_a_right_solution_passes(seed):
    assert all(validate(text) and solves(as_function(RIGHT), text) for text in SUITES[seed])


@pytest.mark.parametrize("name", CHANGES)
def test_every_mistake_is_rejected_on_every_seed(name):
    judge = as_function(source_of(name))
    for suite in SUITES.values():
        assert not all(solves(judge, text) for text in suite)


def games_in(text):
    for chunk in text.partition("\n")[2].split("Q\n")[:-1]:
        words = chunk.split()
        yield Game(Position(words[:8], words[8]), tuple(words[9:]))


def sign(number):
    return (number > 0) - (number < 0)


@pytest.mark.parametrize("source", ["suite", "generate"])
def test_the_extremes_are_there(source):
    texts = SUITES[1] if source == "suite" else [generate(1000, seed=5)]
    games = [game for text in texts for game in games_in(text)]
    steps = [step for game in games for step in game.steps()]
    moves = [(after_any_pass(at), played_square(word)) for at, word in steps if word[0] == "M"]
    lone_runs = {
        (sign(flips[0][0] - row), sign(flips[0][1] - col), len(flips))
        for at, (row, col) in moves
        if {row, col} <= {1, 8}
        and run_lengths(at, (row, col)) == [len(flips := at.flips(row, col))]
    }
    assert len(lone_runs) == 8 * 6
    assert max(len(run_lengths(at, square)) for at, square in moves) == 8
    assert max(len(at.flips(square)) for at, square in moves) == 19
    assert max(len(at.legal_moves()) for at, word in steps if word == "L") == 35
    for counts in zip(*(at.after(square).counts for at, square in moves), strict=True):
        assert {0, 9, 10, 64} <= set(counts)
    assert {0, 64} <= {sum(game.start.counts) for game in games}
    assert any(not game.commands for game in games)
    before_a_pass = {
        earlier
        for (_, earlier), (at, word) in itertools.pairwise(steps)
        if at.must_pass and word[0] == "M"
    }
    assert {"L", "M", "Q"} == {word[0] for word in before_a_pass}


@pytest.mark.parametrize("group", [None, *GROUPS])
def test_generated_input_is_valid_and_rightly_answered(group):
    text = generate(40, seed=3, group=group)
    assert str(validate(text)) == "valid: 40 games"
    assert text.answer == reference.judge(text)


def test_one_seed_gives_one_result_everywhere():
    assert generate(50, seed=1) != generate(50, seed=-1)
    everything = generate(200, seed=1) + "".join(SUITES[0])
    assert hashlib.sha256(everything.encode()).hexdigest()[:16] == "02094b65642831c0"


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"games": -1}, OthelloError, "from 0 to 100,000"),
        ({"games": 10**12}, OthelloError, "from 0 to 100,000"),
        ({"games": 2.0}, TypeError, "games must be a whole number"),
        ({"seed": None}, TypeError, "seed must be a whole number"),
        ({"group": "corners"}, OthelloError, "the groups are listing"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        generate(**arguments)


def test_the_command_prints_or_writes_new_files(tmp_path):
    text = generate(7, seed=2)
    assert run_command("generate", "--games", 7, "--seed", 2).stdout == text
    run_command("generate", "--games", 7, "--seed", 2, "-o", tmp_path / "a")
    assert (tmp_path / "a.out").read_bytes() == text.answer.encode()
    (tmp_path / "a.in").unlink()
    again = run_command("generate", "-o", tmp_path / "a")
    assert (again.returncode, "a.out: already exists" in again.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["a.out"]
    assert run_command("generate", "--games", -1).returncode == 2
