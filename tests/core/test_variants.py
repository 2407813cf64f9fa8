"""Larger boards and the game for the fewest discs, in every part of the library."""

import copy
import io
import pickle
import random

import numpy as np
import pytest

import reference
from othello import OthelloError, Position, batch, othello, parse_square, records, square_name
from othello.arena import tournament
from othello.envs import OthelloEnv, OthelloVectorEnv, pettingzoo_env
from othello.explorer import Database, opening_name
from othello.players import EnginePlayer, GreedyPlayer, RandomPlayer
from othello.review import review
from othello.search import analyse, solve
from support import CASES, random_game, run_command

VARIANTS = [(size, goal) for size in range(4, 17, 2) for goal in ["most", "fewest"]]
each_variant = pytest.mark.parametrize(("size", "goal"), VARIANTS)
some_variants = pytest.mark.parametrize(
    ("size", "goal"), [(6, "fewest"), (8, "fewest"), (10, "most"), (16, "fewest")]
)


def games_of(size, goal):
    """A whole game, and one that starts in the middle of it."""
    whole = random_game(random.Random(size), size, goal=goal)
    return [whole, othello.from_transcript(whole.history[5:], whole.positions()[5])]


def test_squares_have_names_up_to_p16():
    assert (parse_square("P16"), square_name((10, 9))) == ((16, 16), "i10")


def test_the_goal_is_a_part_of_the_position():
    most, fewest = Position(), Position(goal="fewest")
    assert len({most, fewest}) == len({most.canonical(), fewest.canonical()}) == 2
    assert othello(most) != othello(fewest)
    assert {image.goal for image in [*fewest.symmetries(), fewest.after("f5")]} == {"fewest"}
    assert Position(fewest, "W").goal == othello(fewest).goal == "fewest"


@each_variant
def test_a_game_reads_back_from_its_texts_and_its_pickle(size, goal):
    for game in games_of(size, goal):
        assert othello.from_transcript(game.transcript()).positions() == game.positions()
        assert pickle.loads(pickle.dumps(game)).positions() == game.positions()
        for position in game.positions()[:: size * 2]:
            assert pickle.loads(pickle.dumps(position)) == copy.copy(position) == position
            assert eval(repr(position)) == position
            assert Position(position.render("pretty")) == position


@each_variant
@pytest.mark.parametrize("suffix", ["pgn", "ggf", "csv", "txt"])
def test_a_record_reads_back_equal(size, goal, suffix, tmp_path):
    written = [records.Record(game) for game in games_of(size, goal)]
    records.write(tmp_path / f"a.{suffix}", written)
    found = list(records.read(tmp_path / f"a.{suffix}"))
    assert [one.positions() for one in found] == [one.positions() for one in written]
    assert suffix == "txt" or found == written
    assert pickle.loads(pickle.dumps(written)) == written


@pytest.mark.parametrize("size", range(4, 17, 2))
def test_a_flat_list_of_squares_is_a_board(size):
    position = Position(size=size)
    assert Position([disc for row in position.grid() for disc in row]) == position


@pytest.mark.parametrize("size", [8, 10, 16])
def test_move_numbers_may_count_a_late_pass_that_is_not_written(size):
    games = (random_game(random.Random(seed), size) for seed in range(100))
    game = next(one for one in games if None in one.history[-9:-2])
    plies = enumerate(game.history, 1)
    moves = " ".join(f"{number}. {square_name(move)}" for number, move in plies if move)
    records.write(pgn := io.StringIO(), game.start, format="pgn")
    tags = pgn.getvalue().partition("\n\n")[0]
    for text in (f"{tags}\n\n{moves} 1-0", f"{size}x{size}; {moves} 1-0"):
        assert othello.from_transcript(text).history == game.history


def test_ggf_has_the_size_and_the_goal_in_its_type(tmp_path):
    records.write(tmp_path / "a.ggf", [othello(size=10, goal="fewest")])
    assert "TY[10a]" in (tmp_path / "a.ggf").read_text()


def test_what_an_assignment_wrote_with_its_variant_tag_has_the_goal():
    found = list(records.read(CASES / "results/fewest/marks/games.pgn"))
    found.append(pickle.loads((CASES / "pickles/record-fewest.v3.pickle").read_bytes()))
    assert {(one.start.goal, "Variant" in one.tags) for one in found} == {("fewest", False)}
    assert (found[-1].score, found[-1].position.outcome.winner) == ((6, 10), "B")


@each_variant
def test_the_solver_agrees_with_plain_minimax(size, goal):
    for seed in range(4 if size <= 8 else 1):
        position = random_game(random.Random(seed), size, 6 if size <= 10 else 4, goal).position
        score = reference.minimax(position.render().split(), position.turn, goal)
        assert solve(position).score == analyse(position).score == score


@some_variants
def test_a_review_judges_for_the_goal(size, goal):
    game = random_game(random.Random(1), size, goal=goal)
    judged = review(game, depth=1, exact_empties=8)
    for verdict, position in list(zip(judged.verdicts, game.positions(), strict=False))[-6:]:
        scores = analyse(position)
        assert verdict.loss == scores.score - scores[verdict.move]
    assert {"B": "Black wins", "W": "White wins"}[game.outcome.winner] in judged.html()


@some_variants
def test_a_level_beats_random_moves(size, goal):
    players = {"level": EnginePlayer(4), "random": RandomPlayer()}
    result = tournament(players, games=4, size=size, goal=goal, seed=1, workers=1)
    assert sum(game.points["level"] for game in result.games) >= 3
    assert {(game.record().start.size, game.game().goal) for game in result.games} == {(size, goal)}


