"""What a program may use."""

from dataclasses import dataclass

from othello._support.arguments import positive_number

MIB = 2**20


@dataclass(frozen=True)
class Limits:
    """What one run may use: seconds, MiB of memory, and MiB of standard output."""

    MOST_TIME = 3600

    time: float = 2
    memory: float = 512
    output: float = 1

    def __post_init__(self) -> None:
        for name, most in [("time", self.MOST_TIME), ("memory", 2**20), ("output", 256)]:
            value = positive_number(getattr(self, name), f"the {name} limit", most)
            object.__setattr__(self, name, value)
