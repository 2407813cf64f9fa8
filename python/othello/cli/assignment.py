"""Set, hand out and mark an assignment, all from one file.

othello assignment new course --task agent
othello assignment handout course/assignment.toml -o handout
othello assignment try course/assignment.toml course/starter
othello assignment mark course/assignment.toml submissions.zip -o marks
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from othello._support.arguments import MOST_JOBS
from othello.cli._files import say_what_was_written, show
from othello.cli._marks import check_marks, marks_table, telling_of_interruption
from othello.cli._options import (
    DOWNLOAD_OPTIONS,
    add_download_options,
    add_isolation_option,
    given,
    whole,
)
from othello.teaching import Assignment


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, act: Callable[[Namespace], int], summary: str) -> Callable[..., object]:
        own = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        own.set_defaults(act=act, parser=own)
        if name not in ("new", "schema"):
            own.add_argument("file", metavar="FILE", help="the assignment.toml")
        return own.add_argument

    add = action("new", _new, "write a working assignment, to change into your own")
    add("folder", metavar="FOLDER", help="a new or empty folder")
    add("--task", default="agent", help="agent (the default), judge or functions")

    add = action("handout", _handout, "write what students get")
    add("-o", "--output", metavar="FOLDER", default="handout", help="(default: handout)")

    add = action("try", _try, "mark one student's work, as the teacher will")
    add("submission", metavar="SUBMISSION", help="a file, a folder or a zip")
    _add_marking_options(add)

    add = action("mark", _mark, "mark a class")
    add("download", metavar="DOWNLOAD", help="a folder, or a learning platform's zip")
    add("-o", "--output", metavar="FOLDER", default="marks", help="a new folder (default: marks)")
    add("--resume", action="store_true", help="run only what that folder lacks, or has changed")
    add_download_options(add)
    _add_marking_options(add)

    action("schema", _schema, "print the file's JSON Schema, for an editor")


def _add_marking_options(add: Callable[..., object]) -> None:
    add("--json", action="store_true", help="print the result as one JSON object")
    add("-j", "--jobs", type=whole(1, MOST_JOBS), metavar="N", help="at once (default: one a core)")
    add_isolation_option(add)


def run(arguments: Namespace) -> int:
    code: int = arguments.act(arguments)
    return code


def _new(arguments: Namespace) -> int:
    Assignment.new(arguments.folder, arguments.task)
    say_what_was_written(arguments.folder, "assignment.toml", "starter/")
    return 0


def _handout(arguments: Namespace) -> int:
    folder = Assignment.load(arguments.file).handout(arguments.output)
    names = sorted(entry.name + "/" * entry.is_dir() for entry in folder.iterdir())
    say_what_was_written(arguments.output, *names)
    return 0


def _try(arguments: Namespace) -> int:
    options = given(arguments, ["jobs", "isolate"])
    report = Assignment.load(arguments.file).mark_one(arguments.submission, **options)
    show(json.dumps(report.to_dict(), indent=2) if arguments.json else report)
    return 0 if report else 1


def _mark(arguments: Namespace) -> int:
    assignment, output = Assignment.load(arguments.file), arguments.output
    options = given(arguments, ["resume", *DOWNLOAD_OPTIONS, "jobs", "isolate"])
    with telling_of_interruption(output):
        reports = assignment.mark(arguments.download, output, **options)
    if arguments.json:
        show(json.dumps({name: report.to_dict() for name, report in reports.items()}, indent=2))
    else:
        show(marks_table(reports))
    say_what_was_written(output, "marks.csv", "index.html", "reports/")
    check_marks(reports)
    return 0


def _schema(_arguments: Namespace) -> int:
    show(json.dumps(Assignment.schema(), indent=2))
    return 0
