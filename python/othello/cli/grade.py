"""Mark solutions to UVa 220, in any language, and show what went wrong.

  othello grade -- ./a.out
  othello grade --submission solution.cpp
  othello grade --class submissions.zip
  othello grade --class submissions --build 'g++ -o {scratch}/a {}' -- {scratch}/a

With no command, C, C++, Java, Python and Rust are recognised, built and run.
Submissions are isolated. A command by itself is not, so give only your own.
"""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from othello._sandbox.limits import RUN_LIMITS
from othello._support.arguments import MOST_JOBS, VISIBILITIES
from othello.cli._files import say_what_was_written, show
from othello.cli._marks import raise_if_failed, summary_lines, telling_of_interruption
from othello.cli._options import (
    DOWNLOAD_OPTIONS,
    add_class_options,
    add_language_options,
    given,
    whole,
)
from othello.teaching import GROUPS, Report, grade, grade_class, grade_submission

_SHARED = ("seed", "points", "time_limit", "memory_limit", "output_limit")


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTIONS] (--submission PATH | --class PATH | -- COMMAND...)"
    add = parser.add_argument
    add("command", nargs="*", metavar="COMMAND", help="the program and its arguments")
    add("--submission", metavar="PATH", help="find the program in this file, folder or zip")
    add("--json", action="store_true", help="print the result as one JSON object")
    add("--gradescope", metavar="FILE", help="also write Gradescope's results.json there")
    add("--visibility", choices=VISIBILITIES, default="visible", help="of Gradescope's results")
    add(
        "--seed", type=int, metavar="N", help="chooses the tests (default: secret; 0 for a command)"
    )
    add("--points", type=float, metavar="N", help="the full score (default: 100)")
    add("--group", action="append", metavar="NAME", help=f"repeatable: {', '.join(GROUPS)}")
    add_language_options(parser)

    add = parser.add_argument_group("limits on each run").add_argument
    for name, unit in [("time", "SECONDS"), ("memory", "MIB"), ("output", "MIB")]:
        usual = getattr(RUN_LIMITS, name)
        add(f"--{name}-limit", type=float, metavar=unit, help=f"(default: {usual})")

    add = parser.add_argument_group(
        "a whole class",
        "In commands of your own, {} is a submission's path, {name} its name and\n"
        "{scratch} a folder to build in. They run in a copy of the student's folder.",
    ).add_argument
    add_class_options(add)
    add("--build", metavar="COMMAND", help="run this once for each submission first")
    add("-o", "--output", metavar="FOLDER", help="a new folder for the results (default: marks)")
    add("--resume", action="store_true", help="mark only what that folder lacks, or has changed")
    add("-j", "--jobs", type=whole(1, MOST_JOBS), metavar="N", help="at once (default: one a core)")


def run(arguments: Namespace) -> int:
    _check_flags(arguments)
    options = given(arguments, _SHARED) | {"groups": arguments.group}
    recognition = given(arguments, ["languages", "allow_othello", "isolate"])
    if arguments.folder is not None:
        return _run_class(arguments, options | recognition)
    options |= {"gradescope": arguments.gradescope, "visibility": arguments.visibility}
    if arguments.submission is None:
        report = grade(arguments.command, **options)
    else:
        report = grade_submission(arguments.submission, **options, **recognition)
    show(json.dumps(report.to_dict(), indent=2) if arguments.json else report)
    return 0 if report else 1


def _check_flags(arguments: Namespace) -> None:
    refuse = arguments.parser.error
    if arguments.submission is not None and (arguments.command or arguments.folder is not None):
        refuse("--submission goes with neither a command nor --class")
    if arguments.command and arguments.languages:
        refuse("--languages is for recognised programs, not for a command of your own")
    if arguments.command and arguments.isolate and arguments.folder is None:
        refuse("a command by itself cannot be isolated; give the work as --submission")
    if arguments.folder is not None:
        if arguments.gradescope is not None:
            refuse("--gradescope is for one program, not for --class")
        return
    if not arguments.command and arguments.submission is None:
        refuse("give a COMMAND after --, or --submission PATH, or --class PATH")
    for name in ("build", "output", "jobs", "resume", *DOWNLOAD_OPTIONS):
        if getattr(arguments, name):
            refuse(f"--{name} goes with --class")


def _run_class(arguments: Namespace, options: dict[str, Any]) -> int:
    output = arguments.output or "marks"
    options |= given(arguments, ["resume", "build", "jobs", *DOWNLOAD_OPTIONS])
    with telling_of_interruption(output):
        command = arguments.command or None
        reports = grade_class(arguments.folder, command, output=output, progress=None, **options)
    if arguments.json:
        show(json.dumps({name: report.to_dict() for name, report in reports.items()}, indent=2))
    else:
        show(summary_lines({name: _line(report) for name, report in reports.items()}))
    say_what_was_written(output, "marks.csv", "index.html", "reports/")
    errors = [report.error for report in reports.values()]
    unmarked = {name: str(report.error) for name, report in reports.items() if not report.is_marked}
    raise_if_failed(unmarked, errors[0] if all(errors) else None)
    return 0


def _line(report: Report) -> tuple[float | None, str]:
    reason = (report.error or "").partition("\n")[0]
    verdict = report.verdict.replace("_", " ") + (f": {reason}" if reason else "")
    return report.score if report.is_marked else None, verdict
