"""Mark a solution to UVa 220, in any language, and show what went wrong.

  othello grade -- ./a.out
  othello grade --class submissions -- python3 {}
  othello grade --class submissions --build 'g++ -o {scratch}/a {}' -- {scratch}/a

No shell is used, but this is no sandbox: a program can do whatever you can.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from othello import OthelloError
from othello._support.arguments import MOST_JOBS
from othello._support.processes.limits import Limits
from othello._support.text import printable
from othello.cli._files import show
from othello.cli._options import whole
from othello.teaching import GROUPS, Report, grade, grade_class


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTIONS] -- COMMAND..."
    add = parser.add_argument
    add("command", nargs="+", metavar="COMMAND", help="the program and its arguments")
    add("--json", action="store_true", help="print the result as one JSON object")
    add("--gradescope", metavar="FILE", help="also write Gradescope's results.json there")
    add("--seed", type=int, default=0, metavar="N", help="chooses the tests (default: 0)")
    add("--points", type=float, default=100, metavar="N", help="the full score (default: 100)")
    add("--group", action="append", metavar="NAME", help=f"repeatable: {', '.join(GROUPS)}")

    add = parser.add_argument_group("limits on each run").add_argument
    for name, unit in [("time", "SECONDS"), ("memory", "MIB"), ("output", "MIB")]:
        default = getattr(Limits, name)
        add(
            f"--{name}-limit",
            type=float,
            default=default,
            metavar=unit,
            help="(default: %(default)s)",
        )

    add = parser.add_argument_group(
        "a whole class",
        "In the commands, {} is a submission's path, {name} its name and\n"
        "{scratch} a temporary folder of its own.",
    ).add_argument
    add("--class", dest="folder", metavar="FOLDER", help="mark each file or folder in FOLDER")
    add("--build", metavar="COMMAND", help="run this once for each submission first")
    add("-o", "--output", metavar="FOLDER", help="a new folder for the results (default: marks)")
    add("-j", "--jobs", type=whole(1, MOST_JOBS), metavar="N", help="at once (default: one a core)")


def run(arguments: Namespace) -> int:
    _check_flags(arguments)
    options = {
        name: getattr(arguments, name)
        for name in ("seed", "points", "time_limit", "memory_limit", "output_limit")
    } | {"groups": arguments.group}
    if arguments.folder is not None:
        return _run_class(arguments, options)
    report = grade(arguments.command, gradescope=arguments.gradescope, **options)
    show(json.dumps(report.to_dict(), indent=2) if arguments.json else report)
    return 0 if report else 1


def _check_flags(arguments: Namespace) -> None:
    if arguments.folder is None:
        for name in ("build", "output", "jobs"):
            if getattr(arguments, name) is not None:
                arguments.parser.error(f"--{name} goes with --class")
    elif arguments.gradescope is not None:
        arguments.parser.error("--gradescope is for one program, not for --class")


def _run_class(arguments: Namespace, options: dict[str, Any]) -> int:
    output = arguments.output or "marks"
    try:
        reports = grade_class(
            arguments.folder,
            arguments.command,
            output=output,
            build=arguments.build,
            jobs=arguments.jobs,
            progress=sys.stderr.isatty(),
            **options,
        )
    except KeyboardInterrupt:
        print("othello grade: interrupted; no marks were written", file=sys.stderr)
        raise
    if arguments.json:
        print(json.dumps({name: report.to_dict() for name, report in reports.items()}, indent=2))
    else:
        width = max(len(printable(name)) for name in reports)
        for name, report in reports.items():
            verdict = report.verdict.replace("_", " ")
            print(f"{printable(name):{width}}  {report.score:6g}  {verdict}")
    sys.stdout.flush()
    print(f"Wrote marks.csv and reports/ in {output}", file=sys.stderr)
    if all(report.error for report in reports.values()):
        first = next(iter(reports.values()))
        raise OthelloError(f"no submission ran. The first: {printable(first.error or '')}")
    _warn_if_all_crashed(reports)
    return 0


def _warn_if_all_crashed(reports: dict[str, Report]) -> None:
    """That is more often a fault in the command than in every submission."""
    if all(report.verdict == "runtime_error" and not report.score for report in reports.values()):
        name, first = next(iter(reports.items()))
        errors = first.failure.stderr.rstrip() if first.failure else ""
        details = f" {name} printed:\n{errors.expandtabs()}" if errors else ""
        print(printable(f"Every submission crashed; check the command.{details}"), file=sys.stderr)
