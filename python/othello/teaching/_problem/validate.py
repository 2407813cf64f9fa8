"""Checks an input against the strict layout and the promises of UVa 220."""

import contextlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

from othello import IllegalMoveError, OthelloError, othello
from othello._base.basics import COLOUR_NAMES, after_any_pass
from othello._base.decoding import decoded
from othello._support.text import counted, quoted
from othello.teaching._problem.games import ROW, listing, played_square

MOST_BYTES = 32 * 2**20
MOST_PROBLEMS = 1000

_COMMAND = re.compile("L|Q|M[1-8][1-8]")
_LINE_ENDS = {
    "\r\n": "the line ends with CRLF, as on Windows; save the file with LF line ends",
    "\r": "the line ends with CR; save the file with LF line ends",
    "": "the last line has no line feed after it",
}


class Problem(NamedTuple):
    """One fault in an input: its `line`, counted from 1, and a `message` that describes it."""

    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@dataclass(frozen=True)
class Validation:
    """The result of `validate`, true if `valid`. If `truncated`, it stopped at 1,000 problems."""

    problems: tuple[Problem, ...]
    games: int
    truncated: bool = False

    @property
    def valid(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if self.valid:
            return f"valid: {counted(self.games, 'game')}"
        rest = [f"stopped after {MOST_PROBLEMS:,} problems"] if self.truncated else []
        return "\n".join([*map(str, self.problems), *rest])


def validate(text: str | bytes | IO[bytes]) -> Validation:
    """Check that an input has the strict layout and only legal moves, and list any problems.

    `text` is a string, bytes or an open binary file.

    >>> print(validate("1 \\n" + othello().render() + "\\nB\\nM11\\nQ\\n"))
    line 1: white space at the end of the line
    line 11: M11 is illegal: Black's legal moves are (3,4) (4,3) (5,6) (6,5)
    """
    if hasattr(text, "read"):
        text = text.read(MOST_BYTES + 1)
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"validate takes an input's text or bytes, not {type(text).__name__}")
    if len(text) > MOST_BYTES:
        raise OthelloError(f"the input is larger than the limit of {MOST_BYTES >> 20} MiB")
    reader = _Reader()
    with contextlib.suppress(_TooManyProblems):
        reader.read(text)
    problems = tuple(sorted(reader.problems, key=lambda problem: problem.line))
    return Validation(problems, reader.games, len(problems) == MOST_PROBLEMS)


class _TooManyProblems(Exception):
    pass


class _Reader:
    """Reads an input, and continues after each problem so that one does not hide the next."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.games = 0
        self._lines: Iterator[str] = iter(())
        self._number = 0
        self._line = ""  # without white space around it, and empty only at the end of the input

    def read(self, data: str | bytes | bytearray) -> None:
        self._lines = io.StringIO(self._decoded(data), newline="")
        self._advance()
        count_line, count = self._number, self._count()
        while self._line:
            if count is not None and self.games >= count and not ROW.fullmatch(self._line):
                self._skip(f"{quoted(self._line)} comes after the last game")
            else:
                self._game()
        if count is not None and count != self.games:
            found = counted(self.games, "game")
            self._report(f"the count is {count}, but the input has {found}", count_line)

    def _report(self, message: str, line: int | None = None) -> None:
        self.problems.append(Problem(line or self._number, message))
        if len(self.problems) == MOST_PROBLEMS:
            raise _TooManyProblems

    def _skip(self, message: str) -> None:
        self._report(message)
        self._advance()

    def _decoded(self, data: str | bytes | bytearray) -> str:
        encodings: list[str] = []
        if not isinstance(data, str):
            data = "".join(decoded([bytes(data)], on_found=encodings.append))
        for name in encodings:
            if name.startswith(("utf-16", "utf-32")):
                self._report(f"the text is {name.upper()}; save it as ASCII or UTF-8", 1)
        if data.startswith("\ufeff") or "utf-8-sig" in encodings:
            self._report("a byte order mark (BOM) starts the text; save it without one", 1)
        return data.removeprefix("\ufeff")

    def _advance(self) -> None:
        for raw in self._lines:
            self._number += 1
            body = raw.rstrip("\r\n")
            self._line = body.strip()
            if not self._line:
                self._report("a blank line; the input has none")
                continue
            if (ending := raw[len(body) :]) != "\n":
                self._report(_LINE_ENDS[ending])
            if body[0].isspace():
                self._report("white space at the start of the line")
            if body[-1].isspace():
                self._report("white space at the end of the line")
            return
        self._number += 1
        self._line = ""

    def _expected(self, what: str) -> str:
        found = quoted(self._line) if self._line else "the end of the input"
        return f"expected {what}, found {found}"

    def _count(self) -> int | None:
        if not re.fullmatch("0|[1-9][0-9]{0,8}", self._line):
            self._report(self._expected("the number of games, in up to 9 plain digits"))
            while self._line and not ROW.fullmatch(self._line):
                self._advance()
            return None
        count = int(self._line)
        self._advance()
        return count

    def _game(self) -> None:
        self.games += 1
        rows = self._rows()
        if not self._line and len(rows) < 8:
            return
        turn = self._line
        if turn in COLOUR_NAMES:
            self._advance()
        else:
            self._report(self._expected("the side to move, B or W"))
            if not self._line:
                return
            if not _COMMAND.fullmatch(turn):
                self._advance()
        readable = len(rows) == 8 and all(map(ROW.fullmatch, rows)) and turn in COLOUR_NAMES
        self._commands(othello(rows, turn) if readable else None)

    def _rows(self) -> list[str]:
        rows: list[str] = []
        while self._line and self._line.upper() not in COLOUR_NAMES:
            is_row = ROW.fullmatch(self._line)
            if _COMMAND.fullmatch(self._line) or (len(rows) >= 8 and not is_row):
                break
            rows.append(self._line)
            if not is_row:
                self._report(self._expected("a row of 8 characters from - B W"))
            elif len(rows) > 8:
                self._report(f"row {len(rows)} of a board, which has 8")
            self._advance()
        if len(rows) < 8:
            self._report(self._expected(f"row {len(rows) + 1} of the board"))
        return rows

    def _commands(self, game: othello | None) -> None:
        """Check a game's commands, or only their layout once the position is unknown (`None`)."""
        while self._line != "Q":
            command = self._line
            if not command or ROW.fullmatch(command):
                self._report(self._expected(f"Q to end game {self.games}"))
                return
            if not _COMMAND.fullmatch(command):
                self._report(self._expected("L, Q, or M with a row and a column from 1 to 8"))
                if command == "q":
                    break
                if command[0] in "Mm":
                    game = None
            elif command != "L" and game is not None:
                self._play(game, command)
            self._advance()
        self._advance()

    def _play(self, game: othello, command: str) -> None:
        try:
            game.play(played_square(command))
        except IllegalMoveError:
            mover = after_any_pass(game.position)
            moves = f"{COLOUR_NAMES[mover.turn]}'s legal moves are {listing(mover.legal_moves())}"
            self._report(f"{command} is illegal: {'the game is over' if game.is_over else moves}")
