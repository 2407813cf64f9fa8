"""Every part of an input is used, is known to be harmless, or is refused."""

import io

import pytest

from othello import OthelloError, ParseError, Position, UnreadTextWarning, othello
from othello.batch import to_planes
from othello.records import Record, SkippedGameWarning, read, read_positions, to_columns
from othello.search import analyse, solve
from support import CASES, each_case, run_command, table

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
    assert [Position(text_of(name)).obf()] == positions(text_of(name), turn="B") == [RIGHT[name]]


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


def test_a_caption_in_another_language_is_refused_unless_the_side_is_given():
    text, words = text_of("side-japanese.txt"), "'白番' is not understood.*give the turn"
    for reader in (Position, othello, othello.from_transcript, records_of, to_columns):
        with pytest.raises(ParseError, match=words):
            reader(text)
    assert [Position(text, "W").obf()] == positions(text, turn="W") == [RIGHT["side-japanese.txt"]]


def test_a_word_among_moves_is_refused():
    for text in (text_of("stray-word.txt"), "f5d6 then c3"):
        with pytest.raises(ParseError, match=r"'then c.*' may hold a move"):
            othello.from_transcript(text)


@pytest.mark.parametrize(
    "command", [["solve"], ["analyse"], ["explore", UNREAD / "disc-removed.sgf"]]
)
@pytest.mark.parametrize("board", [UNREAD / "side-japanese.txt", BOARD])
def test_commands_refuse_a_board_with_no_side_in_one_line(command, board):
    done = run_command(*command, board)
    [line] = done.stderr.splitlines()
    assert line.startswith(f"othello {command[0]}: line 1: ")
    assert (done.returncode, "give the turn" in line, done.stdout) == (1, True, "")


@pytest.mark.parametrize("take", [solve, analyse, to_planes, to_columns, Record])
def test_only_the_constructors_take_a_bare_board(take):
    white = Position(BOARD, "W")
    for board in (BOARD, white.render(), white.grid(), white.render().split()):
        assert Position(board).turn == othello(board).turn == "B"
        with pytest.raises((ParseError, TypeError), match=r"who is to move|a record is made of"):
            take(board)


@pytest.mark.parametrize("board", [OTHER, "XXXXXXXXOOOOOOOO"])
def test_the_start_and_a_finished_game_need_no_side(board):
    assert solve(board).score == solve(Position(board)).score


@each_case("records/doubtful/expected.tsv")
def test_files_as_other_programs_save_them(case):
    path = CASES / "records/doubtful" / case["file"]
    if not case["game"]:
        with pytest.raises(ParseError, match="this is JSON"):
            list(read(path))
        return
    games = list(read(path, turn="B"))
    assert " ".join(game.transcript() for game in games) == case["game"]
    assert [games[0].black or "", games[0].white or ""] == [case["black"], case["white"]]


def test_one_kind_of_fen_is_never_read_as_the_other():
    assert Position("4/1pP1/1pp1/1p2 w - - 0 1").obf() == f"{BOARD} O"
    assert Position("1P2/1PP1/1Pp1/4[PPpp] b - - 0 1").obf() == f"{BOARD} O"
    with pytest.raises(ParseError, match="Fairy-Stockfish"):
        Position("1P2/1PP1/1Pp1/4 b - - 1 2")


@pytest.mark.parametrize(
    "table",
    [
        "moves,black_score,white_score\nf5d6,3.4E+01,3e1",
        "moves,black_score,white_score\nf5d6,\uff13\uff14\uff0e\uff10,\uff13\uff10",
        "moves;black_score;white_score\nf5d6;3,40E+01;30",
        "moves,result\nf5d6,\uff13\uff14\uff0d\uff13\uff10",
    ],
)
def test_a_score_in_any_digits(table):
    assert [record.score for record in records_of(table)] == [(34, 30)]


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
    assert positions(layout.format(*boards), turn="B") == [f"{BOARD} O", f"{OTHER} X"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{BOARD}\nWhite to move\n{OTHER}", "stands between two boards"),
        (f"White to move\n{BOARD} X", "disagrees with the position"),
        ("(;GM[2]SZ[4]AB[bb]AW[cc][bc]C[Blanc])", "to move"),
        (f"board,weight\n{BOARD},1", "who is to move"),
        ("id,transcript\n1,f5d6 then c3", "line 2: <file>: game 1: .*'then c3'"),
        ("moves,best_moves\nf5d6,c3d3", "'moves' and 'best_moves' each hold moves"),
        ("moves,opening\n" + "f5d6,f5d6\n" * 40 + "f5d6,f5f6", "hold different moves"),
        ("id,moves,note\n1,f5d6,a\n2,f5d6,c3d3,", "the row has 4 cells"),
        ('moves,note\nf5d6,"tall\nf5f6,6"\n', "may be a row"),
    ],
)
def test_what_could_mean_two_things_is_refused(text, words):
    with pytest.raises(ParseError, match=words):
        records_of(text)


def test_sgf_with_a_bracket_in_a_comment_or_a_disc_removed():
    assert transcripts(text_of("bracket-in-comment.sgf")) == [RIGHT["bracket-in-comment.sgf"]]
    [record] = read(UNREAD / "disc-removed.sgf")
    assert (record.start, record.transcript(), record.tags) == (Position(), "f5", {})


@pytest.mark.parametrize(
    ("name", "declared", "saved"),
    [
        ("Иван", "KOI8-R", "koi8-r"),
        ("表", "Shift_JIS", "shift_jis"),
        ("Łoś", "ISO-8859-2", "iso-8859-2"),
        ("Zoé", "ISO-8859-1", "latin-1"),
        ("Zoé", "ISO-8859-1", "utf-8"),
    ],
)
def test_sgf_is_decoded_as_it_says(name, declared, saved):
    content = f"(;GM[2]PB[{name}]CA[{declared}];B[f5])".encode(saved)
    assert [record.black for record in read(io.BytesIO(content))] == [name]


def test_an_unknown_encoding_cannot_change_a_game_and_only_warns():
    with pytest.warns(UnreadTextWarning, match="unknown encoding, 'klingon'"):
        assert [one.transcript() for one in read(io.BytesIO(b"(;GM[2]CA[klingon];B[f5])"))] == [
            "f5"
        ]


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
    with pytest.raises(ParseError, match="'id,game' may be a title, or the names"):
        transcripts("id,game\n1,lost\n2,f5d6", format="csv")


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
    assert record.transcript() == f"{BOARD} O;a1"


def test_a_start_or_a_turn_that_disagrees_with_the_text_is_refused():
    with pytest.raises(OthelloError, match="a start of its own"):
        othello.from_transcript(f"{BOARD} O;a1", Position(size=4))
    with pytest.raises(ParseError, match="who is to move"):
        othello.from_transcript("", BOARD)
    assert "--turn disagrees" in run_command("solve", f"{BOARD} O", "--turn", "b").stderr
