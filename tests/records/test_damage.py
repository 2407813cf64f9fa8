"""One changed character leaves a file's games as they were, or is reported.

The exception is damage that makes another good file, which no reader could notice.
"""

import contextlib
import csv
import io
import random
import re
import string
import struct
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello import OthelloError, Position, square_name
from othello.records import Record, read, write
from support import random_game

TRIALS = 600
MARKS = string.printable[:-2] + "é"


def written(format):
    def text_of(games):
        file = io.StringIO()
        write(file, [Record(game, black="North", white="South") for game in games], format=format)
        return file.getvalue()

    return text_of


def plies(game):
    """Each square that is played, with its player."""
    return [("BW"[at % 2], square_name(move)) for at, move in enumerate(game.history) if move]


def sgf(game):
    nodes = "".join(f";{side}[{name}]" for side, name in plies(game))
    return f"(;FF[4]GM[2]SZ[8]PB[North]AB[e4][d5]AW[d4][e5]{nodes})"


def logistello(game):
    signed = "".join(f"{'+-'[side == 'W']}{name}" for side, name in plies(game))
    return f"{signed}: {game.outcome.black - game.outcome.white:+} 10"


def middle(game):
    positions = Record(game).positions()
    return positions[len(positions) // 2]


def fen(position):
    rows = "/".join(reversed(position.render().split())).replace("B", "p").replace("W", "P")
    return re.sub("-+", lambda run: str(len(run[0])), rows) + f" {position.turn.lower()} - - 0 1"


def wthor(games):
    content = struct.pack("<4BIHH4B", 20, 24, 1, 2, len(games), 0, 2024, 8, 0, 24, 0)
    for game in games:
        moves = bytes(10 * row + col for row, col in filter(None, game.history))
        content += struct.pack("<3H2B60s", 0, 1, 2, game.outcome.black, 32, moves)
    return content.decode("latin-1")


def lines(line_of):
    return lambda games: "".join(f"{line_of(game)}\n" for game in games)


FILES = {
    "pgn": written("pgn"),
    "ggf": written("ggf"),
    "csv": written("csv"),
    "transcripts": written("transcripts"),
    "spaced": lines(lambda game: " ".join(name for _, name in plies(game))),
    "sgf": lines(sgf),
    "logistello": lines(logistello),
    "obf": lines(lambda game: f"{middle(game).obf()};"),
    "fen": lines(lambda game: fen(middle(game))),
    "diagrams": lines(lambda game: middle(game).render("pretty") + "\n"),
    "wthor": wthor,
}


def outcome(text, kind):
    """The start and the moves of each game, or None if anything was reported."""
    content = io.BytesIO(text.encode("latin-1" if kind == "wthor" else "utf-8"))
    with warnings.catch_warnings(), contextlib.suppress(OthelloError, UserWarning):
        warnings.simplefilter("error")
        return [(record.start, record.transcript().rpartition(";")[2]) for record in read(content)]
    return None


def damaged(text, rng):
    """`text` with one character changed, added or lost."""
    at, mark = rng.randrange(len(text)), rng.choice(MARKS)
    lost, added = rng.choice([(1, mark), (0, mark), (1, "")])
    return text[:at] + added + text[at + lost :]


def is_another_good_file(text, before, after):
    """Whether one square, side or last move became another, or a line became a comment."""
    if len(after) != len(before):
        comments = re.findall("(?m)^[#%]", text)
        return len(after) + len(comments) == len(before)
    [(old, new)] = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    old_text, new_text = (start.obf() + moves for start, moves in (old, new))
    if len(old_text) != len(new_text):
        return False
    return sum(one != other for one, other in zip(old_text, new_text, strict=True)) == 1


def trials(kind, count):
    """Each damaged text that silently gives other games, with the games before and after."""
    rng = random.Random(kind)
    for _ in range(count // 100):
        text = FILES[kind]([random_game(rng) for _ in range(3)])
        before = outcome(text, kind)
        assert len(before) == 3
        for _ in range(100):
            changed = damaged(text, rng)
            if (after := outcome(changed, kind)) not in (None, before):
                yield changed, before, after


@pytest.mark.parametrize("kind", FILES)
def test_one_changed_character_is_harmless_or_reported(kind):
    for text, before, after in trials(kind, TRIALS):
        assert is_another_good_file(text, before, after), text


CELLS = st.sampled_from(["f5d6", "d3", "", '"', "W", Position().obf(), "14"]) | st.text(max_size=4)
NAMES = st.sampled_from(["moves", "opening", "board", "start", "turn", "blackScore", "black", ""])


@given(st.lists(NAMES, max_size=4), st.lists(st.lists(CELLS, max_size=5), max_size=4), st.data())
def test_any_table_gives_legal_games_or_an_error(names, rows, data):
    delimiter, column = data.draw(st.sampled_from(",;\t")), data.draw(st.none() | NAMES)
    text = "\n".join(delimiter.join(cells) for cells in [names, *rows])
    with warnings.catch_warnings(), contextlib.suppress(OthelloError):
        warnings.simplefilter("ignore", UserWarning)
        for record in read(io.StringIO(text), format="csv", on_error="skip", column=column):
            assert record.game().position == record.position


@given(st.lists(st.text('ab ,"\n', max_size=6), min_size=1, max_size=5), st.integers(0, 4))
def test_a_table_keeps_every_row_or_reports_its_stray_quote(notes, broken):
    lines = []
    for note in notes:
        line = io.StringIO()
        csv.writer(line).writerow(["f5d6", note])
        lines.append(line.getvalue())
    whole = "moves,note\n" + "".join(lines)
    assert outcome(whole, "csv") == [(Position(), "f5d6")] * len(notes)
    lines.insert(broken, 'f5f6,"good game\n')
    found = outcome("moves,note\n" + "".join(lines), "csv")
    assert found is None or len(found) == len(lines)
