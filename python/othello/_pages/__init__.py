"""All HTML, and a tournament's reports, from the templates here. Jinja2 is loaded on first use.

An HTML template escapes each value, and shows what a terminal would hide in it. Only our own
pictures are marked `safe`.
"""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from othello._support.text import counted, printable

if TYPE_CHECKING:
    import jinja2


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def makers_of(mistakes: Mapping[str, Iterable[str | None]]) -> list[tuple[str, list[str]]]:
    """From each student's kinds of mistake to each kind's students, the commonest kind first."""
    makers = defaultdict(list)
    for student, own in mistakes.items():
        for mistake in dict.fromkeys(filter(None, own)):
            makers[mistake].append(student)
    return sorted(makers.items(), key=lambda item: -len(item[1]))


def _platform_columns(reports: Collection[object]) -> list[str]:
    """What a table of marks tells besides. A column that is empty for everybody is left out."""
    names = ["id", "language", "late"]
    return [name for name in names if any(getattr(report, name) for report in reports)]


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__),
        autoescape=jinja2.select_autoescape(disabled_extensions=["tex", "txt"], default=True),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value.expandtabs()) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted, printable=printable, platform_columns=_platform_columns
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
