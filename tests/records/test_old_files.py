"""Writing to a file that exists: what is added to it, and what is refused."""

import gzip
import io

import pytest

from othello import OthelloError
from othello.arena import tournament
from othello.records import Record, read, write
from support import run_command

OLD, NEW = Record("f5d6", black="Zoé"), Record("d3c3", black="Łoś")
NOTED = {
    "comment.pgn": '[Black "A"]\n1. f5 {a good start} d6 *',
    "variation.pgn": '[Black "A"]\n1. f5 d6 (1... f6) *',
    "line.pgn": '[Black "A"]\n1. f5 d6 *\n; or f6',
    "between.pgn": '[Black "A"] {a great game} [White "B"]\n1. f5 d6 *',
    "result.txt": "f5d6 34-30",
    "times.ggf": "(;GM[Othello]B[f5/1.5/3]W[d6];)",
    "label.txt": "Tiger: f5d6c3d3c4",
    "comment.txt": "# my games\nf5d6",
}


def moves_in(path):
    return [record.transcript() for record in read(path)]


@pytest.mark.parametrize("name", NOTED)
def test_notes_are_not_replaced_but_can_be_added_to(name, tmp_path):
    path = tmp_path / name
    path.write_text(NOTED[name])
    before = moves_in(path)
    with pytest.raises(FileExistsError, match="comments"):
        write(path, [*read(path), NEW])
    assert write(path, NEW, append=True) == 1
    assert path.read_text(encoding="utf-8").startswith(NOTED[name])
    assert moves_in(path) == [*before, "d3c3"]
    assert (write(path, NEW, overwrite=True), moves_in(path)) == (1, ["d3c3"])


@pytest.mark.parametrize("ending", ["pgn", "ggf", "txt", "csv", "pgn.gz", "csv.gz"])
def test_games_are_added_or_replaced_but_never_by_nothing(ending, tmp_path):
    path = tmp_path / f"games.{ending}"
    for game in (OLD, NEW, OLD):
        write(path, game, append=True)
    used = read(path)
    assert [game.transcript() for game in used] == ["f5d6", "d3c3", "f5d6"]
    with pytest.raises(FileExistsError, match="no game"):
        write(path, used)
    assert write(path, read(path), append=True) == 3
    with pytest.raises(OthelloError):
        write(path, [NEW, "f5f5"], append=True)
    assert len(moves_in(path)) == 6
    assert (write(path, NEW), moves_in(path)) == (1, ["d3c3"])


def test_another_programs_layout_is_no_note(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(b'[White "B (Paris); 2"]\r\n[Black "A"]\r\n\r\n1. F5\r\n2. D6 1-0\r\n')
    assert write(path, NEW) == 1


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("g.pgn", '[Black "Zoé"]\n1. f5 *\n'.encode("latin-1"), "not UTF-8"),
        ("g.pgn", '[Black "A"]\n1. f5 *\n'.encode("utf-16"), "not UTF-8"),
        ("g.pgn", b"(;GM[Othello]B[f5];)\n", "cannot be added"),
        ("g.csv", b"id,moves\n1,f5d6\n", "other columns"),
        ("g.pgn.gz", gzip.compress(b"1. f5 d6 *\n", mtime=0)[:-6], "cannot be added"),
    ],
)
def test_nothing_is_added_where_it_could_not_be_read(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(OthelloError, match=words):
        write(tmp_path / name, NEW, append=True)
    assert (tmp_path / name).read_bytes() == content


def test_an_open_table_gets_its_column_names_once():
    table = io.StringIO()
    for game in (OLD, NEW):
        write(table, game, format="csv", append=True)
    assert list(read(io.StringIO(table.getvalue()))) == [OLD, NEW]


@pytest.mark.parametrize("name", ["'t Hart", "'=1", "''+", " Ann", "' Bo", "\tCy", "=Di"])
def test_a_name_reads_back_from_a_table(name, tmp_path):
    write(tmp_path / "g.csv", Record("f5", black=name))
    assert next(read(tmp_path / "g.csv")).black == name


@pytest.mark.parametrize("ending", ["pgn", "ggf", "csv"])
def test_a_tournament_adds_each_game_once_and_in_order(ending, tmp_path):
    path = tmp_path / f"club.{ending}"
    write(path, OLD)
    options = {"save": path, "output": tmp_path / "out", "size": 4, "seed": 1, "workers": 2}
    first = tournament({"a": "random", "b": "greedy"}, games=4, **options)
    assert moves_in(path) == ["f5d6", *(game.transcript for game in first.games)]
    both = tournament({"a": "random", "b": "greedy"}, games=6, resume=True, **options)
    assert moves_in(path) == ["f5d6", *(game.transcript for game in both.games)]


def test_a_tournament_refuses_such_a_file_before_it_plays(tmp_path):
    (tmp_path / "g.csv").write_text("id,moves\n1,f5d6\n")
    with pytest.raises(OthelloError, match="other columns"):
        tournament({"a": "random", "b": "greedy"}, games=10**5, save=tmp_path / "g.csv")


def test_convert_keeps_a_file_with_notes(tmp_path):
    (tmp_path / "g.pgn").write_text(NOTED["comment.pgn"])
    done = run_command("convert", "-", "-o", "g.pgn", stdin="d3", cwd=tmp_path)
    assert (done.returncode, "g.pgn was kept" in done.stderr) == (1, True)
    assert (tmp_path / "g.pgn").read_text() == NOTED["comment.pgn"]


def test_a_title_above_a_table_is_a_note(tmp_path):
    (tmp_path / "g.csv").write_text("Club games\nid,moves\n1,f5d6\n")
    with pytest.raises(FileExistsError, match="append=True"):
        write(tmp_path / "g.csv", NEW)


def test_a_table_that_has_only_a_byte_order_mark_takes_games(tmp_path):
    (tmp_path / "g.csv").write_text("", encoding="utf-8-sig")
    write(tmp_path / "g.csv", NEW, append=True)
    assert list(read(tmp_path / "g.csv")) == [NEW]


def test_transcripts_never_run_into_each_other(tmp_path):
    path, games = tmp_path / "g.txt", ["e6d6c6d7c5f4f5b6g3e7", "d3e3f3"]
    write(path, games)
    assert moves_in(path) == games
    path.write_text("f5\nd6\nc3")
    write(path, "d3", append=True)
    with open(path, "r+") as file:
        write(file, "c4", append=True)
    assert moves_in(path) == ["f5d6c3", "d3", "c4"]
