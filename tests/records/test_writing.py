import copy
import csv
import datetime
import io
import pickle
import random
import re
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello import IllegalMoveError, OthelloError, Position, othello
from othello.records import (
    Record,
    add_missing,
    files_in_folders,
    games_of,
    read,
    read_positions,
    to_columns,
    would_lose,
    write,
)
from support import CASES, posix_only, random_game

pytestmark = pytest.mark.filterwarnings("ignore::othello.records.ScoreWarning")

WRITTEN = CASES / "records/written"
GAME = othello.from_transcript("d3c3b3b2f5a3a1c1e3")
SMALL = othello.from_transcript("c1", Position("WB--/----/----/----", "W"))
SAMPLES = [
    Record(
        GAME,
        black='Zoé "Z" [1]\\',
        white="=村上;)\n100%",
        event="Club night",
        date="2024.01.02",
        score=(40, 24),
        tags={"Round": "2", "PC": "Paris", "a=b c": "d", "Black": "again"},
    ),
    Record(SMALL, score=(1, 0)),
    Record(othello.from_transcript("d3c3b3b2f5a3a1c1--"), tags={"Result": "0-1", "RE": "-64:r"}),
    Record(othello()),
]
PROBLEMS = [(Position(), {(5, 6): 0, (3, 4): -2}), (SMALL.start.after("c1"), {})]


def text_of(records, format):
    text = io.StringIO()
    write(text, records, format=format)
    return text.getvalue()


@pytest.mark.parametrize("format", ["pgn", "ggf", "txt", "obf", "csv"])
def test_each_format_is_written_as_it_was_stored(format):
    written = text_of(PROBLEMS if format == "obf" else SAMPLES, format)
    version = 2 if format == "ggf" else 1
    assert written.encode() == (WRITTEN / f"v{version}.{format}").read_bytes()


def test_ggf_has_only_the_keys_of_its_description():
    keys = set(re.findall(r"(\w+)\[", text_of(SAMPLES, "ggf")))
    assert keys == {"GM", "CO", "DT", "PB", "PW", "PC", "TY", "RE", "BO", "B", "W"}


def test_stored_files_open():
    assert list(read(WRITTEN / "v2.ggf")) == SAMPLES
    assert to_columns(read(WRITTEN / "v1.csv")) == to_columns(SAMPLES)
    assert list(read(WRITTEN / "v1.pgn")) == list(read(WRITTEN / "v1.ggf")) == SAMPLES
    assert [one.game() for one in read(WRITTEN / "v1.txt")] == [one.game() for one in SAMPLES]
    assert list(read_positions(WRITTEN / "v1.obf")) == PROBLEMS
    assert pickle.loads((WRITTEN / "v1.pickle").read_bytes()) == SAMPLES


SYNTAX = [*'[]();{}"\\%=#/ \r\n\0“\ufeff', "%5D", "\\u000a", "(;GM[", "1-0", "34-30", "?", "*"]
VALUES = ["8", "8a", "10", "+2", "0", "anti", ""]
KEYS = ["Result", "RE", "KM", "TY", "FEN", "Tag", "TAG", "SCORE", "B", "PB", "Date", "Variant"]
texts = st.text() | st.sampled_from(VALUES) | st.lists(st.sampled_from(SYNTAX)).map("".join)


@st.composite
def games(draw):
    rng, size = random.Random(draw(st.integers(0, 999))), draw(st.sampled_from([4, 6, 8]))
    game = othello(size=size)
    if draw(st.booleans()):
        game = othello("".join(rng.choices("BW-", k=size * size)), rng.choice("BW"))
    for _ in range(draw(st.integers(0, 70))):
        if not game.is_over:
            game.play(rng.choice(game.legal_moves() or [None]))
    return game


records = st.builds(
    Record,
    games(),
    **dict.fromkeys(["black", "white", "event", "date"], st.none() | texts),
    score=st.none() | st.tuples(st.integers(0, 64), st.integers(0, 64)),
    tags=st.dictionaries(texts | st.sampled_from(KEYS), texts, max_size=4),
)


@given(st.lists(records, max_size=3))
@pytest.mark.slow
def test_records_come_back_equal(written):
    for format in ("pgn", "ggf"):
        assert list(read(io.StringIO(text_of(written, format)))) == written
    back = read(io.StringIO(text_of(written, "transcripts")))
    assert [record.game() for record in back] == [record.game() for record in written]
    assert pickle.loads(pickle.dumps(written)) == copy.deepcopy(written) == written
    assert eval(repr(written)) == written
    assert [hash(copy.copy(record)) for record in written] == [hash(record) for record in written]


@pytest.mark.parametrize("cell", "BW-")
def test_a_board_of_one_mark_comes_back(cell):
    position = Position(cell * 64)
    for format in ("pgn", "ggf", "transcripts", "obf"):
        assert next(read(io.StringIO(text_of(position, format)))).start == position


