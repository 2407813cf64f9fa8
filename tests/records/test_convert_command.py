import gzip
import subprocess

import pytest

from othello.records import read
from support import CASES, OTHELLO, run_command

GOOD, BAD = CASES / "records/good", CASES / "records/bad"


def test_a_file_to_a_file(tmp_path):
    for _first_and_again in range(2):
        done = run_command("convert", GOOD / "games.wtb", tmp_path / "g.ggf")
        assert (done.returncode, done.stdout) == (0, "")
    assert "Wrote 6 games" in done.stderr
    assert list(read(tmp_path / "g.ggf")) == list(read(GOOD / "games.wtb"))


def test_several_inputs_and_a_pipe():
    piped = gzip.compress(b"d3\n")
    done = run_command("convert", GOOD / "plain.ggf", "-", "-o", "-", "--to", "txt", stdin=piped)
    assert (done.returncode, done.stdout, done.stderr) == (0, "f5d6c3\n\nd3\n", "")


def test_wthors_name_files_may_be_among_the_inputs(tmp_path):
    (tmp_path / "WTHOR.JOU").write_bytes(bytes(16))
    done = run_command("convert", tmp_path / "WTHOR.JOU", GOOD / "games.wtb", "-o", "-", "--to=txt")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 6)


def test_a_broken_game_stops_it_or_is_skipped(tmp_path):
    output = tmp_path / "g.csv"
    output.write_text(old := "id,moves\n1,f5d6\n")
    done = run_command("convert", BAD / "illegal.pgn", "-o", output)
    assert (done.returncode, output.read_text()) == (1, old)
    assert "illegal.pgn: game 2: move 3" in done.stderr
    done = run_command("convert", BAD / "illegal.pgn", "-o", output, "--on-error", "skip")
    assert (done.returncode, len(output.read_text().splitlines())) == (0, 3)
    assert done.stderr.startswith("othello convert: skipped line 6: ")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["absent.pgn"], 1, "absent.pgn: No such file"),
        (["a.pgn", "out.wtb"], 2, "WTHOR is only read"),
        (["a.pgn", "b.pgn"], 2, "may be an input"),
        (["a.pgn", "c.txt"], 2, "may be an input"),
        (["a.pgn", "notes.txt"], 2, "would be lost"),
        (["a.pgn", "named.pgn"], 2, "would be lost"),
        (["a.pgn", "remarks.pgn"], 2, "would be lost"),
        (["a.pgn", "other.csv"], 2, "would be lost"),
        (["-", "b.ggf"], 2, "would be lost"),
        (["broken.txt", "new.pgn", "--on-error=skip"], 1, "every game was skipped"),
        (["a.pgn", "--encoding=klingon"], 2, "no encoding 'klingon'"),
        (["\x1b[2J.pgn"], 1, r"\x1b[2J.pgn: No such file"),
        (["a.pgn", "b.pgn", "c.pgn"], 2, "-o FILE"),
        (["a.pgn", "out.obf"], 1, "OBF holds positions"),
    ],
)
def test_mistakes_change_nothing(tmp_path, arguments, code, words):
    files = {"a.pgn": "1. f5 *", "b.pgn": "1. d3 *", "c.txt": "c4", "broken.txt": "f5f5"}
    files |= {"notes.txt": "Dear club", "other.csv": "id,moves\n1,d3c3", "b.ggf": "(;B[d3];)"}
    files["named.pgn"] = '[Black "A"]\n[Result "*"]\n\n1. f5 *\n\n'
    files["remarks.pgn"] = '[Result "*"]\n\n1. f5 {good} *\n\n'
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = run_command("convert", *arguments, cwd=tmp_path, stdin="f5")
    assert (done.returncode, words in done.stderr) == (code, True), done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("name", ["g.pgn", "g.ggf", "g.txt", "g.csv", "g.pgn.gz", "g.csv.zip"])
def test_an_earlier_result_is_replaced_by_one_with_more(tmp_path, name):
    for games in ("f5d6\n", "d3c3\nf5d6\n"):
        assert run_command("convert", "-", name, stdin=games, cwd=tmp_path).returncode == 0
    assert len(list(read(tmp_path / name))) == 2


def test_a_pattern_that_the_shell_left_is_matched():
    done = run_command("convert", GOOD / "plain.*", "--to=txt")
    assert done.stdout == "f5d6c3\n" * 2


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "f").mkdir()
    (tmp_path / "f/a.txt").write_text("f5d6\nd3c5\n")
    return tmp_path / "f"


@pytest.mark.parametrize("flag", [[], ["-o"]])
def test_an_output_in_the_folder_is_not_read_back_and_loses_nothing(folder, flag):
    output = folder / "all.pgn"
    for _first_and_again in range(2):
        assert "Wrote 2 games" in run_command("convert", folder, *flag, output).stderr
    (folder / "a.txt").write_text("f5d6\n")
    done = run_command("convert", folder, *flag, output)
    assert (done.returncode, "would be lost" in done.stderr) == (2, True)
    assert len(list(read(output))) == 2


def redirected(*arguments, **streams):
    command = [*OTHELLO, "convert", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, **streams).returncode


def test_standard_output_in_the_folder_is_not_read_back(folder):
    for _first_and_again in range(2):
        with open(folder / "all.pgn", "ab") as output:
            assert redirected(folder, "-o", "-", stdout=output) == 0
    assert len(list(read(folder / "all.pgn"))) == 4


def test_an_input_is_never_the_output(folder):
    path = folder / "a.txt"
    assert redirected(path, "-o", folder / ".." / "f" / "a.txt") == 2
    with open(path, "ab") as output:
        assert redirected(path, stdout=output) == 2
    with open(path, "rb") as given:
        assert redirected("-", "-o", path, stdin=given) == 2
    assert path.read_text() == "f5d6\nd3c5\n"


def test_a_wrong_size_and_the_first_missing_file_are_named(tmp_path):
    done = run_command("play", "--size=7")
    assert (done.returncode, "size must be an even number" in done.stderr) == (2, True)
    done = run_command("review", "a.pgn", "b.pgn", cwd=tmp_path)
    assert (done.returncode, done.stderr.startswith("othello review: a.pgn: No such")) == (1, True)
