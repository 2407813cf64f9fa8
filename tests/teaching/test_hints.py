"""What is said about mistakes that have no name. `check` gives the grader's hints, sooner."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from othello import Position
from othello._sandbox.limits import Limits
from othello.teaching import check
from othello.teaching._diagnosis.compare import Attempt, verdict_of
from othello.teaching._diagnosis.failure import failure_of
from othello.teaching._diagnosis.hints import hint_for
from othello.teaching._problem.games import Game, input_of, position_from
from teaching.mistakes import KNOWN, as_function, source_of

DESCRIPTIONS = {
    "never passes": r"do not handle a pass",
    "chain flips": r"You flipped \(\d,\d\), which is not bracketed",
    "flips one disc of a run": r"You did not flip \(\d,\d\)",
    "direction typed twice": r"You missed \(\d,\d\), where \w+ flips",
    "edge closes a run": r"You listed \(\d,\d\), which brackets nothing",
    "empty closes a run": r"You listed \(\d,\d\), which brackets nothing",
    "taken squares are listed": r"which is already taken",
    "disc not placed": r"is empty, but it should be",
    "passes at once": r"You listed \w+'s moves, but it is \w+'s turn",
    "column order": r"out of order",
    "counts from 0": r"count from 1",
    "White is the rest": r"but you counted",
    "zero padding": r"You printed .Black - 0",
    "no blank line": r"blank line between two games is missing",
    "prompts": r'You printed "Games: ',
}


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_the_difference_is_described_without_a_guess(name):
    hint = check("judge", as_function(source_of(name)), show=False, time_limit=30).hint
    assert re.search(DESCRIPTIONS[name], hint), hint
    assert [words for words, *_ in KNOWN.values() if words in hint] == []


GAMES = [Game(Position(), ("L", "M34")), Game(position_from("BW", "W"), ("L", "M13", "L"))]
ANSWER = input_of(GAMES).answer


@settings(max_examples=600)
@given(
    st.integers(0, len(ANSWER)),
    st.sampled_from([0, 1, 2, 6, 9, 999]),
    st.lists(st.sampled_from([*"BW-09 \n\r\t\x1b\u2028\u0663", "(3,4)", "(9,-1)"]), max_size=3),
)
@pytest.mark.slow
def test_any_wrong_output_gets_a_printable_explanation(at, removed, inserted):
    actual = ANSWER[:at] + "".join(inserted) + ANSWER[at + removed :]
    if actual != ANSWER:
        failed = Attempt(GAMES, verdict_of(ANSWER, actual), actual)
        failure = failure_of(failed, hint_for(failed, lambda _: failed, Limits()).text)
        assert failure.hint.endswith(".")
        assert str(failure).replace("\n", "").isprintable()
