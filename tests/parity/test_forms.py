"""Every command takes every player's name, and whatever takes a game takes it in every form."""

import io
import logging
import shlex
import sys

import pytest

from othello import OthelloError, Position, othello, players, records, search, terminal
from othello.arena import PlayedGame, TournamentResult, tournament
from othello.batch import to_planes
from othello.explorer import Database, opening_name
from othello.review import review
from othello.widget import GameWidget
from parity.agents import RIGHT, saved
from support import CASES, OTHELLO, run_command

ENGINE = shlex.join([*OTHELLO, "engine", "--level=2", "--protocol"])
PROGRAM = shlex.join([sys.executable, str(CASES / "released/agents/poe_103_9003_main.py")])
NAMES = [
    *("random", "greedy", "level2", "2", "own/agent.py", "own/agent.py:choose", f"run:{PROGRAM}"),
    *(f"gtp:{ENGINE} gtp", f"nboard:{ENGINE} nboard", f"nboard8:{ENGINE} nboard"),
]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES, ids=lambda name: name.partition("/")[0])
def test_every_command_takes_every_players_name(name, tmp_path):
    saved(tmp_path / "own", RIGHT["file at load"])
    done = run_command("play", "--size=4", "--black=greedy", "--white", name, cwd=tmp_path)
    assert (done.returncode, "White plays" in done.stdout) == (0, True), done.stderr
    for sides in [["greedy", name], ["greedy", "--against", f"it={name}"]]:
        options = ["--size=4", "--games=1", "--seconds-per-move=60"]
        done = run_command("tournament", *options, *sides, cwd=tmp_path)
        assert (done.returncode, "forfeit of" in done.stdout) == (0, False), done.stdout


@pytest.mark.parametrize(
    "source", ["1 / 0", "raise SystemExit", "open('absent')", "raise EOFError"]
)
def test_a_failing_agent_ends_a_game_in_the_terminal_with_its_place(source, tmp_path):
    saved(tmp_path / "own", f"def choose(position):\n    {source}")
    done = run_command("play", "--black=greedy", "--white=own/agent.py", cwd=tmp_path)
    assert (done.returncode, "(agent.py, line 2, in choose)" in done.stdout) == (1, True)
    assert done.stdout.endswith("Transcript: d3\n")


def test_the_lines_to_and_from_a_program_are_logged(caplog):
    caplog.set_level(logging.DEBUG, "othello.dialogue")
    with players.named(f"gtp:{ENGINE} gtp") as engine:
        engine(Position())
    said = [message.partition(" ")[2] for message in caplog.messages]
    assert "<< 'genmove b'" in said
    assert said[said.index("<< 'genmove b'") + 1].startswith(">> b'= ")


MOVES = "f5d6c3d3c4"
GAME = othello.from_transcript(MOVES)
PGN = '[Black "Ada"]\n\n1. f5 d6 2. c3 d3 3. c4 *\n'
PLAYED = PlayedGame("a", "b", 8, MOVES, None)
# Each is made afresh, since a reader uses some of them up.
FORMS = {
    "game": lambda path: GAME.copy(),
    "moves": lambda path: MOVES,
    "numbered moves": lambda path: "1. f5 d6 2. c3 d3 3. c4",
    "PGN": lambda path: PGN,
    "record": lambda path: records.Record(GAME),
    "tournament's game": lambda path: PLAYED,
    "tournament": lambda path: TournamentResult(("a", "b"), (PLAYED,), 1, False),
    "path": lambda path: path,
    "path as text": str,
    "open file": lambda path: io.BytesIO(path.read_bytes()),
    "what read gives": records.read,
}
LISTS = {
    "list of games": lambda path: [GAME],
    "list of moves": lambda path: [MOVES],
    "list of paths": lambda path: [path],
    "list of open files": lambda path: [io.StringIO(PGN)],
}


def written(game):
    text = io.StringIO()
    records.write(text, game, format="transcripts")
    return text.getvalue()


def in_the_terminal(game, capsys):
    terminal.play(game, "greedy", "greedy")
    return capsys.readouterr().out


def as_an_opening(game):
    result = tournament({"a": 1, "b": 2}, games=1, seed=1, openings=game, processes=False)
    return result.games[0].transcript


