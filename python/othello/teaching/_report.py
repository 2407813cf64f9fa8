"""What grading found, as objects, text and JSON."""

import textwrap
from dataclasses import asdict, dataclass
from typing import Any

from othello import Position
from othello._printable import printable
from othello.teaching._attempt import Attempt
from othello.teaching._compare import first_difference
from othello.teaching._games import input_of
from othello.teaching._text import clipped, counted, side_by_side, visible_lines

CREDIT = {"accepted": 1.0, "presentation_error": 0.5}
_SHOWN_LINES = 30
_SHOWN_INPUT_LINES = 45


@dataclass(frozen=True)
class GroupResult:
    name: str
    verdict: str
    score: float
    max_score: float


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


def titled(sections: list[tuple[str, str]]) -> str:
    return "\n\n".join(
        f"{title}:\n{textwrap.indent(body, '  ')}" for title, body in sections if body
    )


def hint_paragraph(hint: str) -> str:
    return textwrap.fill(f"Hint: {hint}", 80, break_on_hyphens=False)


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


@dataclass(frozen=True, repr=False)
class Report:
    """The marks of one program. It is true if the program is accepted.

    `error` says why a submission has the verdict `not_run`.
    """

    verdict: str
    groups: tuple[GroupResult, ...]
    seed: int
    failure: Failure | None = None
    error: str | None = None

    @property
    def score(self) -> float:
        return round(sum(group.score for group in self.groups), 2)

    @property
    def max_score(self) -> float:
        return round(sum(group.max_score for group in self.groups), 2)

    @property
    def hint(self) -> str | None:
        return self.failure.hint if self.failure else self.error

    def __bool__(self) -> bool:
        return self.verdict == "accepted"

    def __repr__(self) -> str:
        return f"<Report: {self._summary()}>"

    def _summary(self) -> str:
        return f"{self.verdict.replace('_', ' ')}, score {self.score:g} of {self.max_score:g}"

    def _details(self) -> str:
        return str(self.failure) if self.failure else printable((self.error or "").expandtabs())

    def __str__(self) -> str:
        rows = [f"{group.name:12}{group.verdict.replace('_', ' ')}" for group in self.groups]
        parts = ["\n".join(rows), self._details(), f"Result: {self._summary()}"]
        return "\n\n".join(filter(None, parts))

    def to_dict(self) -> dict[str, Any]:
        """The object that `othello grade --json` prints."""
        fields = {
            "verdict": self.verdict,
            "score": self.score,
            "max_score": self.max_score,
            "seed": self.seed,
            "groups": [asdict(group) for group in self.groups],
        }
        if self.failure:
            names = ["input", "expected", "actual", "hint", "stderr", "command"]
            fields |= {name: getattr(self.failure, name) for name in names}
        elif self.error:
            fields["hint"] = self.error
        return fields

    def to_gradescope(self) -> dict[str, Any]:
        """The contents of Gradescope's results.json, with a test for each group."""
        explained = min(self.groups, key=lambda group: CREDIT.get(group.verdict, 0))
        tests = []
        for group in self.groups:
            details = self._details() if group is explained else ""
            tests.append(
                {
                    "name": group.name,
                    "score": group.score,
                    "max_score": group.max_score,
                    "status": "passed" if group.verdict == "accepted" else "failed",
                    "output": f"{group.verdict.replace('_', ' ')}\n\n{details}".strip(),
                    "visibility": "visible",
                }
            )
        return {"score": self.score, "tests": tests}
