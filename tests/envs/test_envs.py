import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

from othello import IllegalMoveError, OthelloError, Position, othello
from othello.batch import from_action, from_planes, to_planes
from othello.envs import OthelloEnv, OthelloVectorEnv, pettingzoo_env
from othello.players import EnginePlayer, GreedyPlayer


def any_legal(mask, rng):
    return (mask * (1 + rng.random(mask.shape))).argmax(axis=-1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{}, {"opponent": "greedy", "side": "W", "size": 6}, {"opponent": 2, "side": None}]
)
def test_gymnasiums_checker(options):
    env = gymnasium.make("Othello-v0", render_mode="ansi", **options).unwrapped
    check_env(env)
    assert "a b c d" in " ".join(env.render().split())


@pytest.mark.filterwarnings("ignore::UserWarning")  # It would rather have arrays than dicts.
@pytest.mark.parametrize("size", [4, 8])
def test_pettingzoos_checkers(size, capsys):
    api_test(pettingzoo_env(size=size), num_cycles=200)
    seed_test(lambda: pettingzoo_env(size=size))
    render_test(lambda render_mode: pettingzoo_env(size=size, render_mode=render_mode))
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("side", ["B", "W"])
def test_an_episode_is_a_game_against_the_player(side):
    env, rng, rewards = OthelloEnv(GreedyPlayer, side=side, size=4), np.random.default_rng(1), set()
    for _ in range(60):
        (planes, info), game, ended = env.reset(), othello(size=4), False
        while not ended:
            if game.turn == side:
                assert np.array_equal(planes, to_planes(game))
                assert np.flatnonzero(env.action_masks()).tolist() == game.legal_actions()
                action = any_legal(info["action_mask"], rng)
                planes, reward, ended, _, info = env.step(action)
                game.play(from_action(action, 4))
            if not game.is_over:
                game.play(GreedyPlayer()(game.position) if game.legal_moves() else None)
        assert env.game == game
        assert np.array_equal(planes, to_planes(Position(game, side)))
        assert reward == {side: 1, None: 0}.get(game.outcome.winner, -1)
        rewards.add(reward)
    assert rewards >= {-1, 1}


@pytest.mark.parametrize("opponent", ["random", "greedy"])
@pytest.mark.parametrize("side", ["B", "W", None])
def test_each_vector_step_follows_the_rules(opponent, side):
    env = gymnasium.make_vec("Othello-v0", 16, opponent=opponent, side=side, size=4)
    assert isinstance(env, OthelloVectorEnv)
    env, rng = RecordEpisodeStatistics(env), np.random.default_rng(1)
    (planes, info), were_over, returns = env.reset(seed=1), np.zeros(16, bool), set()
    first_counts = set()
    for _ in range(60):
        before, actions = planes, any_legal(info["action_mask"], rng)
        planes, rewards, ended, truncated, info = env.step(actions)
        assert planes in env.observation_space
        assert not truncated.any()
        for index in range(16):
            now = from_planes(planes[index])
            assert (ended[index], info["illegal_action"][index]) == (now.is_over, False)
            assert np.flatnonzero(info["action_mask"][index]).tolist() == (
                now.legal_actions() or [16]
            )
            assert rewards[index] == now.is_over * np.sign(now.counts.black - now.counts.white)
            if were_over[index]:
                first_counts.add(now.counts)
            else:
                moved = from_planes(before[index]).after(from_action(actions[index], 4))
                assert now in ([reply for _, reply in moved.children()] or [Position(moved, "B")])
        if ended.any():
            returns.update(info["episode"]["r"][ended])
        were_over = ended
    assert returns >= {-1, 1}
    assert first_counts == {"B": {(2, 2)}, "W": {(1, 4)}, None: {(2, 2), (1, 4)}}[side]


