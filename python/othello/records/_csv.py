"""Games and boards as the rows of a table: ours, or any that has a column of them.

Every cell is used, or is kept as a tag. It is lenient about blank rows, a repeated row of names,
rows that stop early, and a first column with no name, which only numbers the rows.
"""

import contextlib
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator

from othello import OthelloError, ParseError, Position
from othello._base.basics import SIZES, cells_of, moves_text
from othello._core import Record, pasted_record, position_with_side
from othello._support.csv_rows import CsvRow, rows
from othello._support.spreadsheets import guarded, plain_number, unguarded
from othello.records._csv_layout import (
    ASK_FOR_COLUMN,
    COLUMNS,
    Layout,
    column_key,
    is_game,
    is_telling,
    squares_in,
)

_SCORE = re.compile(r"(\d{1,3})\s*[-\u2013:]\s*(\d{1,3})")
_NUMBER = re.compile(r"(\d{1,3})([.,]0*)?")
_USUAL_STARTS = {size: Position(size=size) for size in SIZES}


def read(
    pieces: Iterable[str], layout: Layout, file: str, start: Position, turn: str | None
) -> Iterator[Record | OthelloError]:
    """The record of each row, or its fault."""
    if layout.problem:
        raise ParseError(f"{file}: {layout.problem}", line=layout.header)
    reader, game = _Reader(layout, start, turn), 0
    for row in rows(pieces, layout.delimiter, file):
        if row.line < layout.header and _may_be_names(row, layout):
            text = layout.delimiter.join(row.cells)[:60]
            problem = "may be a title, or the names of the columns above a broken game"
            advice = "delete it or mend the game"
            raise ParseError(f"{file}: {text!r} {problem}; {advice}", line=row.line)
        # Files that are joined end to end repeat their names, each with its byte-order mark.
        names = [cell.strip().lstrip("\ufeff") for cell in row.cells]
        if row.line <= layout.header or names == layout.names:
            continue
        game += 1
        found: Record | OthelloError
        try:
            found = reader.record(row)
        except OthelloError as error:
            error.args = (f"{file}: game {game}: {error.args[0]}",)
            error.game, error.line = game, row.line
            found = error
        yield found


def _may_be_names(row: CsvRow, layout: Layout) -> bool:
    """Say whether a row above the header may be the real header, and the header a broken game."""
    is_alike = sum(map(bool, row.cells)) == len(layout.names)
    return is_alike and not any(map(is_telling, layout.names))