def test_greedy_flips_the_fewest_for_the_fewest():
    position = random_game(random.Random(1), 8, 30, "fewest").position
    flipped = [len(position.flips(move)) for move in position.legal_moves()]
    assert len(position.flips(GreedyPlayer()(position))) == min(flipped) < max(flipped)


def test_a_tournament_is_not_resumed_with_another_goal(tmp_path):
    players, rules = {"a": RandomPlayer(), "b": GreedyPlayer()}, {"size": 4, "games": 2}
    tournament(players, goal="fewest", output=tmp_path, **rules)
    with pytest.raises(OthelloError, match="other goal"):
        tournament(players, goal="most", output=tmp_path, resume=True, **rules)


def test_a_batch_rewards_the_goal():
    rewards = {}
    for goal in ["most", "fewest"]:
        games, rewards[goal] = batch.Batch(1, 4, goal=goal), []
        for _ in range(30):
            rewards[goal].append(games.step(games.legal_mask.argmax(axis=1))[0][0])
        assert pickle.loads(pickle.dumps(games)).positions[0].goal == goal
    assert any(rewards["most"])
    assert rewards["fewest"] == [-reward for reward in rewards["most"]]


def test_an_environment_rewards_the_goal():
    def reward(goal):
        env = OthelloEnv(size=4, goal=goal, opponent=lambda position: position.legal_moves()[0])
        (_, info), is_over = env.reset(seed=1), False
        while not is_over:
            _, last, is_over, _, info = env.step(int(info["action_mask"].argmax()))
        return last

    assert reward("fewest") == -reward("most") != 0


LARGE = Position(size=10)


@pytest.mark.parametrize(
    "call",
    [
        lambda: batch.Batch(1, 10),
        lambda: batch.Batch.from_positions([LARGE]),
        lambda: batch.Mcts([LARGE], seed=1),
        lambda: batch.playouts(LARGE, 1, seed=1),
        lambda: batch.replay(np.array([[1]]), size=10),
        lambda: batch.to_planes(LARGE),
        lambda: OthelloEnv(size=10),
        lambda: OthelloVectorEnv(2, size=10),
        lambda: pettingzoo_env(size=10),
        lambda: Database([othello(LARGE)]),
        lambda: records.write(io.StringIO(), [LARGE], format="obf"),
    ],
)
def test_what_stays_small_says_so(call):
    with pytest.raises(OthelloError, match="up to 8x8"):
        call()


def test_nothing_takes_the_fewest_discs_for_the_most():
    game = othello.from_transcript("f5d6c3d3c4", goal="fewest")
    assert opening_name(game) is None
    with pytest.raises(OthelloError, match="for the most discs"):
        records.write(io.StringIO(), [game.position], format="obf")
    database = Database([othello.from_transcript("f5d6"), game])
    assert [one.game() for one in database.games(game.start)] == [game]


def test_the_commands_take_the_size_and_the_goal():
    game = random_game(random.Random(2), 10, 8, "fewest")
    moves = game.transcript().split(";")[1]
    by_flags = run_command("solve", moves, "--size=10", "--goal=fewest")
    by_text = run_command("solve", game.transcript())
    assert by_flags.stdout.partition("nodes")[0] == by_text.stdout.partition("nodes")[0]
    assert f"{solve(game).score:+}" in by_flags.stdout
    typed = run_command("play", "--size=16", "--white=human", stdin="10 9\n")
    assert "Transcript: 16x16;i10" in typed.stdout
    played = run_command("play", "--size=12", "--goal=fewest", "--black=random", "--white=1")
    assert othello.from_transcript(played.stdout.split("Transcript: ")[1]).goal == "fewest"


def read(text, **options):
    return list(records.read(io.StringIO(text), **options))


@pytest.mark.parametrize("text", ["f5d6 100-0", '[Result "100-0"]\n1. f5', "moves,score\nf5,1-100"])
def test_a_score_too_high_for_its_board_stays_text(text):
    (record,) = read(text)
    assert (record.score, "100" in "".join(record.tags.values())) == (None, True)


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("Fewest ;f5d6", "fewest"),
        ('[Variant "Anti-Othello"]\n1. f5', "fewest"),
        ('[Variant "othelloanti"]\n1. f5', "fewest"),
        ("moves,variant\nf5d6,Antique", "most"),
        ("pairing,moves\nP1 - P2,f5d6", "most"),
        (f"{Position()}\nBlack to move\nBlack has the fewest", "most"),
    ],
)
def test_only_what_names_the_goal_gives_it(text, goal):
    assert [record.start.goal for record in read(text)] == [goal]


def test_a_goal_is_never_dropped(tmp_path):
    with pytest.raises(OthelloError, match="names a goal"):
        read("game1 fewest;f5d6")
    with pytest.raises(OthelloError, match="the goal here is the most"):
        read("fewest;f5d6", goal="most")
    with pytest.raises(OthelloError, match="the goal here is the most"):
        tournament({"a": 1, "b": 2}, openings=["fewest;f5d6"])
    with pytest.raises(OthelloError, match="other engines play only"):
        tournament({"a": 1, "b": "gtp:engine"}, goal="fewest")
    (tmp_path / "a.txt").write_text("fewest;f5d6")
    assert "1 of 1 game" in run_command("explore", tmp_path / "a.txt").stdout
