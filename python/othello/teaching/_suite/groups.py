"""The graded suite, and `generate`, which draws on the same families of games."""

import functools
import itertools
from collections.abc import Iterable, Iterator

from othello import ArgumentError
from othello._support.arguments import whole_number
from othello.teaching._problem.games import Game, JudgeInput, input_of
from othello.teaching._suite import families
from othello.teaching._suite.boards import Chooser
from othello.teaching._suite.families import Family

MOST_GAMES = 100_000
# Short inputs keep a slow but right solution well inside the time limit.
_COMMANDS_PER_INPUT = 450

_FAMILIES: dict[str, list[Family]] = {
    "listing": [
        families.longest_lists,
        families.listed_scatter,
        families.listed_stars,
        families.listed_open_runs,
        families.listed_runs,
    ],
    "flipping": [
        families.played_stars,
        families.played_scatter,
        families.played_open_runs,
        families.played_runs,
    ],
    "passing": [families.single_passes, families.repeated_passes],
    "endings": [
        families.finished_boards,
        families.last_moves,
        families.only_moves,
        families.whole_games,
    ],
    "formatting": [families.edge_counts, families.no_commands],
    "many games": [families.neighbours],
}
GROUPS = tuple(_FAMILIES)

Inputs = list[list[Game]]


def group_named(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a group is a name, not {type(name).__name__}")
    group = name.lower().replace("-", " ").replace("_", " ")
    if group not in GROUPS:
        raise ArgumentError(f"there is no group {name!r}; the groups are {', '.join(GROUPS)}")
    return group


def games_of_group(group: str, seed: int) -> Iterator[Game]:
    chooser = Chooser(seed, group)
    return itertools.chain.from_iterable(family(chooser) for family in _FAMILIES[group])


def inputs_of(group: str, seed: int) -> Inputs:
    """Return the inputs that a program is run on for `group`, each as a list of games."""
    return short_inputs_of(group, seed) + extreme_inputs_of(group, seed)


@functools.lru_cache(maxsize=len(GROUPS), typed=True)
def short_inputs_of(group: str, seed: int) -> Inputs:
    return _packed(games_of_group(group, seed))


@functools.lru_cache(maxsize=len(GROUPS), typed=True)
def extreme_inputs_of(group: str, seed: int) -> Inputs:
    """Return the inputs that test size: a single game, or very many commands, lines or games."""
    chooser = Chooser(seed, "alone")
    if group == "formatting":
        return [[next(families.no_commands(chooser))]]
    long_ones = [families.most_commands, families.most_output, families.thousands_of_games]
    return [list(family(chooser)) for family in long_ones] if group == "many games" else []


def _packed(games: Iterable[Game]) -> Inputs:
    inputs: Inputs = [[]]
    commands = 0
    for game in games:
        if commands >= _COMMANDS_PER_INPUT:
            inputs.append([])
            commands = 0
        inputs[-1].append(game)
        commands += len(game.commands)
    return inputs


def generate(games: int = 100, *, seed: int = 0, group: str | None = None) -> JudgeInput:
    """Make a valid input of `games` games, both random and constructed, from one `group` or all.

    The result is a string, and its `answer` is the right output.

    >>> text = generate(3, seed=1)
    >>> text.split()[0], text.count("Q"), text.answer == run_judge(text)
    ('3', 3, True)
    """
    games = whole_number(games, "games", 0, MOST_GAMES)
    chooser = Chooser(seed, "generate")
    groups = GROUPS if group is None else [group_named(group)]
    chosen = [family for name in groups for family in _FAMILIES[name]]
    streams = chooser.shuffled(_endless(family, chooser) for family in chosen)
    return input_of([next(stream) for stream in itertools.islice(itertools.cycle(streams), games)])


def _endless(family: Family, chooser: Chooser) -> Iterator[Game]:
    while True:
        yield from family(chooser)
