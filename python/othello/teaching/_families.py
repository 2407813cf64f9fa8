"""Families of games. Each takes dice and yields a finite number of games with one purpose."""

from collections.abc import Callable, Iterator

from othello import Position
from othello.teaching import _boards
from othello.teaching._dice import Dice
from othello.teaching._games import Game, after_any_pass, move_command, other, position_from

Family = Callable[[Dice], Iterator[Game]]

# The mover's discs and the opponent's after a move: each side of each change of width.
_COUNTS = [(3, 0), (9, 10), (64, 0), (10, 9), (9, 9), (10, 10), (10, 0), (9, 0), (3, 1), (63, 1)]
_COUNTS += [(32, 32), (11, 20), (20, 11), (9, 30), (54, 10), (55, 9)]


def _played(dice: Dice, start: Position, moves: int = 64, listings: float = 0.5) -> Game:
    """Random moves up to the end of the game, each after an `L` with the chance `listings`."""
    commands = []
    position = start
    for _ in range(moves):
        if dice.chance(listings):
            commands += ["L"] * dice.choice([1, 1, 1, 1, 2, 3])
        if position.is_over:
            break
        position = after_any_pass(position)
        square = dice.choice(position.legal_moves())
        commands.append(move_command(square))
        position = position.after(square)
    return Game(start, tuple(commands))


def listed_runs(dice: Dice) -> Iterator[Game]:
    for position, _ in _boards.single_runs(dice):
        yield Game(position, ("L",))


def played_runs(dice: Dice) -> Iterator[Game]:
    for position, square in _boards.single_runs(dice):
        yield Game(position, (move_command(square),))


def listed_stars(dice: Dice) -> Iterator[Game]:
    for position, _ in _boards.stars(dice):
        yield Game(position, ("L",))


def played_stars(dice: Dice) -> Iterator[Game]:
    for position, square in _boards.stars(dice):
        yield Game(position, (move_command(square),))


def listed_open_runs(dice: Dice) -> Iterator[Game]:
    for position, _ in _boards.open_runs(dice):
        yield Game(position, ("L",))


def played_open_runs(dice: Dice) -> Iterator[Game]:
    for position, square in _boards.open_runs(dice):
        if position.is_legal(square):
            yield Game(position, (move_command(square),))


def longest_lists(dice: Dice) -> Iterator[Game]:
    for position in _boards.most_moves(dice):
        yield Game(position, ("L",) * dice.choice([1, 2]))


def listed_scatter(dice: Dice) -> Iterator[Game]:
    for _ in range(200):
        yield Game(_boards.scattered(dice), ("L",))


def played_scatter(dice: Dice) -> Iterator[Game]:
    for _ in range(200):
        game = _played(dice, _boards.scattered(dice), dice.choice([1, 1, 2, 3]), listings=0)
        if not any(position.must_pass for position, _ in game.steps()):
            yield game


def single_passes(dice: Dice) -> Iterator[Game]:
    """A pass after no, one, two or three `L`s; then whose turn it is shows, or the game ends."""
    for _ in range(20):
        position = _boards.stuck(dice)
        for listings in range(4):
            rest = _played(dice, position, dice.choice([1, 2, 3]), listings=0).commands
            yield Game(position, ("L",) * listings + rest + ("L",))
        yield Game(position, ("L",) * dice.choice([0, 1, 1, 2]))


def repeated_passes(dice: Dice) -> Iterator[Game]:
    """Games with at least three passes."""
    for listings in (0, 1, 0.5) * 6:
        while True:
            game = _played(dice, _boards.scattered(dice, dice.choice(range(6, 13))), 64, listings)
            if sum(at.must_pass and command[0] == "M" for at, command in game.steps()) >= 3:
                yield game
                break


def only_moves(dice: Dice) -> Iterator[Game]:
    """Each square as the only empty one, for the side to move or, by a pass, its opponent."""
    for position, square in _boards.stars(dice):
        row, col = square
        cells = list(position.render().replace("\n", "").replace("-", position.turn))
        cells[8 * row + col - 9] = "-"
        yield Game(Position("".join(cells), dice.choice("BW")), (move_command(square), "L"))


def finished_boards(dice: Dice) -> Iterator[Game]:
    """Empty, full and blocked boards, on which nobody can move."""
    full = _boards.scattered(dice, empties=0).render().replace("\n", "/")
    one_colour = ["/".join([colour * 8] * 8) for colour in "BW"]
    for commands in [("L",), (), ("L", "L", "L")]:
        for turn in dice.shuffled("BW"):
            for rows in ["", full, *one_colour, "B-W", "B", "///---WW", "BWWWWWWW"]:
                yield Game(position_from(rows, turn), commands)


def last_moves(dice: Dice) -> Iterator[Game]:
    for _ in range(40):
        game = _played(dice, _boards.scattered(dice, dice.choice([1, 2, 3, 4])))
        yield Game(game.start, (*game.commands, "L"))


def whole_games(dice: Dice) -> Iterator[Game]:
    for turn, listings in [("B", 1), ("W", 0), ("B", 0.5), ("W", 0.5)]:
        yield _played(dice, Position(turn=turn), listings=listings)


def edge_counts(dice: Dice) -> Iterator[Game]:
    for mine, theirs in _COUNTS:
        for turn in "BW":
            position, square = _boards.with_counts(dice, mine, theirs, turn)
            yield Game(position, (move_command(square), "L"))


def no_commands(dice: Dice) -> Iterator[Game]:
    for _ in range(6):
        yield Game(_boards.scattered(dice))


def neighbours(dice: Dice) -> Iterator[Game]:
    """Games that show what a program keeps from the game before: a board, turn, list or pass."""
    for _ in range(15):
        start = _boards.scattered(dice)
        game = _played(dice, start, 2)
        *_, (end, _) = game.steps()
        yield from [game, game, Game(end, ("L",)), Game(start, ("L",))]
        yield Game(Position(start, other(start.turn)), ("L",))
        for listings in (0, 1):
            yield Game(_boards.stuck(dice), ("L",))
            yield _played(dice, _boards.scattered(dice), 1, listings)
        yield _played(dice, _boards.stuck(dice), 1, listings=0)


def most_commands(dice: Dice) -> Iterator[Game]:
    """More commands than a buffer of 2,048 or Python's stack holds."""
    game = _played(dice, _boards.scattered(dice, empties=3), listings=0)
    yield Game(game.start, ("L",) * 2100 + game.commands + ("L",))


def most_output(dice: Dice) -> Iterator[Game]:
    """More than 64 KiB of output from one game."""
    yield Game(_boards.most_moves(dice)[0], ("L",) * 320)


def crowd(dice: Dice) -> Iterator[Game]:
    """Many games, most with no commands, so that a slow solution still finishes."""
    boards = [_boards.scattered(dice, dice.choice(range(2, 20))) for _ in range(50)]
    for _ in range(2499):
        yield _played(dice, dice.choice(boards), moves=int(dice.chance(0.08)))
    yield _played(dice, Position(), 2, listings=1)
