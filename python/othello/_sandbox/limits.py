"""What a program may use."""

import math
from dataclasses import dataclass
from typing import Literal

MIB = 2**20
MOST_MEMORY = 2**20
MOST_OUTPUT = 256
MOST_TIME = 3600
# These three hold for every program in a cell. The first two count the files that it came with.
FOLDER_MIB, FOLDER_FILES = 512, 20_000
MOST_THREADS = 512


@dataclass(frozen=True)
class Limits:
    """Limits in seconds and MiB. `time` is for one run of a solution, or one move of a player."""

    time: float = math.inf
    memory: float = math.inf
    output: float = math.inf
    time_per_game: float = math.inf
    time_to_load: float = math.inf


RUN_LIMITS = Limits(time=2, memory=512, output=1)
# A tournament's players have these times too, but any amount of memory.
GAME_LIMITS = Limits(time=5.0, memory=1024, time_to_load=30.0)


class OverLimitError(Exception):
    """A program broke a limit. Too many files or threads count as `memory`; `reason` says which."""

    def __init__(self, limit: Literal["time", "memory"], reason: str = "") -> None:
        self.limit, self.reason = limit, reason
