import subprocess
from subprocess import PIPE

import pytest

import othello
from support import CASES, OTHELLO, SAMPLE_IN, SAMPLE_OUT, posix_only, run_command


@pytest.mark.parametrize("arguments", [[], ["-"], [CASES / "judge/loose/utf16-powershell.in"]])
def test_a_file_or_standard_input(arguments):
    done = run_command("judge", *arguments, stdin=SAMPLE_IN)
    assert (done.returncode, done.stdout, done.stderr) == (0, SAMPLE_OUT, "")


def test_bad_input_keeps_the_output_so_far():
    done = run_command("judge", CASES / "judge/bad/occupied.in")
    assert (done.returncode, done.stdout) == (1, "(3,5) (4,6) (5,3) (6,4)\n")
    assert done.stderr.startswith("othello judge: line 12: (4,4) is already taken")


def test_ignoring_illegal_moves():
    file = CASES / "judge/ignored/illegal-moves.in"
    done = run_command("judge", "--on-illegal", "ignore", file)
    assert done.stdout == file.with_suffix(".out").read_text()


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["judge", "absent.in"], 1, "absent.in: No such file"),
        (["judge", "a", "b"], 2, "unrecognized arguments"),
        (["jugde"], 2, "invalid choice"),
        ([], 2, "COMMAND"),
        (["--version"], 0, othello.__version__),
        (["judge", "--help"], 0, "--on-illegal"),
    ],
)
def test_exit_codes(arguments, code, words):
    done = run_command(*arguments)
    assert done.returncode == code
    assert words in (done.stderr if code else done.stdout)


def test_commands_are_answered_as_they_arrive():
    lines = SAMPLE_IN.encode().splitlines(True)
    with subprocess.Popen([*OTHELLO, "judge"], stdin=PIPE, stdout=PIPE, bufsize=0) as judge:
        judge.stdin.write(b"".join(lines[:11]))
        assert judge.stdout.readline() == b"(3,5) (4,6) (5,3) (6,4)\n"
        judge.stdin.write(lines[11])
        assert judge.stdout.readline() == b"Black -  1 White -  4\n"
        judge.kill()


@posix_only
def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "in").write_text("20000\n" + SAMPLE_IN[2:] * 10000)
    with subprocess.Popen([*OTHELLO, "judge", tmp_path / "in"], stdout=PIPE, stderr=PIPE) as judge:
        judge.stdout.readline()
        judge.stdout.close()
        assert (judge.stderr.read(), judge.wait()) == (b"", 0)


def test_no_command_lists_the_commands():
    done = run_command()
    assert done.returncode == 2
    assert "answer the contest problem" in done.stderr
