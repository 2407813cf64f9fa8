import io
import pickle
import random
import statistics
from collections import defaultdict
from importlib import resources

import pytest

from othello import OthelloError, Position, othello, records, square_name, transform_move
from othello.explorer import Database, opening_name
from othello.records import Record
from support import SHARED_DATA, each_case, needs_shared_data, random_game


def record(moves, lead="?", **details):
    score = None if lead == "?" else (32 + int(lead) // 2, 32 - int(lead) // 2)
    return Record(othello.from_transcript(moves), score=score, **details)


CLUB = [
    record("f5d6", 2, black="Ada Lovelace", white="René Roy", date="1999.12.31"),
    record("f5f6", -4, black="René Roy", white="Ada Lovelace", date="01/02/2005"),
    record("f5f4", 8, black="Ada Byron", white="René Roy"),
]


@each_case("explorer.tsv")
def test_rows_across_move_orders_and_symmetries(case):
    database = Database(record(*game.split(":")) for game in case["games"].split())
    rows = [
        " ".join([square_name(row.move) if row.move else "pass", *map(str, row[1:5])])
        for row in database.moves(case["asked"])
    ]
    assert ", ".join(rows) == case["rows"]
    assert len(database.games(case["asked"])) == int(case["reached"])


def test_against_a_scan_of_every_game():
    """A move is known by the position that it leads to, which merges mirror images too."""
    rng = random.Random(1)
    games = [Record(random_game(rng, size)) for size in [4] * 300 + [6] * 60 + [8] * 40]
    games.append(Record(othello.from_transcript("d6", Position().after("f5")), score=(40, 24)))
    database, reaching, leads = Database(games), defaultdict(list), defaultdict(dict)
    for game in games:
        images = [position.canonical() for position in game.positions()]
        lead = game.score[0] - game.score[1]
        for image, following in zip(images, [*images[1:], None], strict=True):
            reaching[image].append(game)
            if following is not None:
                leads[image].setdefault(following, []).append(lead if image.turn == "B" else -lead)
    for image, expected in reaching.items():
        asked = image.transformed(rng.randrange(8))
        assert database.games(asked) == expected
        table, found = database.moves(asked), defaultdict(list)
        for row in table:
            found[asked.after(row.move).canonical()].append(row)
        assert found.keys() == leads[image].keys()
        for following, rows in found.items():
            scores = leads[image][following]
            assert sum(row.games for row in rows) == len(scores)
            assert sum(row.wins for row in rows) == sum(score > 0 for score in scores)
            assert sum(row.draws for row in rows) == scores.count(0)
            assert sum(row.score * row.games for row in rows) == pytest.approx(sum(scores))
        assert [row.games for row in table] == sorted((row.games for row in table), reverse=True)


def test_player_and_since():
    database = Database(CLUB)
    assert database.games("f5", player="René Roy") == [CLUB[0], CLUB[2]]
    assert database.games(Position(), player="ROY rene") == [CLUB[1]]
    assert database.moves("f5", player="lovelace") == [((6, 6), 1, 1, 0, 0, 4.0)]
    assert database.games("f5", since=1999) == CLUB[:2]
    assert database.moves("f5", player="Roy", since=2000) == []
    with pytest.raises(OthelloError, match='2 players match "Ada": "Ada Lovelace", "Ada Byron"'):
        database.moves("f5", player="Ada")
    with pytest.raises(OthelloError, match='closest are "Ada Lovelace"'):
        database.moves("f5", player="Lovelase")
    with pytest.raises(TypeError, match="a year"):
        database.moves("f5", since="2000")


def test_every_kind_of_source_and_question(tmp_path):
    path = tmp_path / "club.pgn"
    records.write(path, CLUB)
    text = io.StringIO(path.read_text(encoding="utf-8"))
    sources = [path, str(path), tmp_path, [path], text, iter(CLUB)]
    assert all(Database(source).games("f5") == CLUB for source in sources)
    assert [len(Database(source)) for source in ([], CLUB[0], othello(), [Position()])] == [
        0,
        1,
        1,
        1,
    ]
    database, game = pickle.loads(pickle.dumps(Database(CLUB))), CLUB[0].game()
    for asked in (CLUB[0], game, game.position, game.obf(), "1. F5 D6"):
        assert database.games(asked) == CLUB[:1]
    with pytest.raises(TypeError, match="files, records or games, not int"):
        Database([CLUB[0], 3])
    with pytest.raises(OthelloError, match="a1"):
        database.moves("f5a1")


def test_the_table_prints_draws_and_pickles():
    table = Database([*CLUB, record("c4e3"), record("f5d6c3")]).moves("f5")
    assert str(table).splitlines()[:3] == [
        "Results for White, who is to move.",
        "Move  Games  Share  Wins  Draws  Losses  Score",
        "  d6      3    60%     0      0       1   -2.0",
    ]
    assert "Highlighted: d6." in table.svg()
    assert "d6 says 60%." in table.svg()
    assert table._repr_html_().count("<tr>") == 4
    assert pickle.loads(pickle.dumps(table)).svg() == table.svg()
    assert Database([record("f5")]).moves(Position())[0].score is None
    assert str(Database([]).moves("f5")) == "No game goes on from here."


def test_opening_names():
    assert [opening_name(moves) for moves in ["", "f5", "f5f6", "f5d6c3d3", "f5d6c3d3c4b5"]] == [
        *[None, None, "Diagonal Opening", "Perpendicular Opening", "Tiger"]
    ]
    assert opening_name(record("f5d6c4d3c3")) == "Tiger"
    assert opening_name(othello.from_transcript("f5f6e6f4e3").position) == "Cow"
    assert opening_name(othello(size=6)) is None


def test_each_opening_has_its_own_name_from_every_first_move():
    lines = (resources.files("othello.explorer") / "openings.tsv").read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    assert len(rows) == 77
    for moves, name in rows:
        for k in (k for k in range(8) if Position().transformed(k) == Position()):
            turned = [transform_move(move, k) for move in othello.from_transcript(moves).history]
            assert opening_name("".join(map(square_name, turned))) == name


@needs_shared_data
def test_a_year_of_wthor():
    games = list(records.read(SHARED_DATA / "wthor/WTH_1997.wtb"))
    leads = [game.score[1] - game.score[0] for game in games if game.history[1] == (6, 4)]
    first = Database(games).moves("f5", since=1997)[0]
    assert (first.move, first.games) == ((6, 4), len(leads))
    assert first.score == pytest.approx(statistics.mean(leads))


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ('[Result "0-1"]\n1. f5 d6', (0, 0, 1)),
        ('[Result "1-0"]\n1. f5 d6', (1, 0, 0)),
        ('[Result "1/2-1/2"]\n1. f5 d6', (0, 1, 0)),
        ("(;GM[2]RE[W+R];B[f5])", (0, 0, 1)),
        ("(;GM[Othello]RE[+64.000:r]B[f5];)", (1, 0, 0)),
    ],
)
def test_a_result_with_no_score_counts(text, counts):
    [row] = Database(text).moves(Position())
    assert (row.wins, row.draws, row.losses, row.score) == (*counts, None)
