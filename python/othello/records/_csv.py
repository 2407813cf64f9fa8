"""Games as the rows of a table: ours, or any that has a column of moves."""

import contextlib
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from othello import OthelloError, ParseError, Position, othello
from othello._core import Record
from othello._support.spreadsheets import guarded, unguarded

if TYPE_CHECKING:
    from _csv import Reader

_MOVES = re.compile("move|transcript|sequence", re.IGNORECASE)
_SCORE = re.compile(r"(\d\d?)\s*[-\u2013:]\s*(\d\d?)")
_ROWS_SEARCHED = 30
_LONGEST_LINE = 2**20

COLUMNS = (
    *("black", "white", "event", "date", "black_score", "white_score"),
    *("black_discs", "white_discs", "finished", "size", "start", "start_turn", "moves"),
)
_USUAL_STARTS = {size: Position(size=size) for size in (4, 6, 8)}


class Layout(NamedTuple):
    """`header` is the number of rows above the column names, and `moves` that of a column."""

    delimiter: str
    header: int
    moves: int


def layout_of(head: str, *, is_expected: bool) -> Layout | None:
    """Where the games are, if `head` starts a table that has column names.

    Unless a table `is_expected`, the column's name must speak of moves.
    """
    if not is_expected and not _MOVES.search(head, 0, 4096):
        return None
    for delimiter in ",;\t":
        rows: list[list[str]] = []
        with contextlib.suppress(csv.Error):
            for cells in islice(_rows([head], delimiter), _ROWS_SEARCHED):
                rows.append([cell.strip() for cell in cells])
        for header, names in enumerate(rows):
            if any(map(_is_game, names)):
                break
            below = [cells for cells in rows[header + 1 :] if any(cells)]
            if (column := _moves_column(names, below, is_expected)) is not None:
                return Layout(delimiter, header, column)
    return None


def _moves_column(names: list[str], below: list[list[str]], is_expected: bool) -> int | None:
    if set(names) >= set(COLUMNS):
        return names.index("moves")
    if sum(map(bool, names)) < 2 or not below or len(below[0]) != len(names):
        return None
    holding = {at for cells in below[:5] for at, cell in enumerate(cells) if _is_game(cell)}
    named = [at for at in sorted(holding) if at < len(names) and _MOVES.search(names[at])]
    if named:
        return max(named, key=lambda at: len(below[0][at]))
    # Without a telling name, a row of games must come straight after the names.
    unnamed = [at for at, cell in enumerate(below[0]) if _is_game(cell)]
    return unnamed[0] if is_expected and len(unnamed) == 1 else None


def _is_game(cell: str) -> bool:
    return bool(re.match(r"(1\W+)?[a-h][1-8]\W*[a-h][1-8]", cell, re.IGNORECASE))


def _rows(pieces: Iterable[str], delimiter: str) -> "Reader":
    return csv.reader(_lines(pieces), delimiter=delimiter, skipinitialspace=True)


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    last = ""
    for piece in pieces:
        *whole, last = io.StringIO(last + piece, newline="").readlines() or [""]
        yield from (line.lstrip("\ufeff") for line in whole)
        if len(last) > _LONGEST_LINE:
            raise csv.Error("the line is over 1 MiB, the most that is read")
    yield last.strip("\ufeff\x1a")


def read(
    pieces: Iterable[str], layout: Layout, file: str, start: Position
) -> Iterator[Record | OthelloError]:
    """The record of each row, or its fault."""
    rows = _rows(pieces, layout.delimiter)
    try:
        names = [name.strip() for name in next(islice(rows, layout.header, None))]
        filled = (cells for cells in rows if any(map(str.strip, cells)))
        games = (cells for cells in filled if [cell.strip() for cell in cells] != names)
        for game, cells in enumerate(games, 1):
            try:
                yield _record(names, cells, layout.moves, start)
            except OthelloError as error:
                error.args = (f"{file}: game {game}: {error.args[0]}",)
                error.game, error.line = game, rows.line_num
                yield error
    except csv.Error as error:
        raise ParseError(f"{file}: {error}", line=rows.line_num or None) from None


def _record(names: list[str], cells: list[str], column: int, start: Position) -> Record:
    if column >= len(cells) or any(map(str.strip, cells[len(names) :])):
        raise ParseError(f"the row has {len(cells)} cells, but the table has {len(names)} columns")
    pairs = enumerate(zip(names, cells, strict=False))
    tags = {name: unguarded(cell) for at, (name, cell) in pairs if name and cell and at != column}
    keys = {name.lower().replace(" ", "_"): name for name in tags}

    def take(key: str) -> str | None:
        return tags.pop(keys.pop(key, ""), None)

    if "start_turn" in keys:  # The table is ours.
        size = _number(take("size") or "8", "size")
        start = Position(take("start"), take("start_turn") or "B", size=size)
        for derived in ("black_discs", "white_discs", "finished"):
            take(derived)
    elif not cells[column].strip():
        raise ParseError(f"the row has nothing in the column {names[column]}")
    game = othello.from_transcript(cells[column], start)
    score = None
    if keys.keys() >= {"black_score", "white_score"}:
        score = [_number(take(side) or "", side) for side in ("black_score", "white_score")]
    for key in ("score", "result"):
        written = _SCORE.fullmatch(tags.get(keys.get(key, ""), "").strip())
        if score is None and written and written[0] not in ("1-0", "0-1"):
            score = [int(written[1]), int(written[2])]
            take(key)
    fields = {field: take(field) for field in ("black", "white", "event", "date")}
    listed = _listed_tags(take("tags"))
    others = {name.removeprefix("tag_"): value for name, value in tags.items()}
    return Record(game, **fields, score=score, tags=listed | others)


def _number(cell: str, name: str) -> int:
    if whole := re.fullmatch(r"\s*(\d{1,3})([.,]0*)?\s*", cell):
        return int(whole[1])
    raise ParseError(f"found {cell[:24]!r} in the column {name}, where a whole number belongs")


def _listed_tags(cell: str | None) -> dict[str, str]:
    """The column `tags`: JSON in our tables, and one more tag in others."""
    if cell is None:
        return {}
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(tags := json.loads(cell), dict):
            return {key: str(value) for key, value in tags.items()}
    return {"tags": cell}


def row(record: Record) -> tuple[str | int | bool | None, ...]:
    """The values of COLUMNS."""
    start, end = record.start, record.position
    # Dots, since a spreadsheet takes a leading dash for a formula.
    is_usual = start == _USUAL_STARTS[start.size]
    board = None if is_usual else start.render().replace("\n", "").replace("-", ".")
    return (
        *(record.black, record.white, record.event, record.date),
        *(record.score or (None, None)),
        *end.counts,
        *(end.is_over, start.size, board, start.turn, record.transcript()),
    )


def header_line() -> str:
    return _line([*COLUMNS, "tags"])


def record_line(record: Record) -> str:
    tags = record.tags
    cells = [*row(record), json.dumps(tags, ensure_ascii=False) if tags else None]
    return _line(guarded(cell) if isinstance(cell, str) else cell for cell in cells)


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
