"""Finding a table's column names, and what each column holds.

It is lenient about a title above the names, about commas, semicolons or tabs, and about how a name
is spelled: `black`, `Black Player` and `blackPlayerName` are one. Between columns that could each
be the games or the boards it chooses only where their names or their contents settle it.
"""

import contextlib
import re
from dataclasses import dataclass, replace
from itertools import islice

from othello import OthelloError, Position, othello
from othello._support.csv_rows import DELIMITERS, CsvRow, rows
from othello._support.spreadsheets import unguarded

COLUMNS = (
    *("black", "white", "event", "date", "black_score", "white_score"),
    *("black_discs", "white_discs", "finished", "size", "start", "start_turn", "moves"),
)

ASK_FOR_COLUMN = "choose one with column= or --column"

_ROWS_SEARCHED = 30
_MOVES = re.compile("move|transcript|sequence", re.IGNORECASE)
_BOARDS = re.compile("board|position|obf|fen|state", re.IGNORECASE)
# These patterns match the result of `column_key`.
_WHOLE_GAME = re.compile("(game_|all_|full_)?(moves|move_list|move_sequence|transcript|sequence)")
_START = re.compile("(start|starting|initial|setup)(_(board|position|obf|fen|state))?")
_SIDE = re.compile(
    "(start_)?turn|side|colou?r|mover|((side|colou?r)_)?to_(move|play)|(next|current)(_side)?|"
)  # `column_key("player")` is empty, so the empty key matches too.
_SAME_KEYS = {"tournament": "event", "game_date": "date", "score_black": "black_score"}
_SAME_KEYS |= {"score_white": "white_score"}

# A game on a larger board starts near its middle, so a cell such as "P1 - P2" is none.
_EARLY_MOVE = "(?:[a-h][1-8]|[d-k](?:[4-9]|1[01]))"
_GAME = re.compile(rf"(1\W+)?\W?{_EARLY_MOVE}(\W*|\W+\d+\W+){_EARLY_MOVE}", re.IGNORECASE)
_SQUARE = re.compile(r"[a-p](?:1[0-6]|[1-9])", re.IGNORECASE)
_BOARD = re.compile(r"([-.*BXWO][\s/]*){16}|([1-8p]+/){3}[1-8p]", re.IGNORECASE)
_SIDES = ("b", "w", "x", "o", "black", "white")


@dataclass(frozen=True)
class Layout:
    """Where a table's data is. `header` is the line of the names; other numbers are columns from 0.

    With a `problem`, the table cannot be read.
    """

    delimiter: str
    header: int
    names: list[str]
    moves: int | None = None
    board: int | None = None
    side: int | None = None
    parts: tuple[int, ...] = ()  # Columns that held only the start of each game's moves.
    problem: str | None = None


def column_key(name: str) -> str:
    """A column's name in one spelling: `blackPlayerName` is `black`."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    key = "_".join(word for word in words if word not in ("player", "name", "username"))
    key = re.sub(r"^(black|white|event|tournament)(player)?(name)?$", r"\1", key)
    key = re.sub(r"^(black|white)score$", r"\1_score", key)
    return _SAME_KEYS.get(key, key)


def is_telling(name: str) -> bool:
    """Say whether a column's name suggests moves or boards."""
    return bool(_MOVES.search(name) or _BOARDS.search(name))


def squares_in(cell: str) -> str:
    return "".join(_SQUARE.findall(cell)).lower()


def is_game(cell: str) -> bool:
    return bool(_GAME.match(cell))


def is_side(cell: str) -> bool:
    return cell.strip().lower() in _SIDES


def _is_board(cell: str) -> bool:
    return bool(_BOARD.match(unguarded(cell))) and bool(cell.strip("-."))


def layout_of(head: str, *, is_expected: bool, column: str | None = None) -> Layout | None:
    """Where the games or boards are, if `head` starts a table that has column names.

    Unless a table `is_expected` or `column` is given, a name must suggest moves or boards.
    """
    if not (is_expected or column or _MOVES.search(head, 0, 4096) or _BOARDS.search(head, 0, 4096)):
        return None
    tables = [table for delimiter in DELIMITERS for table in _tables(head, delimiter)]
    if column is not None:
        for table in tables:
            if layout := table.with_column(column):
                return layout
    for table in tables:
        if layout := table.guessed(is_expected):
            return layout if column is None else table.without(column)
    if column is not None and is_expected and tables:
        return max(tables, key=lambda table: len(table.names)).without(column)
    return None


def _tables(head: str, delimiter: str) -> list["_Table"]:
    """A table for each row that may be the names: those above the first game or board."""
    found: list[CsvRow] = []
    with contextlib.suppress(OthelloError):
        for row in islice(rows([head], delimiter, file=""), _ROWS_SEARCHED):
            found.append(row._replace(cells=[cell.strip() for cell in row.cells]))
    tables = []
    for number, row in enumerate(found, 1):
        if any(is_game(cell) or _is_board(cell) for cell in row.cells):
            break
        tables.append(_Table(delimiter, row.line, row.cells, found[number:]))
    return tables


