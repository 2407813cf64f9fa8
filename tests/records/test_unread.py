"""Every part of an input is used, is known to be harmless, or is reported."""

import io
import pickle
import warnings

import pytest

from othello import OthelloError, ParseError, Position, UnreadTextWarning, othello
from othello.records import SkippedGameWarning, read, read_positions, to_columns
from support import CASES, run_command, table

UNREAD = CASES / "records/unread"
RIGHT = {case["file"]: case["right value"] for case in table("records/unread/expected.tsv")}
BOARD, OTHER = "-X---XX--XO-----", "-----OX--XO-----"

pytestmark = pytest.mark.filterwarnings("error")


def text_of(name):
    return (UNREAD / name).read_text(encoding="utf-8")


def records_of(text, **options):
    return list(read(io.StringIO(text), **options))


def transcripts(text, **options):
    return [record.transcript() for record in records_of(text, **options)]


def positions(text, **options):
    return [position.obf() for position, _ in read_positions(io.StringIO(text), **options)]


@pytest.mark.parametrize(
    "name", ["rank-8-first.txt", "side-white-to-win.txt", "side-curly-apostrophe.txt"]
)
def test_boards_that_are_read(name):
    assert [Position(text_of(name)).obf()] == positions(text_of(name)) == [RIGHT[name]]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("blank-square-beside-marker.txt", r"line 9: .*row 7 has 7 squares, and '\(O\)"),
        ("board-hash-is-black.txt", "line 3: .*'#' is no square"),
        ("move-objects.json", "this is JSON, which is not read"),
    ],
)
def test_texts_that_are_refused(name, words):
    for reader in (Position, othello.from_transcript, records_of):
        with pytest.raises(ParseError, match=words):
            reader(text_of(name))


def test_a_caption_in_another_language_is_reported_unless_the_side_is_given():
    text, words = text_of("side-japanese.txt"), "'白番' was not understood; Black was assumed"
    for reader in (Position, othello, othello.from_transcript, records_of, to_columns):
        with pytest.warns(UnreadTextWarning, match=words) as caught:
            reader(text)
        assert len(caught) == 1
    assert Position(text, "W").obf() == RIGHT["side-japanese.txt"]
    assert str(pickle.loads(pickle.dumps(caught[0].message))) == str(caught[0].message)


def test_a_warning_points_at_the_call():
    with pytest.warns(UnreadTextWarning, match="then c4f4") as caught:
        othello.from_transcript(text_of("stray-word.txt"))
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "command", [["solve"], ["analyse"], ["explore", UNREAD / "disc-removed.sgf"]]
)
def test_commands_report_in_one_line_and_name_the_side(command):
    done = run_command(*command, UNREAD / "side-japanese.txt")
    [line] = done.stderr.splitlines()
    assert line.startswith(f"othello {command[0]}: line 1: ")
    assert (done.returncode, "白番" in line, "Black" in done.stdout) == (0, True, True)


def test_turn_settles_the_side_on_the_command_line():
    done = run_command("solve", UNREAD / "side-japanese.txt", "--turn", "white")
    assert (done.stdout[:12], done.stderr) == ("1: White +44", "")


@pytest.mark.parametrize(
    "layout",
    [
        "White to move\n{0}\nBlack to move\n{1}",
        "White to move\n{0}\n\nBlack to move\n{1}",
        "{0}\nWhite to move\n{1}\nBlack to move",
        "# White to win\n{0}\n\n# Black to win\n{1}",
        "Some words.\n" * 100 + "White to move\n{0}\n\n{1}",
    ],
)
def test_each_board_has_its_own_caption(layout):
    boards = (Position(board).render() for board in (BOARD, OTHER))
    assert positions(layout.format(*boards)) == [f"{BOARD} O", f"{OTHER} X"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{BOARD}\nWhite to move\n{OTHER}", "stands between two boards"),
        (f"White to move\n{BOARD} X", "disagrees with the position"),
        ("(;GM[2]SZ[4]AB[bb]AW[cc]C[White to play])", "Black was assumed"),
        ("(;GM[2]AB[aa][hh])", "assumed to start empty"),
        ("(;GM[2]CA[klingon];B[f5])", "names no encoding"),
        (f"board,weight\n{BOARD},1", "'weight' was understood to name the side"),
        ("id,transcript\n1,f5d6 then c3", "line 2: <file>: 'then c3'"),
        ("moves,best_moves\nf5d6,c3d3", "'best_moves' holds other moves"),
        ("id,moves,note\n1,f5d6,a\n2,f5d6,c3d3,", "the row has 4 cells"),
        ('moves,note\nf5d6,"tall\nf5f6,6"\n', "may be a row"),
    ],
)
def test_what_could_mean_two_things_is_reported(text, words):
    with pytest.warns(UnreadTextWarning, match=words):
        records_of(text)


def test_sgf_with_a_bracket_in_a_comment_or_a_disc_removed():
    with pytest.warns(UnreadTextWarning, match=r"':\)]' was not understood"):
        assert transcripts(text_of("bracket-in-comment.sgf")) == [RIGHT["bracket-in-comment.sgf"]]
    [record] = read(UNREAD / "disc-removed.sgf")
    assert (record.start, record.transcript(), record.tags) == (Position(), "f5", {})