def test_a_record_is_a_value():
    game = GAME.copy()
    record = Record(game, date=datetime.date(2024, 1, 2), tags={"a": 1, "b": "2"})
    game.undo()
    record.tags.clear()
    record.game().undo()
    assert record == Record(GAME, date="2024-01-02", tags={"b": "2", "a": "1"})
    changes = [{"black": ""}, {"white": "w"}, {"event": "e"}, {"date": 1}, {"score": (0, 0)}]
    assert all(Record(GAME, **change) != Record(GAME) for change in changes)
    assert Record(GAME, tags={"a": "1"}) != Record(GAME, tags={"a": "2"})
    assert Record(game) != Record(GAME)


def test_the_score_is_the_outcome_unless_it_is_given():
    assert Record(SMALL).score == (0, 16)
    assert Record(SMALL, score=None).score is Record(GAME).score is None


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"black": 5}, TypeError),
        ({"black": "\ud800"}, OthelloError),
        ({"score": "34"}, TypeError),
        ({"score": (65, 0)}, OthelloError),
        ({"tags": [("a", "b")]}, TypeError),
        ({"tags": {str(key): "" for key in range(257)}}, OthelloError),
    ],
)
def test_wrong_fields(keywords, error):
    with pytest.raises(error):
        Record(GAME, **keywords)


def test_a_newer_pickle_asks_for_an_upgrade():
    newer = (WRITTEN / "v1.pickle").read_bytes().replace(b"(K\x01", b"(K\x02", 1)
    with pytest.raises(OthelloError, match="upgrade"):
        pickle.loads(newer)


@pytest.mark.parametrize("name", ["g.PGN", "g.ggf.gz", "g.pgn.zip"])
def test_whatever_stands_for_games(tmp_path, name):
    record, path = SAMPLES[0], tmp_path / name
    played = SimpleNamespace(record=lambda: record)
    for source, expected in [
        (record, [record]),
        (GAME, [Record(GAME)]),
        (played, [record]),
        (iter([played, GAME]), [record, Record(GAME)]),
        (SimpleNamespace(games=[played, played]), [record, record]),
        ([], []),
    ]:
        assert write(path, source, overwrite=True) == len(expected)
        assert list(read(path)) == expected


def test_a_file_can_be_rewritten_from_itself(tmp_path):
    path = tmp_path / "g.pgn"
    many = [Record(random_game(random.Random(1)))] * 1000
    write(path, many)
    write(path, read(path))
    assert list(read(path)) == many


@pytest.mark.parametrize(
    ("name", "source", "error", "words"),
    [
        ("g.obf", [Position(), GAME], OthelloError, "game 2: OBF holds positions, not moves"),
        ("g.obf", (Position(), {"a1": 0}), IllegalMoveError, "a1 flips nothing"),
        ("g.obf", (Position(), {"f5": 65}), OthelloError, "-64 to 64"),
        ("g.pgn.gz", [GAME, 5], TypeError, "item 2: .* not int"),
        ("g.ggf.zip", Record(GAME, black="x" * 2**20), OthelloError, "over 1 MiB"),
        ("g.pgn", "other.pgn", FileNotFoundError, "other.pgn"),
        ("g.wtb", GAME, OthelloError, "WTHOR is only read"),
        ("g.doc", GAME, OthelloError, "tells no format"),
    ],
)
def test_a_failed_write_leaves_the_old_file(tmp_path, name, source, error, words):
    (tmp_path / name).write_text("old")
    with pytest.raises(error, match=words):
        write(tmp_path / name, source)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "old"}


@posix_only
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "real.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    write(link, GAME)
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (GAME.transcript() + "\n", 0o600)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write(tmp_path / "no/g.pgn", GAME)
    assert caught.value.filename == str(tmp_path / "no/g.pgn")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "\t1", "\r1"])
def test_csv_holds_no_formula(name):
    text = text_of(Record(GAME, black=name, white="a,\rb"), "csv")
    [row] = csv.DictReader(io.StringIO(text, newline=""))
    assert (row["black"], row["white"]) == ("'" + name, "a,\rb")


@pytest.mark.parametrize("kind", ["a[", "a%", "\ta", "(a;)"])
def test_an_escape_does_not_turn_a_ggf_type_into_anti_othello(tmp_path, kind):
    record = Record(othello(), tags={"TY": kind})
    write(tmp_path / "g.ggf", record)
    assert list(read(tmp_path / "g.ggf")) == [record]


def test_only_missing_games_are_added_and_a_folder_is_read_without_those_excluded(tmp_path):
    one, other = tmp_path / "one.pgn", tmp_path / "other.pgn"
    assert (add_missing(one, []), one.exists()) == (0, False)
    assert (add_missing(one, ["f5d6"]), add_missing(str(one), ["f5d6", "f5f6"])) == (1, 1)
    write(other, "d3")
    assert list(files_in_folders([tmp_path])) == [str(one), str(other)]
    assert [game.transcript() for game in read(tmp_path, exclude=str(other))] == ["f5d6", "f5f6"]
    assert would_lose(one, list(games_of("f5d6")))
    assert not would_lose(one, list(games_of(["f5f6", "f5d6"])))


def test_the_rows_of_a_large_board_are_one_game_even_from_an_iterator():
    rows = Position(size=10).render().split()
    assert [game.position for game in games_of(iter(rows))] == [Position(size=10)]
