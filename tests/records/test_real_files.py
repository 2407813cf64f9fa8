import io

import pytest

from othello.records import read, read_positions, write
from support import SHARED_DATA, needs_shared_data

pytestmark = needs_shared_data

# Games, and how many are finished.
COUNTS = {
    "wthor/WTH_1977.wtb": (12, 12),
    "wthor/WTH_1985.wtb": (954, 946),
    "wthor/WTH_1997.wtb": (7681, 7658),
    "wthor/WTH_2021.wtb": (320, 320),
    "wthor/nboard_test.WTB": (1, 1),
    "pgn/WTH_1977.pgn": (12, 12),
    "pgn/WTH_2021.pgn": (320, 320),
    "pgn/playok_normal.pgn": (1, 1),
    "pgn/flyordie_2025.pgn": (1, 0),
    "ggf/nboard_test.ggf": (1, 1),
    "ggf/nboard_test2.ggf": (3, 3),
    "ggf/ggs_komi_whitestarts.ggf": (2, 2),
    "ggf/ggs_synchro_random.ggf": (2, 2),
    "ggf/nboard_ntest_written.ggf": (3, 1),
    "obf/issen_opening.obf": (2, 0),
}


def games(name):
    if not (SHARED_DATA / name).exists():
        pytest.skip(f"{name} is absent")
    return list(read(SHARED_DATA / name))


@pytest.mark.parametrize("name", COUNTS)
def test_counts_scores_and_writing_back(name):
    records = games(name)
    finished = [record for record in records if record.position.is_over]
    assert (len(records), len(finished)) == COUNTS[name]
    differing = [one.score for one in finished if one.score not in (None, one.position.outcome[1:])]
    assert differing == ([(33, 31)] if "ntest" in name else [])
    for format in ("pgn", "ggf"):
        text = io.StringIO()
        write(text, records, format=format)
        assert list(read(io.StringIO(text.getvalue()))) == records


@pytest.mark.parametrize("year", [1977, 2021])
def test_wthor_agrees_with_its_pgn(year):
    def facts(name):
        return sorted((one.transcript(), one.score, one.date) for one in games(name))

    assert facts(f"wthor/WTH_{year}.wtb") == facts(f"pgn/WTH_{year}.pgn")


def test_wthor_names_and_a_draw_with_empties():
    first = games("wthor/WTH_1977.wtb")[0]
    assert (first.black, first.white) == ("Inoue Hiroshi", "Heiberg Thomas")
    draw = games("wthor/WTH_1997.wtb")[2551]
    assert (draw.score, draw.position.counts) == ((32, 32), (31, 31))


@pytest.mark.parametrize("stem", ["edax_pass", "edax_setup"])
def test_one_game_in_three_formats(stem):
    [pgn], [ggf] = games(f"pgn/{stem}.pgn"), games(f"ggf/{stem}.ggf")
    [transcript] = games(f"transcripts/{stem}.txt")
    assert pgn.game() == ggf.game() == transcript.game()
    assert ggf.score == ggf.position.outcome[1:]


@pytest.mark.parametrize(("numbers", "count"), [("1-19", 19), ("20-39", 20), ("40-59", 20)])
def test_problems_score_exactly_their_legal_moves(numbers, count):
    problems = list(read_positions(SHARED_DATA / f"obf/fforum-{numbers}.obf"))
    assert len(problems) == count
    assert all(sorted(scores) == position.legal_moves() for position, scores in problems)
