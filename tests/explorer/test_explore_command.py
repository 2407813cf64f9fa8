import io
import json

import pytest

from othello import records
from support import run_command

GAMES = "f5d6c3d3c4f4 40-24\ne6f4c3c4d3d6 20-44\nf5f6\n"


def test_the_table_and_the_name():
    assert run_command("explore", "-", "f5", "d6", stdin=GAMES).stdout.splitlines() == [
        "Perpendicular Opening: 2 of 3 games. Results for Black, who is to move.",
        "Move  Games  Share  Wins  Draws  Losses  Score",
        "  c3      2   100%     1      0       1   -4.0",
    ]


def test_json_and_the_games_themselves():
    found = json.loads(run_command("explore", "-", "--json", stdin=GAMES).stdout)
    row = {"move": "f5", "games": 3, "wins": 1, "draws": 0, "losses": 1, "score": -4}
    assert found == {"opening": None, "turn": "B", "games": 3, "moves": [row]}
    written = run_command("explore", "-", "d3c3", "--games", stdin=GAMES).stdout
    assert [game.transcript() for game in records.read(io.StringIO(written))] == ["f5f6"]


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["nowhere.pgn"], 1, "nowhere.pgn"),
        (["-", "f5a1"], 1, "a1 flips nothing"),
        (["-", "--player", "Ada"], 1, "no game has a player"),
        (["-", "--since", "then"], 2, "--since"),
    ],
)
def test_mistakes(words, code, message):
    done = run_command("explore", *words, stdin=GAMES)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr


def test_skipping_every_game_is_a_failure():
    done = run_command("explore", "-", "--on-error=skip", stdin="f5a1\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert "every game was skipped" in done.stderr
