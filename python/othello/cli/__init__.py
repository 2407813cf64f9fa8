"""The `othello` command: it finds the subcommand, and turns mistakes into exit codes.

A subcommand is the module of its name here, with `configure(parser)` and `run(arguments)`. Its
docstring is its help. `run` returns the exit code; it reports bad input by raising `OthelloError`
or `OSError`, and a wrong call with `ArgumentError` or `arguments.parser.error`.
An optional `prepare(words)` rewrites the command line before it is parsed.
"""

import sys

from othello import OthelloError
from othello._support.text import printable
from othello.cli._files import drop_output

COMMANDS = {
    "play": "play a game in the terminal",
    "analyse": "score every move of a position, with the expected play",
    "solve": "find the exact score of a position",
    "review": "judge every move of a game",
    "drill": "practise puzzles, such as your own mistakes",
    "explore": "show what is played in a position, in a collection of games",
    "convert": "turn game records into another format",
    "tournament": "run a round robin between players",
    "engine": "be an engine for a GUI, in GTP or NBoard's protocol",
    "judge": "answer the contest problem UVa 220",
    "lessons": "write the lessons, as Jupyter notebooks",
    "assignment": "set, hand out and mark an assignment, from one file",
    "grade": "mark a program, or a class's programs, and show what went wrong",
    "generate": "make seeded test input, with answers",
    "validate": "check that an input keeps the strict layout of UVa 220",
    "export": "write the tests as an ICPC problem package or as plain files",
}

INTERRUPTED = 130
_NOT_FOUND_ON_WINDOWS = (2, 3, 123)  # No file, no folder, and a name that none can have.


def main(argv: list[str] | None = None) -> int:
    """Run a command line, and return its exit code."""
    words = sys.argv[1:] if argv is None else argv
    _prepare_streams()
    # A reader that has seen enough is no failure. Commands that check something use `show`.
    code = 0
    try:
        code = _run(words)
        if sys.stdout is not None:
            sys.stdout.flush()
    except BrokenPipeError:
        drop_output()
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OthelloError, OSError) as error:
        _report(words[0], error)
        return 1
    return code


def _prepare_streams() -> None:
    """Pipes and files get UTF-8 and line feeds on every platform."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _run(words: list[str]) -> int:
    # Loading argparse takes as long as judging thousands of games.
    if words[:1] == ["judge"] and len(words) <= 2 and not words[-1].startswith("-"):
        from othello.cli.judge import judge_file

        return judge_file(words[1] if words[1:] else "-")

    from othello.cli._parser import run

    return run(words, COMMANDS)


def _report(command: str, error: Exception) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        reason = error.strerror
        if sys.platform == "win32" and error.winerror in _NOT_FOUND_ON_WINDOWS:
            reason = "No such file or directory"  # As `open` says there too.
        message = f"{error.filename}: {reason}" if error.filename else reason
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        drop_output()
    print(f"othello {command}: {printable(message)}", file=sys.stderr)