def test_each_sgf_game_is_decoded_as_it_says():
    game = "(;GM[2]PB[{}]CA[{}];B[f5])\n"
    named = [("Иван", "KOI8-R"), ("表", "Shift_JIS"), ("Łoś", "ISO-8859-2")]
    content = b"".join(game.format(*one).encode(one[1]) for one in named)
    saved_again = game.format("Zoé", "ISO-8859-1").encode()
    found = [record.black for record in read(io.BytesIO(content + saved_again))]
    assert found == ["Иван", "表", "Łoś", "Zoé"]


def test_names_of_columns_in_any_spelling():
    [record] = read(UNREAD / "camel-case-columns.csv")
    assert (record.black, record.white, record.event) == ("North", "South", "Club night")
    assert record.score == (14, 50)
    [record] = records_of(text_of("camel-case-columns.csv").upper())
    assert (record.black, record.score) == ("NORTH", (14, 50))
    [record] = records_of("Black Player,player_white,Black Score,Moves\nA,B,3,f5d6")
    assert (record.black, record.white, record.tags) == ("A", "B", {"Black Score": "3"})


def test_no_cell_is_lost():
    [record] = records_of(",note,note,,moves\n0,a,b,c,f5d6")
    assert record.tags == {"note": "a", "note_2": "b", "column_4": "c"}


def test_an_unclosed_quote_costs_only_its_row():
    path = UNREAD / "unclosed-quote.csv"
    with pytest.raises(ParseError, match=RIGHT[path.name]):
        list(read(path))
    with pytest.warns(SkippedGameWarning, match=RIGHT[path.name]):
        assert [record.black for record in read(path, on_error="skip")] == ["A", "E", "G"]
    with pytest.raises(ParseError, match="opens on line 2"):
        records_of('moves,note\nf5d6,"good\n' + "f5f6,x\n" * 30_000)


def test_the_games_are_told_from_their_openings():
    path = UNREAD / "two-move-columns.csv"
    assert [record.transcript() for record in read(path)] == ["f5d6", "f5f6e6f4"]
    assert [one.transcript() for one in read(path, column="opening_moves")] == ["f5d6", "f5f6"]
    assert transcripts("opening_moves,game\nf5d6,f5d6c3") == ["f5d6c3"]


def test_a_choice_of_columns_is_left_to_the_user():
    text = "id,my_moves,your_moves\n1,f5d6,d3c3"
    with pytest.raises(ParseError, match=r"'my_moves' and 'your_moves' each hold moves.*--column"):
        records_of(text)
    assert transcripts(text, column="Your_Moves") == ["d3c3"]
    done = run_command("convert", "-", "--column", "my_moves", "--to", "txt", stdin=text)
    assert done.stdout == "f5d6\n"
    with pytest.raises(OthelloError, match="no column 'x'; the columns are 'id', 'my_moves'"):
        records_of(text, column="x")
    with pytest.raises(TypeError, match="column is a name"):
        records_of(text, column=1)


@pytest.mark.parametrize(
    "text", [f"obf,seen\nlost,3\n{BOARD} O,4", "opening_moves,moves\nf5d6,\nf5f6,"]
)
def test_a_broken_first_row_does_not_change_how_a_table_is_read(text):
    with pytest.raises(ParseError, match="line 2: <file>: game 1"):
        records_of(text, format="csv")


def test_a_broken_first_row_is_not_taken_for_the_names_in_silence():
    with pytest.warns(UnreadTextWarning, match="'id,game' may be the names"):
        assert transcripts("id,game\n1,lost\n2,f5d6", format="csv") == ["f5d6"]


def test_tables_of_positions():
    found = [position for position, _ in read_positions(UNREAD / "positions.csv")]
    rows = text_of("positions.csv").splitlines()[1:]
    assert [one.obf() for one in found] == [row.split(";")[0] for row in rows]
    assert positions(f"board,to_move,best_moves\n{BOARD},white,a1a2") == [f"{BOARD} O"]
    [(_, scores)] = read_positions(io.StringIO(f"id,obf\n1,{BOARD} O; A1:+10;"))
    assert scores == {(1, 1): 10}
    two = f"board,next_board\n{BOARD} O,{OTHER} X"
    with pytest.raises(ParseError, match="each hold boards"):
        positions(two)
    assert positions(two, column="next_board") == [f"{OTHER} X"]
    [record] = records_of(f"start,turn,moves\n{BOARD},W,a1")
    assert (record.start.obf(), record.transcript()) == (f"{BOARD} O", "a1")


@pytest.mark.parametrize("folder", ["good", "brought", "written"])
def test_ordinary_files_give_no_such_warning(folder):
    files = [
        path
        for path in (CASES / "records" / folder).iterdir()
        if path.suffix not in (".tsv", ".pickle")
    ]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.simplefilter("error", UnreadTextWarning)
        assert list(read(files))
