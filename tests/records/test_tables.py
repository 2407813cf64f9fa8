import numpy as np
import pandas as pd
import polars as pl
import pytest

from othello import OthelloError, Position, othello
from othello.batch import Batch
from othello.records import Record, to_arrays, to_columns

WIPE_OUT = othello.from_transcript("d3c3b3d2e1d6d7e3f4")
WITH_PASS = othello.from_transcript("d3c3b3b2f5a3a1c1e3")
SET_UP = othello.from_transcript("d6", Position().after("f5"))
RECORDS = [Record(SET_UP)] * 200 + [Record(WIPE_OUT, black="Zoé", tags={"black": "tag"})]


@pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])
def test_frames(library):
    frame = library.DataFrame(to_columns(RECORDS))
    last = {name: frame[name][200] for name in ("black", "black_score", "black_discs", "tag_black")}
    assert last == {"black": "Zoé", "black_score": 64, "black_discs": 13, "tag_black": "tag"}
    assert frame["finished"].sum() == 1
    start = Position(frame["start"][0], frame["start_turn"][0])
    assert othello.from_transcript(frame["moves"][0], start) == SET_UP
    assert library.DataFrame(to_columns([])).shape == (0, 13)


def test_arrays_replay_in_a_batch():
    records = [Record(WITH_PASS, score=(20, 44)), Record(WIPE_OUT, score=None), Record(SET_UP)]
    moves, lengths, results, starts = to_arrays(records)
    assert lengths.tolist() == [10, 9, 1] == (moves >= 0).sum(axis=1).tolist()
    np.testing.assert_array_equal(results, [-24, 64, np.nan])
    for record, actions, start in zip(records, moves, starts, strict=True):
        batch = Batch.from_positions([start])
        for action in actions[actions != -1]:
            batch.step([action])
        assert (batch.final_positions[0] or batch.positions[0]) == record.position


def test_arrays_of_no_games_and_of_two_sizes():
    assert to_arrays([]).moves.shape == (0, 0)
    with pytest.raises(OthelloError, match="game 2 has size 4"):
        to_arrays([othello(), othello(size=4)])


def test_the_board_decides_a_finished_games_label():
    game = othello("BBBB/BBBB/BBBB/WWWW")
    assert to_arrays(Record(game, score=(4, 12))).results.tolist() == [8]