class _Reader:
    """Makes the records of one table."""

    def __init__(self, layout: Layout, start: Position, turn: str | None) -> None:
        self._layout, self._start, self._turn = layout, start, turn
        self._is_ours = set(layout.names) >= set(COLUMNS)
        used = (layout.moves, layout.board, layout.side)
        self._tags = {at: tag for at, tag in _tag_names(layout.names).items() if at not in used}
        # Of two names with one key, the one that is spelled like the key counts.
        by_spelling = sorted(self._tags.values(), key=lambda tag: tag.lower() == column_key(tag))
        self._keys = {column_key(tag): tag for tag in by_spelling}

    def record(self, row: CsvRow) -> Record:
        cells = self._checked_cells(row)
        tags = {tag: unguarded(cells[at]) for at, tag in self._tags.items() if cells[at]}

        def take(key: str) -> str | None:
            return tags.pop(self._keys.get(key, ""), None)

        size = None
        if self._is_ours:
            size = _number(take("size") or "8", "size")
            for derived in ("black_discs", "white_discs", "finished"):
                take(derived)
        played = self._game(cells, size)
        score = self._score(tags, played.position) or played.score
        fields = {field: take(field) for field in ("black", "white", "event", "date")}
        listed = _listed_tags(take("tags"))
        others = {name.removeprefix("tag_"): value for name, value in tags.items()}
        return Record(played.game(), **fields, score=score, tags=played.tags | listed | others)

    def _checked_cells(self, row: CsvRow) -> list[str]:
        """Check the row's shape, and return one cell for each column."""
        layout, cells = self._layout, row.cells
        if row.fault:
            raise ParseError(row.fault)
        width, last = len(layout.names), max(layout.moves or 0, layout.board or 0)
        shape = f"the row has {len(cells)} cells, but the table has {width} columns"
        if last >= len(cells) or any(map(str.strip, cells[width:])):
            raise ParseError(shape)
        if len(cells) > width and last + 1 < width and cells[last + 1].strip():
            raise ParseError(f"{shape}, so {cells[last + 1][:60]!r} may belong to the cell before")
        for line in (line for cell in cells for line in _later_lines(cell)):
            parts = line.split(layout.delimiter)
            if len(parts) >= max(2, last) and any(is_game(part.strip('" ')) for part in parts):
                raise ParseError(f"{line[:60]!r} may be a row inside a cell; check the quotes")
        return cells + [""] * (width - len(cells))

    def _game(self, cells: list[str], size: int | None) -> Record:
        """The board and the moves of a row."""
        layout = self._layout
        board = "" if layout.board is None else unguarded(cells[layout.board]).strip()
        side = "" if layout.side is None else cells[layout.side].strip()
        start = self._start if size is None else Position(size=size, goal=self._start.goal)
        listed = Record(self._start)
        if board:
            listed = self._board(board, side, size)
            start = listed.start
        elif side:
            start = Position(start, side)
        column = layout.board if layout.moves is None else layout.moves
        if column is not None and not self._is_ours and not cells[column].strip():
            raise ParseError(f"the row has nothing in the column {layout.names[column]}")
        if layout.moves is None:
            return listed
        self._check_other_moves(cells, layout.moves)
        return pasted_record(unguarded(cells[layout.moves]), start, self._turn)

    def _board(self, board: str, side: str, size: int | None) -> Record:
        if ";" in board and not side:  # OBF, which may list scores.
            return pasted_record(board, self._start, self._turn)
        position = Position(board, side) if side else position_with_side(board, self._turn)
        goal = "fewest" if self._start.goal == "fewest" else position.goal
        return Record(Position(position, size=size, goal=goal), score=None)

    def _check_other_moves(self, cells: list[str], column: int) -> None:
        layout = self._layout
        for part in layout.parts:
            if not squares_in(cells[column]).startswith(squares_in(cells[part])):
                names = f"{layout.names[column]!r} and {layout.names[part]!r}"
                raise ParseError(f"the columns {names} hold different moves; {ASK_FOR_COLUMN}")

    def _score(self, tags: dict[str, str], end: Position) -> tuple[int, int] | None:
        """The score, whose columns are taken out of `tags`."""
        names = [self._keys.get(key, "") for key in ("black_score", "white_score")]
        if self._is_ours and all(name in tags for name in names):
            black, white = (_number(tags.pop(name), name) for name in names)
            return black, white
        found = [_NUMBER.fullmatch(plain_number(tags.get(name, ""))) for name in names]
        numbers = [int(number[1]) if number else None for number in found]
        score, most = None, max(64, end.size**2)
        if numbers[0] is not None and numbers[1] is not None:
            score = (numbers[0], numbers[1]) if max(numbers[0], numbers[1]) <= most else None
        # One side's number alone may be discs, a lead or points. Only the board can tell.
        elif end.outcome and not all(names):
            counts = (end.outcome.black, end.outcome.white)
            score = counts if numbers[0] == counts[0] or numbers[1] == counts[1] else None
        for key in ("score", "result"):
            written = _SCORE.fullmatch(plain_number(tags.get(self._keys.get(key, ""), "")))
            is_possible = written and max(map(int, written.groups())) <= most
            if score is None and written and is_possible and written[0] not in ("1-0", "0-1"):
                names = [self._keys[key]]
                score = (int(written[1]), int(written[2]))
        if score:
            for name in names:
                tags.pop(name, None)
        return score


def _later_lines(cell: str) -> list[str]:
    return cell.splitlines()[1:] if "\n" in cell or "\r" in cell else []


def _tag_names(names: list[str]) -> dict[int, str]:
    """Give each column a different tag name. A first column with no name is left out."""
    tags: dict[int, str] = {}
    seen: dict[str, int] = {}
    for at, name in enumerate(names):
        seen[name] = seen.get(name, 0) + 1
        if name:
            tags[at] = name if seen[name] == 1 else f"{name}_{seen[name]}"
        elif at > 0:
            tags[at] = f"column_{at + 1}"
    return tags


def _number(cell: str, name: str) -> int:
    if whole := _NUMBER.fullmatch(plain_number(cell)):
        return int(whole[1])
    raise ParseError(f"found {cell[:24]!r} in the column {name}, where a whole number belongs")


def _listed_tags(cell: str | None) -> dict[str, str]:
    """Read the column `tags`. In our tables it is JSON, and in others it is just one more tag."""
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
    is_usual = Position(start, goal="most") == _USUAL_STARTS[start.size]
    board = None if is_usual else cells_of(start).replace("-", ".")
    # A transcript is quicker to make, but it includes any other start, which has its own columns.
    moves = record.transcript() if start == _USUAL_STARTS[8] else moves_text(record.history)
    return (
        *(record.black, record.white, record.event, record.date),
        *(record.score or (None, None)),
        *end.counts,
        *(end.is_over, start.size, board, start.turn, moves),
    )


def tags_of(record: Record) -> dict[str, str]:
    """Return the record's tags. The goal is among them, as in PGN, since it has no column."""
    tags = record.tags
    if record.start.goal == "fewest":
        tags |= {"Variant_2": tags["Variant"]} if "Variant" in tags else {}
        tags["Variant"] = "fewest discs wins"
    return tags


def header_line() -> str:
    return _line([*COLUMNS, "tags"])


def record_line(record: Record) -> str:
    tags = tags_of(record)
    cells = [*row(record), json.dumps(tags, ensure_ascii=False) if tags else None]
    return _line(guarded(cell) if isinstance(cell, str) else cell for cell in cells)


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
