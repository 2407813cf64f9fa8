"""Judge every move of a game: who was ahead, and which moves were mistakes.

GAME is a transcript or files of games; - is standard input. It prints a table.
With -o it writes annotated PGN, or a web page that needs no other file. With
--all it sums up many games, and goes on past a broken one.

  othello review f5d6c3d3c4...
  othello review club.pgn --game 3 -o review.html
  othello review *.pgn --all --player Doe --puzzles mine.pgn
"""

import dataclasses
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from othello import OthelloError, records, square_name
from othello._support.files import check_writable, refuse_to_replace_input, write_text
from othello._support.text import counted, printable
from othello.cli import INTERRUPTED
from othello.cli._files import expanded, show
from othello.cli._options import add_variant_options, given, whole
from othello.cli._sources import add_reading, numbered_game, typed_games
from othello.review import Review, Season, review, review_many

_JUDGING = ("depth", "exact_empties", "from_ply")
_OWN_COMMENTS = r"\{([BW]\+)?[\d.]+(; mistake: [^}]*)?\}"


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="+", metavar="GAME")
    add("--game", type=whole(1, 10**9), metavar="N", help="which game, if there are several")
    add("--all", action="store_true", help="review them all, and sum up")
    add("--player", metavar="NAME", help="as --all, but only this player's games and moves")
    add_variant_options(add, ", for a transcript")
    add("--depth", type=whole(1), help="least moves to look ahead (default: 10)")
    add("--exact-empties", type=whole(0), metavar="N", help="solve from (default: 20)")
    add("--from-ply", type=whole(0), metavar="N", help="the first to judge (default: 1; XOT: 9)")
    add("-o", "--output", type=Path, metavar="FILE", help="a .html or .pgn file to write")
    add("--puzzles", type=Path, metavar="FILE", help="a .pgn or .obf file to add puzzles to")
    add("--json", action="store_true", help="print JSON instead of the table")
    add_reading(parser)


def run(arguments: Namespace) -> int:
    _check_flags(arguments)
    options, output = given(arguments, _JUDGING), arguments.output
    result: Review | Season
    if arguments.all or arguments.player is not None:
        games = typed_games(arguments.source, arguments, on_error="skip")
        games = _unless_others_are_lost(games, output)
        result = season = review_many(games, player=arguments.player, **options)
    else:
        [game] = _unless_others_are_lost([_game(arguments)], output)
        result = review(game, **options)
        season = Season((result,))
    if output is not None and season.reviews:
        is_pgn = output.suffix.lower() == ".pgn"
        write_text(output, "".join(map(Review.pgn, season.reviews)) if is_pgn else result.html())
        print(printable(f"Wrote {output}"), file=sys.stderr)
    if arguments.json:
        fields = _of_review(result) if isinstance(result, Review) else _of_season(result)
        show(json.dumps(fields))
    elif output is None:
        show(result)
    if arguments.puzzles is not None and not season.interrupted:
        _write_puzzles(season, arguments.puzzles)
    return INTERRUPTED if season.interrupted else 0


def _check_flags(arguments: Namespace) -> None:
    refuse, inputs = arguments.parser.error, expanded(arguments.source)
    if arguments.game and (arguments.all or arguments.player is not None):
        refuse("--game goes with neither --all nor --player")
    if (output := arguments.output) and output.suffix.lower() not in (".html", ".htm", ".pgn"):
        refuse(f"-o takes a name that ends in .html or .pgn, not {output.name!r}")
    if (puzzles := arguments.puzzles) and puzzles.suffix.lower() not in (".obf", ".pgn"):
        refuse(f"--puzzles takes a name that ends in .obf or .pgn, not {puzzles.name!r}")
    for file in filter(None, [output, puzzles]):
        refuse_to_replace_input(file, [*inputs, *records.files_in_folders(inputs)])
        if file.parent.exists():
            check_writable(file)
    is_page = output and output.suffix.lower() != ".pgn" and output.is_file()
    if is_page and (page := output.read_bytes()).strip() and b'id="replays"' not in page:
        raise OthelloError(f"{output} is not a review, and would be lost; give a new name")
    if puzzles:
        records.add_missing(puzzles, [])  # This raises now if it can take no puzzles.


def _unless_others_are_lost(
    games: Iterable[records.Record], output: Path | None
) -> Iterator[records.Record]:
    """Return the games, but raise if writing them would replace anything but their own review."""
    if output and output.suffix.lower() == ".pgn" and output.is_file():
        games = list(games)
        if records.would_lose(output, games, ignoring=_OWN_COMMENTS):
            raise OthelloError(f"{output} holds other games or notes to lose; give a new name")
    return iter(games)


def _game(arguments: Namespace) -> records.Record:
    games = typed_games(arguments.source, arguments)
    name = " ".join(arguments.source)
    game = numbered_game(games, arguments.game or 1, name)
    if arguments.game is None and next(games, None) is not None:
        raise OthelloError(f"{name} holds several games; choose one, as in --game 1, or add --all")
    if not game.history:
        raise OthelloError(f"{name} has no moves to review; for a position, use othello analyse")
    return game


def _write_puzzles(season: Season, file: Path) -> None:
    said = f"There is no puzzle, so {file} was not written"
    puzzles = season.puzzles()
    if puzzles:
        file.parent.mkdir(parents=True, exist_ok=True)
        is_pgn = file.suffix.lower() == ".pgn"
        kept = [one.with_its_game() for one in puzzles] if is_pgn else puzzles
        added = records.add_missing(file, kept)
        said = f"Added {counted(added, 'new puzzle')} to {file}"
    early = sum(not verdict.exact for _, verdict in season.worst(sys.maxsize))
    if unclear := early - sum(not puzzle.exact for puzzle in puzzles):
        said += f". {counted(unclear, 'early mistake')} had no clear best move"
    print(printable(said), file=sys.stderr)


def _of_review(judged: Review) -> dict[str, object]:
    verdicts = [
        {
            **dataclasses.asdict(verdict),
            "move": square_name(verdict.move),
            "best": square_name(verdict.best),
            "line": list(map(square_name, verdict.line)),
            "mistake": verdict.is_mistake,
        }
        for verdict in judged.verdicts
    ]
    return {"leads": judged.leads, "verdicts": verdicts}


def _of_season(season: Season) -> dict[str, object]:
    tables = {
        name: {kind: losses._asdict() for kind, losses in getattr(season, name).items()}
        for name in ("by_phase", "by_colour", "by_opening")
    }
    reviews = [
        {"game": number}
        | {name: getattr(one.record, name) for name in ("black", "white", "date")}
        | _of_review(one)
        for number, one in zip(season.numbers, season.reviews, strict=True)
    ]
    return {
        "player": season.player,
        "interrupted": season.interrupted,
        **tables,
        "reviews": reviews,
    }
