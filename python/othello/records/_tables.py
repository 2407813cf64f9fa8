"""Records as columns for a data frame, and as arrays for training."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from othello._base.basics import lead_of
from othello._base.errors import OthelloError
from othello._core import Position, Record, record_actions
from othello.records._csv import row, tags_of
from othello.records._csv_layout import COLUMNS
from othello.records._games import games_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def to_columns(records: object) -> dict[str, list[Any]]:
    """A dict of columns with a row for each game, for `pandas.DataFrame` or `polars.DataFrame`.

    It takes whatever `write` takes. Each tag gets the column `tag_KEY`; a missing value is None.

    >>> columns = to_columns(Record(othello.from_transcript("f5d6"), tags={"Round": 1}))
    >>> columns["moves"], columns["tag_Round"]
    (['f5d6'], ['1'])
    """
    rows = []
    tags: dict[str, dict[int, str]] = {}
    for index, record in enumerate(games_of(records)):
        rows.append(row(record))
        for key, value in tags_of(record).items():
            tags.setdefault(key, {})[index] = value
    columns = {name: [cells[place] for cells in rows] for place, name in enumerate(COLUMNS)}
    for key, values in tags.items():
        columns[f"tag_{key}"] = [values.get(index) for index in range(len(rows))]
    return columns


class Arrays(NamedTuple):
    """Games for training, one a row.

    `moves` holds the actions of `othello.batch`, passes included, padded with -1; `lengths` counts
    them. `results` is Black's lead towards the goal: from a finished board, else as recorded, else
    NaN. `starts` lists the first positions.
    """

    moves: NDArray[np.int8]
    lengths: NDArray[np.int64]
    results: NDArray[np.float32]
    starts: list[Position]


def to_arrays(records: object) -> Arrays:
    """The moves and results of games on one size of board, as NumPy arrays.

    >>> to_arrays([othello.from_transcript("f5d6"), othello.from_transcript("d3")]).moves.tolist()
    [[37, 43], [19, -1]]
    """
    try:
        import numpy as np
    except ImportError as error:
        raise ImportError("to_arrays needs NumPy: pip install numpy") from error

    actions, results = [], []
    starts: list[Position] = []
    for record in games_of(records):
        start = record.start
        if starts and start.size != starts[0].size:
            raise OthelloError(
                f"game {len(starts) + 1} has size {start.size}, but game 1 has {starts[0].size}; "
                "actions depend on the size, so convert each size apart"
            )
        if starts and start.goal != starts[0].goal:
            raise OthelloError(f"game {len(starts) + 1} has another goal than game 1")
        starts.append(starts[-1] if starts and starts[-1] == start else start)
        actions.append(record_actions(record))
        results.append(_result(record))
    lengths = np.array([len(game) for game in actions], np.int64)
    width = int(lengths.max(initial=0))
    moves = np.full((len(actions), width), -1, np.int8)
    moves[np.arange(width) < lengths[:, None]] = np.frombuffer(b"".join(actions), np.int8)
    return Arrays(moves, lengths, np.array(results, np.float32), starts)


def _result(record: Record) -> float:
    if outcome := record.position.outcome:
        return lead_of(outcome.black, outcome.white, record.start.goal)
    return float("nan") if record.score is None else lead_of(*record.score, record.start.goal)
