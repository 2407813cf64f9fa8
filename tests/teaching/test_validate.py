import subprocess
import sys
from importlib import resources

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from othello import OthelloError, run_judge
from othello.teaching import validate
from support import CASES, SAMPLE_IN, run_command

VALID = sorted((CASES / "judge/valid").glob("*.in"))
INVALID = sorted([*(CASES / "judge/loose").glob("*.in"), *(CASES / "judge/bad").glob("*.in")])
assert VALID
assert INVALID
STANDALONE = resources.files("othello.teaching") / "package" / "validator.py"


@pytest.mark.parametrize("path", VALID + INVALID, ids=lambda path: path.stem)
@pytest.mark.slow
def test_it_and_the_exported_validator_accept_only_the_strict_layout(path):
    data = path.read_bytes()
    assert bool(validate(data)) == (path in VALID)
    done = subprocess.run([sys.executable, "-S", STANDALONE], input=data, capture_output=True)
    assert done.returncode == (42 if path in VALID else 43)


def edited(changes):
    lines = dict(enumerate(SAMPLE_IN.splitlines(), 1)) | changes
    return "".join(f"{line}\n" for line in lines.values() if line is not None)


@pytest.mark.parametrize(
    ("changes", "line", "words"),
    [
        ({1: "3"}, 1, "the count is 3, but the input has 2 games"),
        ({1: "1"}, 1, "the count is 1"),
        ({1: "02"}, 1, "number of games"),
        ({1: None}, 1, "number of games"),
        ({1: "\ufeff2"}, 1, "byte order mark"),
        ({3: "-------"}, 3, "a row of 8"),
        ({3: "---\x1b----"}, 3, r'"---\x1b----"'),
        ({3: None}, 9, "row 8 of the board"),
        ({3: "--------\n--------"}, 10, "row 9"),
        ({4: "--------\r"}, 4, "CRLF"),
        ({10: "w"}, 10, "side to move"),
        ({10: None}, 10, "side to move"),
        ({11: " L"}, 11, "start of the line"),
        ({11: "L\n"}, 12, "blank line"),
        ({12: "M39"}, 12, "from 1 to 8"),
        ({12: "M34"}, 12, "White's legal moves are (3,5)"),
        ({14: None}, 14, "Q to end game 1"),
        ({14: "q"}, 14, 'found "q"'),
        ({27: None}, 27, "the end of the input"),
        ({28: "L"}, 28, "after the last game"),
    ],
)
def test_one_slip_is_one_problem(changes, line, words):
    (problem,) = validate(edited(changes)).problems
    assert problem.line == line
    assert words in problem.message


def test_each_bad_line_is_named():
    result = validate(edited({2: "--------\t", 12: "M11", 16: "x", 24: "list"}).rstrip())
    assert [problem.line for problem in result.problems] == [2, 12, 16, 24, 27]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_wide_encodings_are_named(encoding):
    (problem,) = validate(SAMPLE_IN.encode(encoding)).problems
    assert encoding.upper() in problem.message


@given(st.integers(0, len(SAMPLE_IN)), st.integers(0, 12), st.text("BW-LMQ125 \n\r\0", max_size=3))
def test_what_passes_can_be_answered(at, removed, inserted):
    text = SAMPLE_IN[:at] + inserted + SAMPLE_IN[at + removed :]
    if result := validate(text):
        assert run_judge(text) == reference.judge(text)
    else:
        assert all(1 <= problem.line <= len(text.splitlines()) + 1 for problem in result.problems)


def test_limits_and_types():
    result = validate("\n" * 10**6)
    assert (len(result.problems), result.truncated) == (1000, True)
    with pytest.raises(OthelloError, match="32 MiB"):
        validate(bytes(2**25 + 1))
    with pytest.raises(TypeError, match="text or bytes"):
        validate(VALID[0])


def test_the_command(tmp_path):
    done = run_command("validate", stdin=SAMPLE_IN)
    assert (done.returncode, done.stdout) == (0, "valid: 2 games\n")
    (tmp_path / "a.in").write_bytes(edited({11: "l"}).encode())
    done = run_command("validate", "missing.in", "a.in", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.startswith("a.in: line 11: ")
    assert "missing.in: No such file" in done.stderr
