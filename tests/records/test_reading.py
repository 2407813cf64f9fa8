import bz2
import contextlib
import gzip
import io
import struct
import tracemalloc
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello import OthelloError, ParseError, Position
from othello.records import Record, SkippedGameWarning, read, read_positions
from support import CASES, each_case, moves, output_after_ctrl_c, posix_only, zipped

GOOD, BAD = CASES / "records/good", CASES / "records/bad"
WTHOR, PGN = (GOOD / "games.wtb").read_bytes(), (GOOD / "plain.pgn").read_bytes()
FORMATS = [None, "wthor", "pgn", "ggf", "transcripts", "obf", "sgf", "csv"]

pytestmark = pytest.mark.filterwarnings("ignore::othello.records.GuessedEncodingWarning")


def name_file(width, *names):
    header = struct.pack("<4BIH6x", 20, 24, 1, 2, 0, len(names))
    return header + b"".join(name.encode("latin-1").ljust(width, b"\0") for name in names)


PLAYERS, EVENTS = name_file(20, "???", "Zoé", "N" * 19), name_file(26, "Coupe d'été")
NAMES = ("Zoé", "N" * 19, "Coupe d'été")


def names(file):
    record = next(read(file))
    return record.black, record.white, record.event


class Pipe:
    """A stream that cannot seek, and gives out each of `pieces` in turn."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def read(self, _size):
        return next(self.pieces, b"")


@each_case("records/good.tsv")
def test_good_files(case):
    records = list(read(GOOD / case["file"]))
    assert len(records) == int(case["games"])
    for last in records[-1:]:
        assert last.black == (case["black"] or None)
        assert "-".join(map(str, last.score or ())) == case["score"]
        assert list(last.history) == list(last.game().history) == moves(case["plies"])
    content = (GOOD / case["file"]).read_bytes()
    for packed in (content, gzip.compress(content), zipped({"a/games": content})):
        assert list(read(io.BytesIO(packed))) == records
        assert list(read(Pipe(bytes([byte]) for byte in packed))) == records


@each_case("records/bad.tsv")
def test_bad_files(case):
    path, before = BAD / case["file"], int(case["before"])
    games = read(path)
    for _ in range(before):
        next(games)
    with pytest.raises(OthelloError) as caught:
        next(games)
    error = caught.value
    assert type(error).__name__ == case["error"]
    assert (str(error.game or ""), str(error.line or "")) == (case["game"], case["line"])
    assert str(path) in str(error)
    assert case["words"] in str(error)

    if error.game is None:
        with pytest.raises(ParseError):
            list(read(path, on_error="skip"))
        return
    with pytest.warns(SkippedGameWarning) as warned:
        assert len(list(read(path, on_error="skip"))) == before + int(case["after"])
    assert [str(warning.message) for warning in warned] == [str(error)]


def test_tags_are_kept():
    assert next(read(GOOD / "komi.ggf")).tags == {
        "TY": "8k",
        "KB": "e6",
        "KW": "e6",
        "KM": "-2.000",
        "RE": "+8.000",
    }
    assert next(read(GOOD / "written-pass.pgn")).tags == {"Result": "1-0"}
    openings = [record.tags["Name"] for record in read(GOOD / "openings.txt")]
    assert openings == ["Diagonal", "Parallel Opening"]
    repeated = next(read(io.StringIO('[Note "a"]\n[Note "b"]\n[Note "c"]\n*')))
    assert repeated.tags == {"Note": "a", "Note_2": "b", "Note_3": "c"}


def test_positions():
    assert list(read_positions(GOOD / "positions.obf")) == [
        (Position(), {}),
        (Position(turn="W"), {(3, 5): 0, (6, 4): -2}),
    ]
    assert list(read_positions(io.StringIO("f5"))) == [(Position().after("f5"), {})]


@pytest.mark.parametrize("stems", [("WTHOR.JOU", "WTHOR.TRN"), ("wth.jou", "Wthor.Trn")])
def test_names_beside_a_wthor_file(tmp_path, stems):
    beside = dict(zip(stems, (PLAYERS, EVENTS), strict=True))
    assert names(io.BytesIO(zipped({"x/g.wtb": WTHOR, **beside}))) == NAMES
    files = {"g.WTB": WTHOR, "g.gz": gzip.compress(WTHOR), "g.zip": zipped({"g.wtb": WTHOR})}
    for name, content in {**files, **beside}.items():
        (tmp_path / name).write_bytes(content)
    for name in files:
        with open(tmp_path / name, "rb") as file:
            assert names(tmp_path / name) == names(file) == NAMES


def test_a_missing_name_leaves_its_number(tmp_path):
    (tmp_path / "g.wtb").write_bytes(WTHOR)
    (tmp_path / "WTHOR.JOU").write_bytes(PLAYERS[:-5])
    record = next(read(tmp_path / "g.wtb"))
    assert (record.black, record.white, record.event, record.date) == ("Zoé", None, None, "2023")
    assert record.tags == {
        "TheoreticalScore": "33",
        "TheoreticalEmpties": "24",
        "EventNumber": "0",
        "WhiteNumber": "2",
    }


def test_a_zip_gives_its_games_in_order_and_passes_over_other_files():
    others = {"README.md": "f5f5", "__MACOSX/._a.pgn": b"\0\5", "rules.pdf": "%PDF", "d/": ""}
    archive = zipped({"b.txt": "d3", **others, "a.pgn.gz": gzip.compress(PGN)})
    assert [record.transcript() for record in read(io.BytesIO(archive))] == ["d3", "f5d6c3"]
    with pytest.raises(ParseError, match="holds no file of games"):
        list(read(io.BytesIO(zipped(others))))
    with pytest.raises(OthelloError, match=r"<file>/b\.txt: game 1: move 2"):
        list(read(io.BytesIO(zipped({"b.txt": "d3d3"}))))
    with pytest.raises(ParseError, match="only 3 deep"):
        list(read(io.BytesIO(gzip.compress(gzip.compress(gzip.compress(archive))))))


def test_a_zip_drops_no_games_silently():
    archive = zipped({"Licence-cup.pgn": PGN, "more.pgn.bz2": bz2.compress(PGN)})
    with pytest.warns(SkippedGameWarning, match=r"more\.pgn\.bz2: .*unpack it first"):
        assert len(list(read(io.BytesIO(archive)))) == 1


def test_a_cut_gzip_gives_the_games_before_the_cut():
    games = read(io.BytesIO(gzip.compress(PGN * 50)[:-8]), on_error="skip")
    assert [next(games).black for _ in range(50)] == ["Zoé"] * 50
    with pytest.raises(ParseError, match="archive is damaged"):
        next(games)


def test_text_files(tmp_path):
    with open(GOOD / "latin1.pgn", encoding="utf-8") as file:
        assert next(read(file)).black == "Zoé"
        assert not file.closed
    (tmp_path / "j.pgn").write_text('[Black "村上"]\n*', encoding="shift_jis")
    with open(tmp_path / "j.pgn", encoding="shift_jis") as file:
        assert next(read(file)).black == "村上"
    with open(tmp_path / "j.pgn", encoding="ascii") as file, pytest.raises(ParseError, match="rb"):
        next(read(file))


def test_the_content_outranks_the_ending_and_format_outranks_both(tmp_path):
    (tmp_path / "g.wtb").write_bytes(PGN)
    assert next(read(tmp_path / "g.wtb")).black == "Zoé"
    assert next(read(io.StringIO("f5\nd6"), format="PGN")).transcript() == "f5d6"
    with pytest.raises(ParseError, match="not GGF"):
        next(read(tmp_path / "g.wtb", format="ggf"))


def test_wrong_calls_fail_at_once():
    with pytest.raises(FileNotFoundError):
        read("absent.pgn")
    with pytest.raises(TypeError, match="BytesIO"):
        read(PGN)
    with pytest.raises(OthelloError, match="StringIO"):
        read(PGN.decode())
    with pytest.raises(OthelloError, match="format must be one of"):
        read(GOOD / "plain.pgn", format="xlsx")
    with pytest.raises(OthelloError, match="on_error"):
        read(GOOD / "plain.pgn", on_error="ignore")


@pytest.mark.parametrize("start", [b'[Event "', b"(;GM[Othello]PB[", b"f5d6"])
def test_an_endless_game_is_refused(start):
    endless = Pipe(piece for part in ([start], iter(lambda: b"x" * 4096, None)) for piece in part)
    with pytest.raises(ParseError, match="over 1 MiB"):
        next(read(endless))


def test_reading_holds_one_piece_at_a_time():
    pieces = iter([PGN * 100] * 1000)
    games = read(Pipe(pieces))
    tracemalloc.start()
    for _ in range(30_000):
        next(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert len(list(pieces)) > 690


@posix_only
def test_ctrl_c_stops_a_read():
    setup = """
        from othello.records import read
        class Endless:
            def read(self, size):
                return b"f5d6\\n" * 1000
        """
    assert output_after_ctrl_c("sum(1 for _ in read(Endless()))", setup) == "stopped"


SEEDS = [path.read_bytes() for path in sorted(GOOD.iterdir())]
ARCHIVES = [gzip.compress(PGN, mtime=0), zipped({"g.wtb": WTHOR, "WTHOR.JOU": PLAYERS})]


@given(
    st.binary() | st.sampled_from(SEEDS) | st.sampled_from(ARCHIVES),
    st.lists(st.tuples(st.integers(0, 500), st.integers(0, 2), st.binary(max_size=2)), max_size=3),
)
def test_any_bytes_give_legal_games_or_an_error(content, edits):
    for place, length, insert in edits:
        at = place % (len(content) + 1)
        content = content[:at] + insert + content[at + length :]
    for format in FORMATS:
        with warnings.catch_warnings(), contextlib.suppress(OthelloError):
            warnings.simplefilter("ignore", UserWarning)
            for record in read(io.BytesIO(content), format=format, on_error="skip"):
                assert record.game().position == record.position


def test_a_record_is_not_taken_for_a_position():
    with pytest.raises(TypeError, match=r"\.position"):
        Position(Record(Position()))
