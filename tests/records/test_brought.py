"""Games and boards in the forms that people bring: every reader takes the same ones."""

import csv
import gzip
import io
import random
import textwrap
import warnings
import zipfile

import pytest

from othello import OthelloError, ParseError, Position, othello
from othello.records import (
    GuessedEncodingWarning,
    Record,
    ScoreWarning,
    SkippedGameWarning,
    read,
    write,
)
from othello.search import solve
from support import CASES, each_case, multiline, random_game, run_command

BROUGHT = CASES / "records/brought"
WRITTEN = CASES / "records/written"


def transcripts(text, **options):
    return [record.transcript() for record in read(io.StringIO(text), **options)]


@pytest.mark.filterwarnings("ignore::UserWarning")
@each_case("records/brought/expected.tsv")
def test_brought_files(case):
    path = BROUGHT / case["file"]
    records, text = list(read(path)), path.read_text(encoding="utf-8", errors="replace")
    if case["holds"] == "1 position":
        [record] = records
        assert record.position == Position(text) == othello.from_transcript(text).position
        assert (record.position.turn, solve(text).score) == ("W", 18)
        assert run_command("solve", path).stdout.startswith("1: White +18, best move h3")
        return
    ends = ["{1}-{2}".format(*record.position.outcome) for record in records]
    assert len(records) == int(case["holds"][0])
    assert ", ".join(ends) in case["right value"]
    if len(records) == 1:
        assert othello.from_transcript(text) == records[0].game()


def test_what_brought_files_say_about_their_games():
    first = next(read(BROUGHT / "id-winner-moves.csv"))
    assert first.tags == {"eOthello_game_id": "101", "winner": "-1"}
    assert [one.score for one in read(BROUGHT / "signed-moves.gam")] == [
        (19, 45),
        (27, 37),
        (29, 35),
    ]
    [sgf] = read(BROUGHT / "edax-style.sgf")
    assert (sgf.black, sgf.white, sgf.score) == ("Player One", "Player Two", (19, 45))
    with pytest.warns(
        ScoreWarning, match="game 1: the recorded score is 39-25, but the board gives 25-39"
    ):
        list(read(BROUGHT / "result-contradicts-board.ggf"))


@each_case("pasted-moves.tsv")
def test_pasted_moves(case):
    text = multiline(case["text"])
    if case["error"]:
        with pytest.raises(OthelloError, match=case["error"]):
            transcripts(text)
        if case["error"] != "could also go on":  # Where one game is wanted, it does go on.
            with pytest.raises(OthelloError):
                othello.from_transcript(text)
        return
    assert transcripts(text) == case["games"].split()
    if " " not in case["games"]:
        assert othello.from_transcript(text).transcript() == case["games"]


@each_case("pasted-boards.tsv")
def test_pasted_boards(case):
    text = multiline(case["text"])
    if case["error"]:
        with pytest.raises(ParseError, match=case["error"].replace("?", r"\?")):
            Position(text)
        with pytest.raises(ParseError):
            list(read(io.StringIO(text)))
        return
    for board in (Position, othello):
        assert board(text).obf() == case["obf"]
    twice = read(io.StringIO(f"{text}\n\n{text}\n"), turn="B")
    assert [record.position.obf() for record in twice] == [case["obf"]] * 2


@pytest.mark.parametrize("layout", ["{move}", "{move} ", "{move}-", "{number}. {move} "])
def test_games_wrapped_at_any_width(layout):
    games = [random_game(random.Random(seed)).transcript() for seed in range(6)]
    for width in range(len(layout.format(number=10, move="f5")) - 1, 100):
        lines = []
        for game in games:
            moves = enumerate(textwrap.wrap(game, 2), 1)
            text = "".join(layout.format(number=number, move=move) for number, move in moves)
            lines += [text[at : at + width] for at in range(0, len(text), width)]
        assert transcripts("\n".join(lines)) == games, width


