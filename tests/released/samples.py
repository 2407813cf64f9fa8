"""A value of every public class of version 0.1.0. It uses only what that version has."""

import sys
from pathlib import Path

from othello import (
    IllegalMoveError,
    OffBoardError,
    OthelloError,
    ParseError,
    Position,
    Svg,
    arena,
    batch,
    othello,
    players,
    records,
    review,
    search,
    teaching,
)

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def file_player():
    Path("agent.py").write_bytes(b"def choose(position):\n    return position.legal_moves()[-1]\n")
    player = arena.FilePlayer("agent.py", "choose")
    player.path = player.path.name  # A stored sample must not hold its maker's folder.
    return player


def samples():
    """Call it in a scratch folder."""
    game, small = othello.from_transcript(WIPE_OUT), Position(size=4).after("b1")
    forfeit = arena.Forfeit("b", "timeout", "took over 1 s for a move", None, Position())
    played = arena.PlayedGame("a", "b", 8, WIPE_OUT, None)
    result = arena.TournamentResult(("a", "b"), (played,), 7, False)
    report = teaching.grade([sys.executable, "-c", "input()"], groups=["formatting"])
    validation = teaching.validate("1 \n")
    verdict = review.Verdict(2, "W", (1, 3), (1, 1), 24, True)
    seeded = players.RandomPlayer(5)
    seeded(Position())
    return [
        *(game, small, game.counts, game.outcome, Svg("<svg/>")),
        *(OthelloError("a", line=1), ParseError("b", game=2), OffBoardError("c")),
        IllegalMoveError("d", move=(1, 1), legal_moves=[(5, 6)]),
        *(forfeit, played, result, result.standings, result.standings[0], file_player()),
        batch.Batch(2, 4),
        *(seeded, players.GreedyPlayer(), players.EnginePlayer(3)),
        players.EnginePlayer(depth=2, seconds=1),
        records.Record(game, black="Zoé", tags={"Round": 1}),
        *(records.SkippedGameWarning("e"), records.to_arrays([game])),
        *(verdict, review.Review((-10, -10, 14), (verdict,))),
        search.Solution(10, (1, 1), ((1, 1), None), 9),
        search.Analysis(small, {(1, 1): 10, (3, 1): -12}, True, 11, 99),
        *(search.Progress(1, 2, (-2, 4)), search.TimeLimitError("f")),
        *(report, report.failure, report.groups[0], validation, validation.problems[0]),
        teaching.check("count_discs", lambda board: (0, 0), show=False),
        teaching.Exercise("name", "statement", "starter"),
        teaching.generate(1),
    ]
