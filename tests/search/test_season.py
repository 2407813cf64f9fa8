"""Reviews of many games, their puzzles, and the positions within a game."""

import json
import random

import pytest

from othello import OthelloError, Position, records
from othello.review import review, review_many
from othello.search import analyse
from othello.teaching import Assignment
from support import (
    needs_threads,
    output_after_ctrl_c,
    posix_only,
    random_game,
    run_command,
    write_files,
)

QUICK = {"depth": 2, "exact_empties": 8}
FLAGS = ["--depth=2", "--exact-empties=8"]
PAIRS = [("Doe Jane", "Roe Al"), ("Poe Bo", "Doe Jane"), ("Roe Al", "Poe Bo"), ("Doe Jane", "<b>")]
GAMES = [
    records.Record(random_game(random.Random(seed)), black=black, white=white)
    for seed, (black, white) in enumerate(PAIRS)
]


@pytest.fixture(scope="module")
def season():
    return review_many(GAMES, player="jane doe", **QUICK)


def own_verdicts(season):
    for judged in season.reviews:
        colour = "B" if judged.record.black == "Doe Jane" else "W"
        yield from (one for one in judged.verdicts if one.turn == colour and one.move)


def test_it_has_the_players_games_as_review_judges_them(season):
    assert season.player == "Doe Jane"
    assert season.reviews == tuple(review(GAMES[at], **QUICK) for at in (0, 1, 3))


def test_each_table_adds_up_to_the_players_own_moves(season):
    own = list(own_verdicts(season))
    total = len(own), sum(one.is_mistake for one in own), sum(one.loss for one in own)
    for table in (season.by_phase, season.by_colour, season.by_opening):
        _, *sums = map(sum, zip(*table.values(), strict=True))
        assert sums == pytest.approx(total)
    assert [losses.games for losses in season.by_colour.values()] == [2, 1]
    assert [losses.moves for losses in season.by_phase.values()][:1] == [30]
    assert {verdict for _, verdict in season.worst(999)} == {one for one in own if one.is_mistake}


def test_each_exact_mistake_is_a_puzzle_with_every_score(season):
    puzzles = [puzzle for puzzle in season.puzzles() if puzzle.exact]
    assert len(puzzles) == sum(one.is_mistake and one.exact for one in own_verdicts(season)) > 0
    assert all(scores == analyse(position).scores for position, scores in puzzles)


def test_names_stay_text(season):
    for page in (season.html(), season._repr_html_()):
        assert "<b>" not in page
        assert "&lt;b&gt;" in page


def test_it_goes_on_past_a_broken_game():
    with pytest.warns(records.SkippedGameWarning, match="item 2"):
        assert len(review_many(["f5d6", "f5a1", "f5f6"], **QUICK).reviews) == 2
    with pytest.raises(OthelloError, match="no game with moves"):
        review_many([Position()])


@posix_only
@needs_threads
def test_ctrl_c_keeps_the_finished_games():
    setup = "from othello.review import review_many"
    call = "print(review_many(['f5d6'] * 3, depth=40, threads=2).interrupted)"
    assert output_after_ctrl_c(call, setup) == "True"


@pytest.mark.slow
def test_a_season_from_files_to_puzzles_that_are_played_and_set(season, tmp_path):
    records.write(tmp_path / "a.pgn", GAMES[:2])
    records.write(tmp_path / "b.pgn", GAMES[2:])
    write_files(tmp_path, {"broken.txt": "f5d6\nf5a1\n"})
    words = ["review", "a.pgn", "b.pgn", "broken.txt", "--all", "--player", "doe", *FLAGS]
    done = run_command(*words, "--puzzles", "p.obf", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, f"{season}\n")
    assert "a1 flips nothing" in done.stderr
    assert list(records.read_positions(tmp_path / "p.obf")) == season.puzzles()

    done = run_command(*words, "--json", "-o", "all.pgn", cwd=tmp_path)
    assert json.loads(done.stdout)["by_colour"]["White"] == season.by_colour["White"]._asdict()
    assert list(records.read(tmp_path / "all.pgn")) == [one.record for one in season.reviews]

    def review_first(*flags):
        return run_command("review", "a.pgn", "--game=1", *FLAGS, *flags, cwd=tmp_path)

    held = {name: (tmp_path / name).read_text() for name in ("p.obf", "all.pgn")}
    assert "holds other games" in review_first("-o", "all.pgn").stderr
    for _ in range(2):
        assert review_first("-o", "one.pgn").returncode == 0
    (tmp_path / "one.pgn").write_text((tmp_path / "one.pgn").read_text().replace("}", " Why?}", 1))
    write_files(tmp_path, {"mine.html": "<p>My page"})
    assert [review_first("-o", name).returncode for name in ("one.pgn", "mine.html")] == [1, 1]
    assert review_first("--puzzles", "p.obf").returncode == 0
    assert (tmp_path / "all.pgn").read_text() == held["all.pgn"]
    puzzles = (tmp_path / "p.obf").read_text()
    assert puzzles.startswith(held["p.obf"])
    assert len(set(puzzles.splitlines())) == len(puzzles.splitlines())

    for number, (position, _) in enumerate(season.puzzles(), 1):
        choice = ["--game", number] if number > 1 else []
        done = run_command("play", "--moves", "p.obf", *choice, stdin="quit\n", cwd=tmp_path)
        assert (done.returncode, " plays " in done.stdout) == (0, False)
        assert position.render("pretty").splitlines()[1] in done.stdout
    write_files(tmp_path, {"a.toml": "task='agent'\n[[marks]]\npositions='p.obf'\npoints=1"})
    assert Assignment.load(tmp_path / "a.toml").max_score == 1


@pytest.mark.parametrize("command", ["analyse", "solve"])
def test_a_position_within_a_game(command):
    game = GAMES[0]
    within = run_command(command, game.transcript(), "--ply", 55).stdout
    alone = run_command(command, game.positions()[55].obf()).stdout
    assert within.split("nodes")[0] == alone.split("nodes")[0] != ""
    assert "add --ply N" in run_command(command, game.transcript()).stderr
    beyond = run_command(command, "f5d6", "--ply", 3)
    assert (beyond.returncode, "ends at ply 2, before ply 3" in beyond.stderr) == (1, True)


def test_games_keep_their_numbers_and_a_name_may_be_spelt_in_two_ways(season, tmp_path):
    assert season.numbers == (1, 2, 4)
    assert "Game 4 (Doe Jane v <b>)" in str(season)
    spelt = [records.Record(GAMES[0].game(), black=name) for name in ("Jane Doe", "DOE, Jane")]
    assert review_many(spelt, player="doe", **QUICK).by_colour["Black"].games == 2

    records.write(tmp_path / "all.pgn", GAMES)
    shown = run_command("analyse", tmp_path / "all.pgn", "--game", 4, "--ply", 56, "--json").stdout
    assert Position(json.loads(shown)["position"]) == GAMES[3].positions()[56]