@pytest.mark.filterwarnings("ignore::othello.records.ScoreWarning")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_our_table_after_a_spreadsheet_saved_it(delimiter, encoding):
    saved = io.StringIO()
    with open(WRITTEN / "v1.csv", encoding="utf-8", newline="") as table:
        rows = [["Club games"], [], *csv.reader(table), [""] * 14]
    csv.writer(saved, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    assert list(read(io.BytesIO(saved.getvalue().encode(encoding)))) == list(
        read(WRITTEN / "v1.csv")
    )


def test_a_broken_row_is_named_and_can_be_skipped():
    table = "Black,Result,Moves\nA,40-24,f5d6\nB,,f5f5\nC,1-0,d3 c3\n"
    with pytest.warns(SkippedGameWarning, match="line 3: <file>: game 2: move 2: f5 is already"):
        first, last = read(io.StringIO(table), on_error="skip")
    assert (first.black, first.score, last.tags) == ("A", (40, 24), {"Result": "1-0"})


def test_sgf_gives_its_main_line_and_refuses_go():
    text = "(;GM[2]PB[a\\]b];B[fe]C[a (remark)](;W[d6];B[c3])(;W[f6]))\n(;GM[2]SZ[4];B[b1])"
    assert transcripts(text) == ["f5d6c3", "4x4;b1"]
    assert next(read(io.StringIO(text))).black == "a]b"
    with pytest.raises(ParseError, match="game of Go"):
        transcripts("(;FF[4]GM[1];B[pd])")


def test_a_folder_and_a_list(tmp_path):
    (tmp_path / "inner").mkdir()
    files = {
        "b.txt": "d3",
        "inner/a.pgn": "1. f5 *",
        "notes.txt": "Title\n-----",
        "a.py": "x = 'c4c3'",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert [record.transcript() for record in read(tmp_path)] == ["d3", "f5"]
    listed = read([tmp_path / "inner", io.StringIO("e6"), str(tmp_path / "b.txt")])
    assert [record.transcript() for record in listed] == ["f5", "e6", "d3"]


@pytest.mark.parametrize(
    ("names", "encoding", "guessed"),
    [
        (["黒番", "白番 例会"], "shift_jis", "cp932"),
        (["王伟", "中国公开赛"], "gbk", "gb18030"),
        (["Иван Петров", "Сергей"], "cp1251", "cp1251"),
        (["Hélène", "Loïc"], "cp1252", "cp1252"),
    ],
)
def test_a_legacy_encoding_is_guessed_with_one_warning_or_given(names, encoding, guessed):
    game = '[Black "{}"]\n[White "{}"]\n1. f5 *\n'.format(*names)
    content = ("1. d3 *\n" * 20_000 + game * 2000).encode(encoding)
    with pytest.warns(GuessedEncodingWarning, match=guessed) as warned:
        assert {(one.black, one.white) for one in read(io.BytesIO(content), format="pgn")} == {
            (None, None),
            tuple(names),
        }
    assert len(warned) == 1
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert next(read(io.BytesIO(game.encode(encoding)), encoding=encoding)).black == names[0]
    with pytest.raises(ParseError, match="not in the encoding ascii"):
        next(read(io.BytesIO(game.encode(encoding)), encoding="ascii"))


def test_joined_files_that_differ_in_encoding_keep_their_games_and_warn_of_their_names():
    game = '[Black "Zoé"]\n1. f5 *\n'
    content = f"ï»¿{game}".encode() + game.encode("cp1252")
    with pytest.warns(GuessedEncodingWarning):
        assert [record.transcript() for record in read(io.BytesIO(content))] == ["f5", "f5"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "a .png picture"),
        (b"%PDF-1.7", "a .pdf document"),
        (b"ab\1\0cd", "binary"),
    ],
)
def test_what_is_not_read_is_named(content, words):
    with pytest.raises(ParseError, match=words):
        list(read(io.BytesIO(content)))


def test_small_archives_of_much_nothing_are_refused():
    with pytest.raises(ParseError, match="no game in 8 MiB"):
        list(read(io.BytesIO(gzip.compress(b"\n" * 2**24))))
    with pytest.raises(ParseError, match="only up to 128 MiB"):
        list(read(io.BytesIO(gzip.compress(b"PK\3\4" + bytes(2**27 + 2**17), 1))))


def test_escapes_in_a_members_name_stay_text():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("\x1b[2J.txt", "f5f5")
    with pytest.raises(OthelloError, match=r"\\x1b\[2J\.txt: game 1"):
        list(read(io.BytesIO(content.getvalue())))


def test_a_file_is_kept_unless_nothing_in_it_would_be_lost(tmp_path):
    path, game = tmp_path / "g.pgn", othello.from_transcript("f5")
    write(path, game)
    write(path, Record(game, black="A"), overwrite=False)
    with pytest.raises(FileExistsError):
        write(path, game, overwrite=False)
    assert next(read(path)).black == "A"


def test_a_row_of_totals_is_not_a_game():
    table = b"id,winner,moves\n1,1,f5d6\nTotal,1,\n"
    with pytest.raises(ParseError, match="game 2: the row has nothing in the column moves"):
        list(read(io.BytesIO(table)))
