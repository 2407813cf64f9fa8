"""Renders all HTML, and a tournament's reports, from templates. Jinja2 is loaded on first use.

An HTML template escapes each value and makes unprintable characters visible. Only our own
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
    """List each kind of mistake with the students who made it, the commonest kind first."""
    makers = defaultdict(list)
    for student, own in mistakes.items():
        for mistake in dict.fromkeys(filter(None, own)):
            makers[mistake].append(student)
    return sorted(makers.items(), key=lambda item: -len(item[1]))


def _platform_columns(reports: Collection[object]) -> list[str]:
    """Name the optional columns of a table of marks that are filled in for at least one student."""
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
