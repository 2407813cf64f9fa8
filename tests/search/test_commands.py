"""`othello solve`, `othello analyse` and `othello play`."""

import json
import os

import pytest

from othello import othello, terminal
from support import OTHELLO, ROOT, posix_only, run_command

ROWS = ["----", "-WB-", "-BW-", "----"]


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["..../.WB./.BW./...."], "1: Black -10, best move "),
        (["".join(ROWS), "O"], "1: White -10, best move "),
        (["--", "".join(ROWS), "O", "--all"], "1: White c1 -10, "),
        (["--all", *ROWS, "white"], "1: White c1 -10, "),
        (["..../.WB./.BW./....", "--turn", "white"], "1: White -10, best move "),
        (["b1", "--size", "4"], "1: White +10, best move a1, line a1 "),
        (["1.", "b1", "--size", "4", "--all"], "1: White a1 +10, "),
        (["XO" + "-" * 62 + " O;"], "1: White -64, best move pass, line pass c1 "),
        (["d3c3b3d2e1d6d7e3f4"], "1: White -64, the game is over"),
    ],
)
def test_solve_takes_a_board_or_a_transcript(arguments, answer):
    assert run_command("solve", *arguments).stdout.startswith(answer)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_solve_takes_files(tmp_path, encoding):
    (tmp_path / "board.txt").write_text("\n".join([*ROWS, "W"]), encoding, newline="\r\n")
    assert run_command("solve", tmp_path / "board.txt").stdout.startswith("1: White -10")
    problems = "".join(f"XO{'-' * 62} {side};\n" for side in "XO").encode(encoding)
    lines = run_command("solve", "-", stdin=problems).stdout.splitlines()
    assert [line.split(",")[0] for line in lines] == ["1: Black +64", "2: White -64"]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("/".join(ROWS), ["Black -10"]),
        ("".join(ROWS) + "\n", ["Black -10"]),
        ("\r".join([*ROWS, "W"]), ["White -10"]),
        (f"{''.join(ROWS)} X\n{''.join(ROWS)} O\n", ["Black -10", "White -10"]),
        ("b1\n\nb1 c1\n", ["White +10", "Black +14"]),
    ],
)
def test_solve_reads_files_as_it_reads_arguments(tmp_path, text, answers):
    (tmp_path / "typed").write_text(text, newline="")
    printed = run_command("solve", tmp_path / "typed", "-", "--size", "4", stdin=text).stdout
    assert [line.split(",")[0][3:] for line in printed.splitlines()] == answers * 2


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["solve", "absent.obf"], 1, "absent.obf: No such file"),
        (["solve", "problems/absent"], 1, "problems/absent: No such file"),
        (["solve", ROOT / ".github"], 1, "holds no file of games"),
        (["solve", "f5", "--threads", "999"], 2, "at most 256"),
        (["solve", "f5a1"], 1, "move 2: a1 flips nothing"),
        (["solve", "BW.."], 1, "found 4 squares"),
        (["solve", "f5", "--seconds", "0.05"], 1, "time limit of 0.05 s ran out"),
        (["solve", "f5", "--all", "--seconds", "0.05"], 1, "time limit of 0.05 s ran out"),
        (["solve", "f5", "--threads", "0"], 2, "at least 1"),
        (["play", "--white", "level11"], 2, "no built-in player"),
    ],
)
def test_mistakes(arguments, code, words):
    done = run_command(*arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert words in done.stderr


def test_a_mistyped_line_is_an_error_and_a_comment_is_not():
    done = run_command("solve", "-", "--size=4", stdin="# Problems\nb1a1\nbl al\nb1c1\n")
    assert (done.returncode, done.stdout[:9]) == (1, "1: Black ")
    assert "line 3: <stdin>: game 2: move 1: found 'bl'" in done.stderr


@posix_only
def test_endless_and_closed_input_are_refused():
    assert "over 1 MiB" in run_command("solve", "/dev/zero").stderr
    done = run_command("play", preexec_fn=lambda: os.close(0))
    assert (done.returncode, "is closed" in done.stderr) == (1, True)


def test_play_asks_again_hints_and_undoes():
    typed = b"undo\nzz\n\xff\nd4\nb1\nhint\nundo\n4 3\nquit\n"
    printed = run_command("play", "--size", "4", "--level", "10", stdin=typed).stdout
    for words in ["no move of yours", "'zz' is no square", "d4 flips nothing", "(exact)"]:
        assert words in printed
    assert printed.endswith("Transcript: 4x4;c4d4\n")


def test_two_people_play_through_a_pass():
    printed = run_command(
        "play", "--white", "human", "--moves", "d3c3b3b2f5a3a1", stdin="c1"
    ).stdout
    assert "Black has no move and passes." in printed
    assert printed.endswith("Transcript: d3c3b3b2f5a3a1c1\n")


def test_a_game_ends_with_its_result_and_transcript():
    printed = run_command("play", "--size", "4", "--black", "level10", "--white", "10").stdout
    assert "White wins 13-3" in printed
    assert othello.from_transcript(printed.partition("Transcript: ")[2]).is_over


def test_analyse_gives_each_move_with_its_line():
    heading, *rows = run_command("analyse", "f5d6", "--depth", "4").stdout.splitlines()
    assert heading.startswith("1: Black to move, estimated at depth 4 (")
    game = othello.from_transcript("f5d6")
    assert len(rows) == len(game.legal_moves())
    for move, _, *line in map(str.split, rows):
        assert len(othello.from_transcript(" ".join([move, *line]), game.position).history) == 4


def test_analyse_as_json_and_at_the_end_of_a_game():
    found = json.loads(run_command("analyse", "b1", "--size", "4", "--json").stdout)
    assert (found["score"], found["exact"], found["moves"][0]["move"]) == (10, True, "a1")
    assert run_command("analyse", "d3c3b3d2e1d6d7e3f4").stdout == "1: White -64, the game is over\n"


@posix_only
def test_the_arrow_keys_edit_what_is_typed():
    pexpect = pytest.importorskip("pexpect")
    with pexpect.spawn(OTHELLO[0], [*OTHELLO[1:], "play", "--white=human"], timeout=60) as screen:
        screen.expect("Black> ")
        screen.sendline("5\x1b[Df")  # The left arrow.
        screen.expect("White> ")
        screen.sendline("quit")
        screen.expect("Transcript: f5\r")


def test_a_game_with_auto_pass_has_its_passes_announced(capsys):
    terminal.play(othello("BW--/----/BW--/----", auto_pass=True), "greedy", "greedy")
    assert "Black plays c1.\nWhite has no move and passes.\nBlack plays" in capsys.readouterr().out
