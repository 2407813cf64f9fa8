"""Seeded tournaments and markings, whose results must be the same in every release.

The engine plays only on small boards here, since new weights change its moves on 8x8.
"""

import random
from pathlib import Path

from othello import Position
from othello.arena import FilePlayer, ProgramPlayer, tournament
from othello.envs import OthelloEnv, OthelloVectorEnv
from othello.players import EnginePlayer, RandomPlayer
from othello.teaching import grade_class
from support import CASES

AGENTS = CASES / "released/agents"
SOLUTIONS = CASES / "released/solutions"
PATIENT = {"seconds_per_move": 60, "progress": False}


def beside_the_agents():
    """Its path is part of what tells a player from another, so no machine's folder is in it."""
    player = FilePlayer(AGENTS / "doe_101_9001_agent.py", "choose")
    player.path = Path(player.path.name)
    return player


def round_robin(**options):
    """A stored folder knows each function by its source, so those lines must not change."""
    players = {
        "level": 3,
        "function": lambda position: random.choice(position.legal_moves()),
        "file": beside_the_agents(),
        "seeded": EnginePlayer(depth=2, seed=4),
        "=lost": lambda position: None,
    }
    return tournament(players, games=3, size=6, **PATIENT | options)


def class_tournament(**options):
    against = {"random": "random", "level 2": 2}
    return tournament(AGENTS, against=against, games=2, size=6, **PATIENT | options)


def marking(**options):
    return grade_class(SOLUTIONS, groups=["listing", "formatting"], time_limit=30, **options)


def marking_by_command(**options):
    return marking(command=["python3", "{}"], **options)


# Each stored folder of results, by the run that made it.
FOLDERS = {
    "round-robin": round_robin,
    "class-tournament": class_tournament,
    "marking": marking,
    "marking-by-command": marking_by_command,
}


def seeded_games():
    """The games that each of a few seeds gives, by a name for the way that they were played."""
    pair = {"a": "random", "b": RandomPlayer()}
    program = ProgramPlayer(["python3", str(AGENTS / "poe_103_9003_main.py")])
    openings = ["f5d6c3", "f5f6e6", Position().after("d3")]
    games = {}
    for seed in (1, 2):
        results = {
            "round robin": round_robin(seed=seed),
            "without processes": round_robin(seed=seed, processes=False),
            "against": tournament(pair, against={"c": 1}, games=3, size=6, seed=seed, **PATIENT),
            "openings": tournament(pair, openings=openings, games=6, seed=seed, **PATIENT),
            "program": tournament({"a": program, "b": 1}, games=2, size=4, seed=seed, **PATIENT),
            "class": class_tournament(seed=seed),
        }
        for way, result in results.items():
            played = [f"{game.black} v {game.white}: {game.transcript}" for game in result.games]
            games[f"{way}, seed {seed}"] = played
        for opponent in ("random", "level2"):
            games[f"environment against {opponent}, seed {seed}"] = episode(opponent, seed)
            games[f"vector against {opponent}, seed {seed}"] = vector_masks(opponent, seed)
    return games


def episode(opponent, seed):
    env, is_over = OthelloEnv(opponent, side=None, size=6), False
    env.reset(seed=seed)
    while not is_over:
        is_over = env.step(env.action_masks().argmax())[2]
    return env.game.transcript()


def vector_masks(opponent, seed):
    env = OthelloVectorEnv(3, opponent, side=None, size=4)
    env.reset(seed=seed)
    played = []
    for _ in range(12):
        actions = env.action_masks().argmax(axis=1)
        env.step(actions)
        played.append(" ".join(map(str, actions)))
    return played
