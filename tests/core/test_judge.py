import io
import pickle
import random
import subprocess
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from othello import IllegalMoveError, OthelloError, ParseError, judge_stream, othello, run_judge
from support import CASES, SAMPLE_IN, SAMPLE_OUT, each_case, needs_threads, posix_only

JUDGE = CASES / "judge"
# One game whose every L has an answer of over 150 bytes.
LONG_LIST = (JUDGE / "valid/long-list.in").read_text().removesuffix("Q\n")


def each_file(folder):
    files = sorted((JUDGE / folder).glob("*.in"))
    assert files, f"{folder} has no cases"
    return pytest.mark.parametrize("file", files, ids=lambda file: file.stem)


@each_file("valid")
def test_valid_input(file):
    expected = file.with_suffix(".out").read_bytes().decode()
    for form in (bytes, bytearray, memoryview, bytes.decode):
        assert run_judge(form(file.read_bytes())) == expected


@each_file("loose")
def test_loose_input(file):
    assert run_judge(file.read_bytes()) == SAMPLE_OUT


@each_file("ignored")
def test_ignoring_illegal_moves(file):
    assert run_judge(file.read_text(), on_illegal="ignore") == file.with_suffix(".out").read_text()


@each_case("judge/bad/expected.tsv")
def test_bad_input(case):
    with pytest.raises(OthelloError) as caught:
        run_judge((JUDGE / "bad" / case["file"]).read_bytes())
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (type(error).__name__, error.line) == (case["error"], int(case["line"]))
        assert case["words"] in str(error)
        assert error.output == "".join(SAMPLE_OUT.splitlines(True)[: int(case["lines_answered"])])


def test_an_error_names_its_game():
    with pytest.raises(OthelloError) as caught:
        run_judge(SAMPLE_IN.replace("M25", "M88"))
    assert (caught.value.game, caught.value.line, caught.value.move) == (2, 25, (8, 8))


def test_random_scripts_agree_with_the_reference():
    rng, lines = random.Random(220), ["60"]
    for _ in range(60):
        weights = [rng.random() for _ in "-BW"]
        board = ["".join(rng.choices("-BW", weights, k=8)) for _ in range(8)]
        turn = rng.choice("BW")
        lines += [*board, turn]
        while not reference.is_over(board) and rng.random() < 0.9:
            turn = turn if reference.legal_moves(board, turn) else reference.other(turn)
            move = rng.choice(reference.legal_moves(board, turn))
            board, turn = reference.play(board, turn, move), reference.other(turn)
            lines += ["L"] * rng.randrange(3) + ["M{}{}".format(*move)]
        lines += ["L", "Q"]
    text = "\n".join(lines)
    assert run_judge(text) == run_judge(text.replace("\n", " \n")) == reference.judge(text)


@given(st.integers(0, len(SAMPLE_IN)), st.binary() | st.text().map(str.encode))
def test_any_bytes_give_an_answer_or_our_error(place, junk):
    try:
        answer = run_judge(SAMPLE_IN[:place].encode() + junk)
    except OthelloError as error:
        answer = error.output
    if place > SAMPLE_IN.index("M35"):
        assert answer.startswith("(3,5) (4,6)")


def test_wrong_arguments():
    with pytest.raises(TypeError, match="the input itself"):
        run_judge(JUDGE)
    with pytest.raises(OthelloError, match="'raise' or 'ignore'"):
        run_judge(SAMPLE_IN, on_illegal="skip")
    with pytest.raises(ParseError, match="line 11"):
        run_judge(SAMPLE_IN.replace("L", "\ud800"))


@pytest.mark.slow
def test_size_limits():
    with pytest.raises(OthelloError, match=r"over 256 MiB.*othello judge"):
        run_judge(bytes(2**28 + 1))
    with pytest.raises(OthelloError, match=r"over 1 GiB.*othello judge"):
        run_judge(LONG_LIST + "L\n" * 8_000_000 + "Q\n")
    with pytest.raises(ParseError, match="4000000000 games announced, but 2 found"):
        run_judge("4000000000" + SAMPLE_IN[1:])
    with pytest.raises(ParseError, match="first 4096 characters"):
        run_judge("word " * 2000 + "\n" + SAMPLE_IN)


@needs_threads
def test_other_threads_run_during_a_large_input():
    text, go, has_run = SAMPLE_IN + " " * 5_000_000, threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: go.wait() and has_run.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Only a release of the GIL lets the thread in.
    try:
        thread.start()
        go.set()
        # On a busy machine the thread may miss a chance, so it gets many.
        assert any(run_judge(text) and has_run.is_set() for _ in range(500))
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@posix_only
def test_ctrl_c_is_heard_while_the_input_is_read():
    # Signals that pile up run their handler once, so a judge that looks for them only when it has
    # finished cannot run it three times. Read to its end, this input raises ParseError.
    script = """
import itertools, signal
from othello import run_judge

def ctrl_c_the_third_time(*_, times=itertools.count(1)):
    if next(times) == 3:
        raise KeyboardInterrupt

text = " " * 2**28
signal.signal(signal.SIGVTALRM, ctrl_c_the_third_time)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
try:
    run_judge(text)
except KeyboardInterrupt:
    print("stopped")
finally:
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "stopped\n"


def test_a_stream_keeps_what_was_answered():
    sink = io.BytesIO()
    with pytest.raises(ParseError, match="3 games announced"):
        judge_stream(io.BytesIO(b"3" + SAMPLE_IN[1:].encode()), sink)
    assert sink.getvalue().decode() == SAMPLE_OUT


LONG_GAME = f"{othello().render()}\nB\n" + "L\n" * 200_000


def test_a_long_answer_reaches_a_file_whole_and_before_the_error(tmp_path):
    with open(tmp_path / "out", "wb") as sink, pytest.raises(IllegalMoveError) as raised:
        judge_stream(io.BytesIO(f"1\n{LONG_GAME}M11\n".encode()), sink)
    assert raised.value.line == 200_011
    assert (tmp_path / "out").read_bytes() == b"(3,4) (4,3) (5,6) (6,5)\n" * 200_000


def test_a_disk_that_fills_up_is_reported(tmp_path):
    class SmallDisk(io.FileIO):
        def write(self, data):
            if self.tell() > 10**6:
                raise OSError("no space left")
            return super().write(data)

    with SmallDisk(tmp_path / "out", "w") as sink, pytest.raises(OSError, match="no space"):
        judge_stream(io.BytesIO(f"1\n{LONG_GAME}Q\n".encode()), sink)
