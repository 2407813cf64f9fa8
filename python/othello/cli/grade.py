"""Mark solutions to UVa 220, in any language, and show what went wrong.

  othello grade -- ./a.out
  othello grade --submission solution.cpp
  othello grade --class submissions.zip
  othello grade --class submissions --build 'g++ -o {scratch}/a {}' -- {scratch}/a

With no command, C, C++, Java, Python and Rust are recognised, built and run.
No shell is used, but without --isolate a program can do whatever you can.
"""

import json
import os
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from typing import Any

from othello import OthelloError
from othello._support.arguments import MOST_JOBS, VISIBILITIES
from othello._support.processes.limits import RUN_LIMITS
from othello._support.text import counted, printable
from othello.cli._files import say_what_was_written, show
from othello.cli._options import add_class_options, add_language_options, given, whole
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
    add("--seed", type=int, metavar="N", help="chooses the tests (default: 0)")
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
        "{scratch} a temporary folder of its own.",
    ).add_argument
    add_class_options(add)
    add("--build", metavar="COMMAND", help="run this once for each submission first")
    add("-o", "--output", metavar="FOLDER", help="a new folder for the results (default: marks)")
    add("--resume", action="store_true", help="mark only what that folder lacks, or has changed")
    add("-j", "--jobs", type=whole(1, MOST_JOBS), metavar="N", help="at once (default: one a core)")


def run(arguments: Namespace) -> int:
    _check_flags(arguments)
    options = given(arguments, _SHARED) | {"groups": arguments.group}
    recognition = {
        "languages": arguments.languages,
        "allow_othello": arguments.allow_othello,
        "isolate": arguments.isolate,
    }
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
    if arguments.command and arguments.isolate:
        refuse("--isolate is for recognised programs; an assignment's file can give your commands")
    if arguments.folder is not None:
        if arguments.gradescope is not None:
            refuse("--gradescope is for one program, not for --class")
        return
    if not arguments.command and arguments.submission is None:
        refuse("give a COMMAND after --, or --submission PATH, or --class PATH")
    for name in ("build", "output", "jobs", "resume", "layout", "gradebook", "column"):
        if getattr(arguments, name):
            refuse(f"--{name} goes with --class")


def _run_class(arguments: Namespace, options: dict[str, Any]) -> int:
    output = arguments.output or "marks"
    try:
        reports = grade_class(
            arguments.folder,
            arguments.command or None,
            output=output,
            resume=arguments.resume,
            build=arguments.build,
            jobs=arguments.jobs,
            layout=arguments.layout,
            gradebook=arguments.gradebook,
            column=arguments.column,
            progress=sys.stderr.isatty(),
            **options,
        )
    except KeyboardInterrupt:
        kept = "nobody was marked"
        if os.path.exists(os.path.join(output, "marks.csv")):
            kept = f"the marks so far are in {output}; --resume goes on"
        print(printable(f"othello grade: interrupted; {kept}"), file=sys.stderr)
        raise
    if arguments.json:
        show(json.dumps({name: report.to_dict() for name, report in reports.items()}, indent=2))
    else:
        width = max(len(printable(name)) for name in reports)
        for name, report in reports.items():
            score = f"{report.score:g}" if report.is_marked else ""
            reason = (report.error or "").partition("\n")[0]
            verdict = report.verdict.replace("_", " ") + (f": {reason}" if reason else "")
            show(f"{printable(name):{width}}  {score:>6}  {printable(verdict)}")
    say_what_was_written(output, "marks.csv", "index.html", "reports/")
    _check_that_all_were_marked(reports)
    _warn_if_all_crashed(reports)
    return 0


def _check_that_all_were_marked(reports: dict[str, Report]) -> None:
    if unmarked := [report for report in reports.values() if not report.is_marked]:
        left = counted(len(unmarked), "submission")
        raise OthelloError(
            f"{left} could not be marked. Mend this, and add --resume: {unmarked[0].error}"
        )
    if all(report.error for report in reports.values()):
        raise OthelloError(f"no submission ran. The first: {next(iter(reports.values())).error}")


def _warn_if_all_crashed(reports: dict[str, Report]) -> None:
    """That is more often a fault in the command than in every submission."""
    if all(report.verdict == "runtime_error" and not report.score for report in reports.values()):
        name, first = next(iter(reports.items()))
        errors = first.failure.stderr.rstrip().expandtabs() if first.failure else ""
        details = f" {name} printed:\n{textwrap.indent(errors, '  ')}" if errors else ""
        print(printable(f"Every submission crashed; check the command.{details}"), file=sys.stderr)
