"""A failing input, as the student sees it."""

from dataclasses import dataclass

from othello import Position
from othello._support.text import clipped, counted, printable
from othello.teaching._diagnosis.attempt import Attempt
from othello.teaching._diagnosis.compare import first_difference
from othello.teaching._diagnosis.layout import hint_paragraph, side_by_side, titled, visible_lines
from othello.teaching._problem.games import input_of

_SHOWN_LINES = 30
_SHOWN_INPUT_LINES = 45


@dataclass(frozen=True)
class Failure:
    """A shrunk input that fails. `position` meets `command`, the first to be answered wrongly."""

    input: str
    expected: str
    actual: str
    hint: str
    stderr: str
    position: Position
    command: str | None
    line: int  # the first line of `expected` that is wrong, from 1

    def comparison(self) -> str:
        """Expected beside actual, around the first difference."""
        first = 0 if self.line < _SHOWN_LINES - 10 else self.line - 10
        columns = (
            visible_lines(text, first, _SHOWN_LINES) for text in (self.expected, self.actual)
        )
        return "\n".join(side_by_side(*columns))

    def short_input(self) -> str:
        lines = self.input.splitlines()
        if len(lines) > _SHOWN_INPUT_LINES:
            lines[12:-12] = [f"... {counted(len(lines) - 24, 'more line')} ..."]
        return "\n".join(lines)

    def __str__(self) -> str:
        board = self.position.render("pretty", numbered=True, outcome=False)
        place = f"The board at the command {self.command}" if self.command else "The board"
        sections = [
            ("Input", self.short_input()),
            (f"{place} (* is a legal move)", board),
            ("Output (· is a space, ¶ a blank line, ! a difference)", self.comparison()),
            ("Error output", printable(self.stderr.expandtabs()).rstrip()),
        ]
        return f"{titled(sections)}\n\n{hint_paragraph(self.hint)}"


def failure_of(failed: Attempt, hint: str) -> Failure:
    text = input_of(failed.games)
    ran_to_end = failed.verdict in ("wrong_answer", "presentation_error")
    difference = first_difference(failed.games, failed.actual) if ran_to_end else None
    return Failure(
        input=str(text),
        expected=text.answer,
        actual=clipped(failed.actual, len(text.answer) + 4096),
        hint=hint,
        stderr=failed.stderr,
        position=difference.position if difference else failed.games[-1].start,
        command=difference.command if difference else None,
        line=difference.line + 1 if difference else 1,
    )