def test_the_seed_decides_the_vectors_replies_and_they_are_uniform():
    def replies(seed):
        env = pickle.loads(pickle.dumps(OthelloVectorEnv(3000)))
        env.reset(seed=seed)
        return env.step(np.full(3000, 37))[0]

    assert np.array_equal(replies(1), replies(1))
    assert not np.array_equal(replies(1), replies(2))
    assert np.unique(replies(1), axis=0, return_counts=True)[1] == pytest.approx(
        [1000] * 3, abs=100
    )


def test_an_illegal_action_loses_or_raises():
    env = OthelloEnv()
    env.reset()
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(OthelloError, match="reset"):
        env.step(37)
    strict = OthelloEnv(on_illegal="raise")
    strict.reset()
    with pytest.raises(IllegalMoveError, match="a1 flips nothing"):
        strict.step(0)
    with pytest.raises(OthelloError, match="from 0 to 64"):
        strict.step(65)
    assert strict.game == othello()

    two = pettingzoo_env()
    two.reset()
    two.step(0)
    assert (two.rewards, all(two.terminations.values())) == ({"player_0": -1, "player_1": 1}, True)


@pytest.mark.parametrize("opponent", ["random", "greedy"])
def test_an_illegal_action_in_a_vector(opponent):
    env = OthelloVectorEnv(2, opponent)
    start, _ = env.reset(seed=1)
    _, rewards, ended, _, info = env.step([37, 0])
    assert rewards.tolist() == [0, -1]
    assert ended.tolist() == info["illegal_action"].tolist() == [False, True]
    planes, _, ended, _, _ = env.step([env.action_masks()[0].argmax(), -1])
    assert np.array_equal(planes[1], start[1])
    assert not ended.any()
    strict = OthelloVectorEnv(2, opponent, on_illegal="raise")
    strict.reset()
    with pytest.raises(IllegalMoveError, match="index 1: a1 flips nothing"):
        strict.step([37, 0])
    assert not strict.step([37, 37])[2].any()


def test_an_opponent_gets_the_history_and_its_failure_moves_no_game():
    def picky(position, game):
        return {"f5": "d6"}.get(game.transcript())

    env = OthelloVectorEnv(2, picky)
    env.reset()
    with pytest.raises(OthelloError, match="the opponent's move after d3 is bad"):
        env.step([37, 19])
    assert np.array_equal(env.step([37, 37])[0][0], to_planes(othello.from_transcript("f5d6")))


def test_two_agents_are_paid_by_the_outcome():
    env, rng, paid = pettingzoo_env(size=6), np.random.default_rng(3), {}
    env.reset()
    for agent in env.agent_iter():
        seen, paid[agent], ended, _, _ = env.last()
        env.step(None if ended else any_legal(seen["action_mask"], rng))
    black = {"B": 1, "W": -1}[env.unwrapped.game.outcome.winner]
    assert paid == {"player_0": black, "player_1": -black}


def game_from(env, **reset):
    env.reset(**reset)
    while not env.step(env.action_masks().argmax())[2]:
        pass
    return env.game.transcript()


@pytest.mark.parametrize(
    "options", [{"opponent": 3, "opening_plies": 6}, {"opponent": EnginePlayer(3, seed=1)}]
)
def test_each_seed_gives_a_game_of_its_own_again_and_again(options):
    env, vector = OthelloEnv(**options), OthelloVectorEnv(4, **options)
    games = [game_from(env, seed=seed) for seed in (1, 2, 3, 1)]
    assert (len(set(games)), games[0]) == (3, games[3])

    def planes_from(seed):
        vector.reset(seed=seed)
        return [vector.step(vector.action_masks().argmax(axis=1))[0] for _ in range(9)][
            -1
        ].tobytes()

    assert planes_from(1) != planes_from(2) != planes_from(1) == planes_from(1)


