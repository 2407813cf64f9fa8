import gzip

import pytest

from othello.records import read
from support import CASES, run_command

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
    assert (done.returncode, done.stdout, done.stderr) == (0, "f5d6c3\nd3\n", "")


def test_wthors_name_files_may_be_among_the_inputs(tmp_path):
    (tmp_path / "WTHOR.JOU").write_bytes(bytes(16))
    done = run_command("convert", tmp_path / "WTHOR.JOU", GOOD / "games.wtb", "-o", "-", "--to=txt")
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 6)


def test_a_broken_game_stops_it_or_is_skipped(tmp_path):
    output = tmp_path / "g.csv"
    output.write_text("old")
    done = run_command("convert", BAD / "illegal.pgn", output)
    assert (done.returncode, output.read_text()) == (1, "old")
    assert "illegal.pgn: game 2: move 3" in done.stderr
    done = run_command("convert", BAD / "illegal.pgn", output, "--on-error", "skip")
    assert (done.returncode, len(output.read_text().splitlines())) == (0, 3)
    assert done.stderr.startswith("othello convert: skipped line 6: ")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["absent.pgn"], 1, "absent.pgn: No such file"),
        (["a.pgn", "out.wtb"], 2, "names no format that is written"),
        (["a.pgn", "b.pgn"], 2, "may be an input"),
        (["a.pgn", "c.txt"], 2, "may be an input"),
        (["a.pgn", "b.pgn", "c.pgn"], 2, "-o FILE"),
        (["a.pgn", "out.obf"], 1, "OBF holds positions"),
    ],
)
def test_mistakes_change_nothing(tmp_path, arguments, code, words):
    files = {"a.pgn": "1. f5 *", "b.pgn": "1. d3 *", "c.txt": "c4"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = run_command("convert", *arguments, cwd=tmp_path)
    assert (done.returncode, words in done.stderr) == (code, True), done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
