"""A failing input as the student sees it, and the layout of such feedback in a terminal."""

import itertools
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from othello import Position
from othello._support.text import clipped, counted, printable
from othello.teaching._diagnosis.compare import Attempt, first_difference, spelled_out
from othello.teaching._problem.games import input_of

_SHOWN_LINES = 30
_SHOWN_INPUT_LINES = 45


@dataclass(frozen=True)
class Failure:
    """A small input that the program fails on. `command` is the first that it answered wrongly.

    `position` is the position before that command. After a crash or a limit, `command` is `None`.
    `line` is the first line of `expected` that differs, counted from 1. `actual` is cut 4,096
    characters past the length of `expected`, and `stderr` to its first and last 2,000 bytes.
    Shrinking can turn a crash into a wrong answer, or the reverse, if one game alone fails so.
    """

    input: str
    expected: str
    actual: str
    hint: str
    stderr: str
    position: Position
    command: str | None
    line: int

    def comparison(self) -> str:
        """Return the expected and the actual output side by side, around the first difference."""
        first = 0 if self.line < _SHOWN_LINES - 10 else self.line - 10
        columns = (
            visible_lines(text, first, _SHOWN_LINES) for text in (self.expected, self.actual)
        )
        return "\n".join(side_by_side(*columns))

    def short_input(self) -> str:
        """Return the input, without its middle if it is long."""
        lines = self.input.splitlines()
        if len(lines) > _SHOWN_INPUT_LINES:
            lines[12:-12] = [f"... {counted(len(lines) - 24, 'more line')} ..."]
        return "\n".join(lines)

    def __str__(self) -> str:
        board = self.position.render("pretty", numbered=True, outcome=False)
        given, *printed = sections_of(self)
        sections = [given, (f"{board_title(self)} (* is a legal move)", board), *printed]
        return f"{titled(sections)}\n\n{hint_paragraph(self.hint)}"


def sections_of(failure: Failure) -> list[tuple[str, str]]:
    return [
        ("Input", failure.short_input()),
        ("Output (· is a space, ¶ a blank line, ! a difference)", failure.comparison()),
        ("Error output", printable(failure.stderr.expandtabs()).rstrip()),
    ]


def board_title(failure: Failure) -> str:
    return f"The board at the command {failure.command}" if failure.command else "The board"


def failure_of(failed: Attempt, hint: str) -> Failure:
    text = input_of(failed.games)
    ran_to_end = failed.verdict in ("wrong_answer", "presentation_error")
    difference = first_difference(failed.games, failed.actual) if ran_to_end else None
    return Failure(
        input=str(text),
        expected=text.answer,
        actual=clipped(spelled_out(failed.actual), len(text.answer) + 4096),
        hint=hint,
        stderr=failed.stderr,
        position=difference.position if difference else failed.games[-1].start,
        command=difference.command if difference else None,
        line=difference.line + 1 if difference else 1,
    )


def side_by_side(expected: Sequence[str], actual: Sequence[str]) -> list[str]:
    """Lay out two columns under headings, with `!` between lines that differ. Long lines wrap."""
    width = min(36, max([len("expected"), *map(len, expected)]))
    table = [f"{'expected':{width}}   actual"]
    for left, right in itertools.zip_longest(expected, actual, fillvalue=""):
        for at in range(0, max(len(left), len(right), 1), 36):
            parts = left[at : at + 36], right[at : at + 36]
            mark = " " if parts[0] == parts[1] else "!"
            table.append(f"{parts[0]:{width}} {mark} {parts[1]}".rstrip())
    return table


def visible_lines(text: str, first: int, most: int) -> list[str]:
    """Return up to `most` lines from `first` on, with · for a space and ¶ for a blank line."""
    lines = text.removesuffix("\n").split("\n", first + most)[first:] if text else []
    shown = [printable(clipped(line, 216)).replace(" ", "·") or "¶" for line in lines[:most]]
    return [*shown, "..."] if len(lines) > most else shown


def titled(sections: list[tuple[str, str]]) -> str:
    return "\n\n".join(
        f"{title}:\n{textwrap.indent(body, '  ')}" for title, body in sections if body
    )


def hint_paragraph(hint: str) -> str:
    return textwrap.fill(f"Hint: {hint}", 80, break_on_hyphens=False)
