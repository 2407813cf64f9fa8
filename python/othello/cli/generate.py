"""Make a valid input for UVa 220 from random games and constructed extremes.

One seed always gives the same input. For the grader's whole suite, use `othello export`.
"""

import sys
from argparse import ArgumentParser, Namespace

from othello._support.files import write_new_files
from othello._support.text import printable
from othello.cli._files import binary_output
from othello.teaching import GROUPS, generate


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--games", type=int, default=100, metavar="N", help="up to 100,000 (default: 100)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    parser.add_argument("--group", metavar="NAME", help=f"only one of: {', '.join(GROUPS)}")
    parser.add_argument(
        "-o",
        "--output",
        metavar="NAME",
        help="write NAME.in and its answer NAME.out, both new (default: print the input)",
    )


def run(arguments: Namespace) -> int:
    text = generate(arguments.games, seed=arguments.seed, group=arguments.group)
    if arguments.output is None:
        binary_output().write(text.encode())
    else:
        name = arguments.output.removesuffix(".in")
        write_new_files({f"{name}.in": text, f"{name}.out": text.answer})
        print(f"Wrote {printable(name)}.in and {printable(name)}.out", file=sys.stderr)
    return 0