@dataclass(frozen=True)
class _Table:
    """A row of names, and the first rows below it."""

    delimiter: str
    header: int
    names: list[str]
    below: list[CsvRow]

    def guessed(self, is_expected: bool) -> Layout | None:
        if set(self.names) >= set(COLUMNS):
            moves, board, side = map(self.names.index, ("moves", "start", "start_turn"))
            return Layout(self.delimiter, self.header, self.names, moves, board, side)
        if sum(map(bool, self.names)) < 2 or not self.below:
            return None
        if not any(row.fault or len(row.cells) == len(self.names) for row in self.below[:3]):
            return None
        games, boards = self._games(is_expected), self._boards(is_expected)
        # Beside a board, moves that are no game are the play that should follow it.
        if boards and self._start() is None:
            games = [at for at in games if self._is_played(at)]
        if games:
            return self._of_games(games)
        if len(boards) > 1:
            return self._undecided("boards", boards)
        return self._layout(None, boards[0]) if boards else None

    def with_column(self, column: str) -> Layout | None:
        wanted = column.strip()
        found = [at for at, name in enumerate(self.names) if name == wanted]
        found = found or [
            at for at, name in enumerate(self.names) if name.lower() == wanted.lower()
        ]
        is_one_cell = len(self.names) == 1 and any(len(row.cells) > 1 for row in self.below)
        if not found or is_one_cell:
            return None
        if len(found) > 1:
            return self._refused(f"several columns are named {column!r}; rename all but one")
        if any(map(_is_board, self._cells(found[0]))):
            return self._layout(None, found[0])
        return self._layout(found[0], self._start())

    def without(self, column: str) -> Layout:
        names = ", ".join(map(repr, self.names[:20]))
        return self._refused(f"there is no column {column!r}; the columns are {names}")

    def _cells(self, column: int) -> list[str]:
        """Return the column's cells that are not empty."""
        return [cell for row in self.below for cell in row.cells[column : column + 1] if cell]

    def _first(self, column: int) -> str:
        return self.below[0].text(column)

    def _fits_first(self) -> bool:
        return len(self.below[0].cells) == len(self.names)

    def _is_whole_game(self, column: int) -> bool:
        return bool(_WHOLE_GAME.fullmatch(column_key(self.names[column])))

    def _games(self, is_expected: bool) -> list[int]:
        named, unnamed = [], []
        for at, name in enumerate(self.names):
            holds_game = any(map(is_game, self._cells(at)))
            holds_move = self._is_whole_game(at) and _SQUARE.fullmatch(self._first(at))
            if _MOVES.search(name) and (holds_game or holds_move):
                named.append(at)
            # Without a telling name, a row of games must come straight after the names.
            elif is_game(self._first(at)) and self._fits_first():
                unnamed.append(at)
        found = named + unnamed if named or is_expected else []
        if found and all(map(self._is_opening, found)):  # Then the games themselves are broken.
            return [at for at in range(len(self.names)) if self._is_whole_game(at)] or found
        return found

    def _boards(self, is_expected: bool) -> list[int]:
        first = self.below[0].cells
        is_obf = self.delimiter == ";" and any(re.match(r"\w\w:[-+\d]", cell) for cell in first)
        if is_obf or self.names[0].startswith(("%", "# ")):
            return []
        columns = range(len(self.names))
        holding = [at for at in columns if any(map(_is_board, self._cells(at)))]
        if any(_BOARDS.search(self.names[at]) for at in holding):
            return holding
        is_likely = is_expected and self._fits_first()
        return [at for at in holding if is_likely and _is_board(self._first(at))]

    def _is_played(self, column: int) -> bool:
        with contextlib.suppress(OthelloError):
            for cell in self._cells(column)[:3]:
                othello.from_transcript(squares_in(cell), Position())
            return True
        return self._is_whole_game(column)

    def _start(self) -> int | None:
        starts = (at for at, name in enumerate(self.names) if _START.fullmatch(column_key(name)))
        return next((at for at in starts if any(map(_is_board, self._cells(at)))), None)

    def _is_part_of(self, part: int, whole: int) -> bool:
        full = [row.cells for row in self.below if len(row.cells) > max(part, whole)]
        return all(squares_in(row[whole]).startswith(squares_in(row[part])) for row in full)

    def _of_games(self, columns: list[int]) -> Layout:
        # A column that only starts another's games, as their openings do, adds nothing to it.
        ranked = sorted(columns, key=lambda at: (not self._is_whole_game(at), self._is_opening(at)))
        kept = list(ranked)
        for at in reversed(ranked):
            if any(other != at and self._is_part_of(at, other) for other in kept):
                kept.remove(at)
        if len(kept) > 1:
            return self._undecided("moves", sorted(kept))
        parts = tuple(at for at in columns if at not in kept)
        return replace(self._layout(kept[0], self._start()), parts=parts)

    def _is_opening(self, column: int) -> bool:
        return bool(re.search("open|first|book|prefix", self.names[column], re.IGNORECASE))

    def _layout(self, moves: int | None, board: int | None) -> Layout:
        sides = [
            at
            for at, name in enumerate(self.names)
            if name and _SIDE.fullmatch(column_key(name)) and any(map(is_side, self._cells(at)))
        ]
        if board is not None and len({tuple(self._cells(at)) for at in sides}) > 1:
            names = " and ".join(repr(self.names[at]) for at in sides)
            return self._refused(f"the columns {names} may each be the side to move; rename one")
        side = sides[0] if sides and board is not None else None
        return Layout(self.delimiter, self.header, self.names, moves, board, side)

    def _undecided(self, what: str, columns: list[int]) -> Layout:
        names = " and ".join(repr(self.names[at]) for at in columns)
        return self._refused(f"the columns {names} each hold {what}; {ASK_FOR_COLUMN}")

    def _refused(self, problem: str) -> Layout:
        return Layout(self.delimiter, self.header, self.names, problem=problem)
