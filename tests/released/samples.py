"""A value of every public class of each release. Each function uses only what its release has."""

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
    envs,
    explorer,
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


def version_1():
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


def version_2():
    """Call it in a scratch folder."""
    game = othello.from_transcript(WIPE_OUT)
    program = arena.ProgramPlayer(["python3", "agent.py"], cwd=".", environment={"A": "b"})
    program.cwd = "."
    effort = arena.Effort(4, 0.5, 0.25, "hello")
    forfeits = [arena.Forfeit(name, "not_run", "no code", None, Position()) for name in "ab"]
    database = explorer.Database([records.Record(game, black="Zoé")])
    single, vector = envs.OthelloEnv("greedy", size=4), envs.OthelloVectorEnv(2, 3, size=4)
    against_random = [envs.OthelloEnv(size=4), envs.OthelloVectorEnv(2, size=4)]
    two_agents = envs.pettingzoo_env(size=4)
    for env in [single, vector, *against_random, two_agents]:
        env.reset(seed=1)
    return [
        *version_1(),
        *(program, effort, players.Clock(1, None), players.Choice((3, 4), 1.5, False, 2, 9)),
        arena.PlayedGame("a", "b", 8, "", *forfeits, Position(turn="W"), (effort, effort)),
        *(players.GtpPlayer("engine -l 3"), players.NBoardPlayer("engine", depth=4)),
        *(players.EngineError("g"), players.EnginePlayer(seconds_per_game=9, seed=1)),
        *(records.ScoreWarning("h"), records.GuessedEncodingWarning("i")),
        *(database, database.moves("d3"), database.moves("d3")[0], batch.replay([[37]])),
        review.review(othello.from_transcript("b1c1", Position(size=4))),
        *(single, vector, *against_random, two_agents),
    ]