TAKE_A_GAME = {
    "review": lambda game: review(game, depth=1),
    "widget": lambda game: GameWidget(game, review=False).game,
    "opening_name": opening_name,
    "Database": lambda game: [found.game() for found in Database(game).games("f5")],
    "write": written,
    "to_columns": lambda game: records.to_columns(game)["moves"],
    "to_arrays": lambda game: records.to_arrays(game).moves.tolist(),
    "openings": as_an_opening,
}
TAKE_A_POSITION = {
    "moves": lambda game: Database([MOVES + "f4"]).moves(game),
    "games": lambda game: Database([MOVES + "f4"]).games(game),
    "analyse": lambda game: search.analyse(game, depth=1),
    "evaluate": search.evaluate,
    "score_many": lambda game: search.score_many([game], depth=1),
    "think": lambda game: players.EnginePlayer(depth=1).think(game),
    "to_planes": lambda game: to_planes(game).tolist(),
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.pgn").write_text(PGN)
    return tmp_path / "game.pgn"


@pytest.mark.parametrize(
    ("taker", "form"),
    [(taker, form) for taker in TAKE_A_GAME for form in FORMS | LISTS]
    + [(taker, form) for taker in TAKE_A_POSITION for form in FORMS],
)
def test_a_game_is_taken_in_every_form(taker, form, path):
    take = (TAKE_A_GAME | TAKE_A_POSITION)[taker]
    assert take(GAME.copy())
    assert take((FORMS | LISTS)[form](path)) == take(GAME.copy())


@pytest.mark.parametrize("form", FORMS | LISTS)
def test_the_terminal_goes_on_from_every_form(form, path, capsys):
    assert in_the_terminal((FORMS | LISTS)[form](path), capsys) == in_the_terminal(MOVES, capsys)


@pytest.mark.parametrize("taker", ["widget", "write", "to_columns", "openings", *TAKE_A_POSITION])
def test_a_board_is_taken_in_every_form(taker):
    take, position = (TAKE_A_GAME | TAKE_A_POSITION)[taker], GAME.position.after("f4")
    rows = position.render().split()
    for board in [position.render("pretty"), position.obf()]:
        assert take(board) == take(position)
    for board in [position.render(), rows, list(map(list, rows))]:
        with pytest.raises(OthelloError, match="who is to move"):
            take(board)


@pytest.mark.parametrize("taker", [*TAKE_A_GAME, *TAKE_A_POSITION])
def test_a_missing_file_and_a_bad_move_are_named(taker):
    take = (TAKE_A_GAME | TAKE_A_POSITION)[taker]
    with pytest.raises(FileNotFoundError, match=r"absent\.pgn"):
        take("absent.pgn")
    with pytest.raises(OthelloError, match="a1 flips nothing"):
        take("f5a1")


def test_a_list_may_hold_boards_and_games_whose_record_means_something_else():
    class Logged(othello):
        def record(self, move):
            raise AssertionError(move)

    assert written([[*GAME.render().split(), GAME.turn]]) == written(GAME.position)
    assert opening_name(Logged.from_transcript(MOVES)) == "Tiger"


@pytest.mark.slow
def test_a_name_and_a_command_may_each_have_an_equals_sign():
    named = f"level=2=gtp:{ENGINE} gtp"
    printed = run_command("tournament", "--size=4", "--games=1", "greedy", named).stdout
    assert "\nlevel=2 " in printed


def test_a_mixed_list_loses_nothing():
    assert written(["f5d6", io.StringIO("d3"), GAME, "c4"]) == f"f5d6\nd3\n{MOVES}\nc4\n"


def test_one_game_is_not_picked_from_several_in_silence():
    with pytest.raises(OthelloError, match="several games; choose one"):
        review(["f5d6", "f5f6"])
    assert "first game" in GameWidget(["f5d6", "f5f6"], review=False)._view["caption"]


def test_a_question_about_moves_is_not_taken_for_a_file_of_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f5").write_text("f5f6\n")
    assert [row.move for row in Database("f5").moves("f5")] == [(6, 6)]


@pytest.mark.parametrize("name", ["gam", ".GAM", "logistello", "txt", "transcript", "tsv"])
def test_the_command_and_read_know_the_same_formats(name, tmp_path):
    file = tmp_path / "games"
    file.write_text("+f5-d6+c3: +00 10\n" if name.lower()[-1] in "mo" else "f5d6c3\n")
    assert [game.transcript() for game in records.read(file, format=name)] == ["f5d6c3"]
    assert run_command("convert", file, "--from", name, "--to=txt").stdout == "f5d6c3\n"


@pytest.mark.parametrize(
    "taker",
    [
        records.Record,
        players.GreedyPlayer(),
        players.EnginePlayer(depth=1),
        lambda game: players.RandomPlayer(1)(game),
        lambda game: to_planes([game, game]).tolist(),
    ],
)
def test_what_takes_only_a_game_takes_its_moves_too(taker):
    assert taker(MOVES) == taker(GAME)
