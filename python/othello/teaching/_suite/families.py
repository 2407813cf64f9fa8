"""Families of games. Each takes a chooser and yields a finite number of games with one purpose."""

from collections.abc import Callable, Iterator

from othello import Position
from othello._base.basics import after_any_pass, cells_of, rows_of
from othello.teaching._problem.games import Game, move_command, other, position_from
from othello.teaching._suite import boards
from othello.teaching._suite.boards import Chooser

Family = Callable[[Chooser], Iterator[Game]]

# The mover's and the opponent's discs after a move, chosen to test one and two digits.
_COUNTS = [(3, 0), (9, 10), (64, 0), (10, 9), (9, 9), (10, 10), (10, 0), (9, 0), (3, 1), (63, 1)]
_COUNTS += [(32, 32), (11, 20), (20, 11), (9, 30), (54, 10), (55, 9)]


def _played(chooser: Chooser, start: Position, moves: int = 64, listings: float = 0.5) -> Game:
    """Play up to `moves` random moves. `listings` is the chance of `L` commands before each."""
    commands = []
    position = start
    for _ in range(moves):
        if chooser.chance(listings):
            commands += ["L"] * chooser.choice([1, 1, 1, 1, 2, 3])
        if position.is_over:
            break
        position = after_any_pass(position)
        square = chooser.choice(position.legal_moves())
        commands.append(move_command(square))
        position = position.after(square)
    return Game(start, tuple(commands))


def listed_runs(chooser: Chooser) -> Iterator[Game]:
    for position, _ in boards.single_runs(chooser):
        yield Game(position, ("L",))


def played_runs(chooser: Chooser) -> Iterator[Game]:
    for position, square in boards.single_runs(chooser):
        yield Game(position, (move_command(square),))


def listed_stars(chooser: Chooser) -> Iterator[Game]:
    for position, _ in boards.stars(chooser):
        yield Game(position, ("L",))


def played_stars(chooser: Chooser) -> Iterator[Game]:
    for position, square in boards.stars(chooser):
        yield Game(position, (move_command(square),))


def listed_open_runs(chooser: Chooser) -> Iterator[Game]:
    for position, _ in boards.open_runs(chooser):
        yield Game(position, ("L",))


def played_open_runs(chooser: Chooser) -> Iterator[Game]:
    for position, square in boards.open_runs(chooser):
        if position.is_legal(square):
            yield Game(position, (move_command(square),))


def longest_lists(chooser: Chooser) -> Iterator[Game]:
    for position in boards.most_moves(chooser):
        yield Game(position, ("L",) * chooser.choice([1, 2]))


def listed_scatter(chooser: Chooser) -> Iterator[Game]:
    for _ in range(200):
        yield Game(boards.scattered(chooser), ("L",))


def played_scatter(chooser: Chooser) -> Iterator[Game]:
    for _ in range(200):
        game = _played(chooser, boards.scattered(chooser), chooser.choice([1, 1, 2, 3]), listings=0)
        if not any(position.must_pass for position, _ in game.steps()):
            yield game


def single_passes(chooser: Chooser) -> Iterator[Game]:
    """Yield forced passes after 0 to 3 `L`s, with a last `L` to show the turn, or with no move."""
    for _ in range(20):
        position = boards.stuck(chooser)
        for listings in range(4):
            rest = _played(chooser, position, chooser.choice([1, 2, 3]), listings=0).commands
            yield Game(position, ("L",) * listings + rest + ("L",))
        yield Game(position, ("L",) * chooser.choice([0, 1, 1, 2]))


def repeated_passes(chooser: Chooser) -> Iterator[Game]:
    """Yield games with at least three passes."""
    for listings in (0, 1, 0.5) * 6:
        while True:
            game = _played(
                chooser, boards.scattered(chooser, chooser.choice(range(6, 13))), 64, listings
            )
            if sum(at.must_pass and command[0] == "M" for at, command in game.steps()) >= 3:
                yield game
                break


def only_moves(chooser: Chooser) -> Iterator[Game]:
    """Yield boards with one empty square, played by the side to move or after it passes."""
    for position, square in boards.stars(chooser):
        row, col = square
        cells = list(cells_of(position).replace("-", position.turn))
        cells[8 * row + col - 9] = "-"
        yield Game(Position("".join(cells), chooser.choice("BW")), (move_command(square), "L"))


def finished_boards(chooser: Chooser) -> Iterator[Game]:
    """Yield empty, full and blocked boards, on which nobody can move."""
    full = "/".join(rows_of(boards.scattered(chooser, empties=0)))
    one_colour = ["/".join([colour * 8] * 8) for colour in "BW"]
    for commands in [("L",), (), ("L", "L", "L")]:
        for turn in chooser.shuffled("BW"):
            for rows in ["", full, *one_colour, "B-W", "B", "///---WW", "BWWWWWWW"]:
                yield Game(position_from(rows, turn), commands)


def last_moves(chooser: Chooser) -> Iterator[Game]:
    for _ in range(40):
        game = _played(chooser, boards.scattered(chooser, chooser.choice([1, 2, 3, 4])))
        yield Game(game.start, (*game.commands, "L"))


def whole_games(chooser: Chooser) -> Iterator[Game]:
    for turn, listings in [("B", 1), ("W", 0), ("B", 0.5), ("W", 0.5)]:
        yield _played(chooser, Position(turn=turn), listings=listings)


def edge_counts(chooser: Chooser) -> Iterator[Game]:
    for mine, theirs in _COUNTS:
        for turn in "BW":
            position, square = boards.with_counts(chooser, mine, theirs, turn)
            yield Game(position, (move_command(square), "L"))


def no_commands(chooser: Chooser) -> Iterator[Game]:
    for _ in range(6):
        yield Game(boards.scattered(chooser))


def neighbours(chooser: Chooser) -> Iterator[Game]:
    """Yield games that expose a board, turn, move list or pass left over from the game before."""
    for _ in range(15):
        start = boards.scattered(chooser)
        game = _played(chooser, start, 2)
        *_, (end, _) = game.steps()
        yield from [game, game, Game(end, ("L",)), Game(start, ("L",))]
        yield Game(Position(start, other(start.turn)), ("L",))
        for listings in (0, 1):
            yield Game(boards.stuck(chooser), ("L",))
            yield _played(chooser, boards.scattered(chooser), 1, listings)
        yield _played(chooser, boards.stuck(chooser), 1, listings=0)


def most_commands(chooser: Chooser) -> Iterator[Game]:
    """Yield a game with more commands than a buffer of 2,048 or Python's stack holds."""
    game = _played(chooser, boards.scattered(chooser, empties=3), listings=0)
    yield Game(game.start, ("L",) * 2100 + game.commands + ("L",))


def most_output(chooser: Chooser) -> Iterator[Game]:
    """Yield one game that prints more than 64 KiB."""
    yield Game(boards.most_moves(chooser)[0], ("L",) * 320)


def thousands_of_games(chooser: Chooser) -> Iterator[Game]:
    """Yield 2,500 games, most with no commands, so that a slow solution still finishes."""
    starts = [boards.scattered(chooser, chooser.choice(range(2, 20))) for _ in range(50)]
    for _ in range(2499):
        yield _played(chooser, chooser.choice(starts), moves=int(chooser.chance(0.08)))
    yield _played(chooser, Position(), 2, listings=1)