@pytest.mark.parametrize("plies", [1, 2, 8])
@pytest.mark.parametrize("side", "BW")
def test_after_an_opening_it_is_the_agents_turn_in_an_unfinished_game(plies, side):
    env = OthelloEnv(size=4, side=side, opening_plies=plies)
    two = pettingzoo_env(size=4, opening_plies=plies)
    for seed in range(40):
        env.reset(seed=seed)
        assert (env.game.turn, env.game.is_over) == (side, False)
        assert len(env.game.history) in (plies, plies + 1)
        two.reset(seed=seed)
        assert two.agent_selection == f"player_{plies % 2}"
        assert len(two.unwrapped.game.history) == plies


def test_a_start_of_ones_own():
    start = Position().after("f5").after("f6")
    single, vector, two = OthelloEnv(), OthelloVectorEnv(2, max_episode_steps=1), pettingzoo_env()
    assert from_planes(single.reset(options={"position": start})[0]) == start
    assert from_planes(vector.reset(options={"position": start})[0][1]) == start
    assert vector.step(vector.action_masks().argmax(axis=1))[3].all()
    assert from_planes(vector.step([0, 0])[0][0]) == start
    two.reset(options={"position": start})
    assert two.unwrapped.game.position == start
    assert from_planes(single.reset()[0]) == from_planes(vector.reset()[0][0]) == Position()

    for env in (single, vector, two):
        for options, words in [
            ({"start": start}, "no option 'start'"),
            ({"position": Position(size=4)}, "has size 4"),
            ({"position": Position("B" * 64)}, "finished game"),
        ]:
            with pytest.raises(OthelloError, match=words):
                env.reset(options=options)
    with pytest.raises(OthelloError, match="ends before the agent has a turn"):
        single.reset(options={"position": Position("WB" + "-" * 62, "W")})


def test_pixels():
    env = gymnasium.make("Othello-v0", render_mode="rgb_array", size=4).unwrapped
    check_env(env)
    env.reset(options={"position": Position("BW--/----/----/----")})
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((192, 192, 3), np.uint8)
    assert picture[24, 24:192:48, 1].tolist() == [20, 247, 138, 138]


@pytest.mark.parametrize("mode", [None, "rgb_array"])
def test_make_vec_takes_gymnasiums_own_arguments(mode):
    envs = gymnasium.make_vec("Othello-v0", 3, render_mode=mode, max_episode_steps=2)
    envs.reset(seed=1)
    flags = [envs.step(envs.action_masks().argmax(axis=1))[2:4] for _ in range(6)]
    assert [truncated.all() for _, truncated in flags] == [False, True, False] * 2
    assert not any(terminated.any() for terminated, _ in flags)
    assert len(envs.render() or ()) == (3 if mode else 0)


@pytest.mark.parametrize("opponent", [3, "level8", EnginePlayer(depth=2)])
def test_the_seed_varies_an_engine(opponent):
    def played(seed):
        env = OthelloEnv(opponent)
        env.reset(seed=seed)
        for _ in range(8):
            env.step(env.action_masks().argmax())
        return env.game.transcript()

    assert played(1) == played(1)
    assert len(set(map(played, range(8)))) > 1


@pytest.mark.parametrize("opponent", ["random", "greedy"])
def test_a_mask_resets_only_its_games(opponent):
    env = OthelloVectorEnv(3, opponent, size=4, max_episode_steps=50)
    start, info = env.reset(seed=1)
    ended = np.zeros(3, bool)
    while not ended.any():
        planes, _, ended, _, info = env.step(info["action_mask"].argmax(axis=1))
    # A game that has ended, and is not reset, still shows its end.
    mask = np.arange(3) != ended.argmax()
    after, info = env.reset(options={"reset_mask": mask})
    assert (after == np.where(mask[:, None, None, None], start, planes)).all()
    after, *_ = env.step(info["action_mask"].argmax(axis=1))
    assert (after == start).all(axis=(1, 2, 3)).tolist() == (~mask).tolist()
    with pytest.raises(OthelloError, match="booleans of shape"):
        env.reset(options={"reset_mask": [1, 0]})
