import numpy as np
import pytest

from othello import IllegalMoveError, OthelloError, Position, othello, records
from othello.batch import from_action, playouts, replay, to_planes
from support import each_case


def without_passes(moves, size):
    order = np.argsort(moves == size * size, axis=1, kind="stable")
    return np.take_along_axis(np.where(moves == size * size, -1, moves), order, axis=1)


@pytest.mark.parametrize("passes", [True, False])
@pytest.mark.parametrize("size", [4, 6, 8])
def test_against_position(size, passes):
    _, moves = playouts(Position(size=size), 150, seed=size, moves=True)
    assert (moves == size * size).any()
    moves = moves if passes else without_passes(moves, size)
    played = replay(moves, size=size, passes=passes)
    assert [array.dtype for array in played] == [np.int8, bool, bool, np.int8]
    for game, actions in enumerate(moves):
        position = Position(size=size)
        for ply, action in enumerate(actions[actions >= 0]):
            flips = position.flips(from_action(action, size))
            position = position.after(from_action(action, size))
            if position.must_pass and not passes:
                position = position.after(None)
            board, legal, flipped, turn = (array[game, ply] for array in played)
            assert board.tolist() == position.grid()
            assert np.flatnonzero(legal).tolist() == position.legal_actions()
            assert [tuple(square) for square in np.argwhere(flipped) + 1] == flips
            assert "BW"[turn] == position.turn
    assert not any(array[moves < 0].any() for array in played[:3])
    assert np.array_equal(played.turns < 0, moves < 0)


@each_case("replays.tsv")
def test_turns_and_faults(case):
    moves = [[int(action) for action in case["moves"].split()]]
    start = Position(case["board"], case["turn"])
    try:
        found = str(replay(moves, passes=case["passes"] == "yes", starts=start).turns[0].tolist())
    except IllegalMoveError as error:
        found = str(error)
    assert found.startswith(case["turns_or_error"])


def test_records_with_their_own_starts():
    games = [
        othello.from_transcript("f5d6c3"),
        othello.from_transcript("d6", Position().after("f5")),
    ]
    arrays = records.to_arrays(games)
    boards = replay(arrays.moves, starts=arrays.starts).boards
    assert [boards[0, 2].tolist(), boards[1, 0].tolist()] == [game.grid() for game in games]
    with pytest.raises(TypeError, match=r"arrays\.moves"):
        replay(arrays)


def test_a_fault_far_in_names_its_game():
    _, moves = playouts(Position(), 500, seed=1, moves=True)
    moves[499, 1] = 0
    with pytest.raises(IllegalMoveError, match=r"moves\[499, 1\] is 0: a1 flips") as raised:
        replay(moves)
    assert (raised.value.index, raised.value.move) == (499, (1, 1))


def test_any_layout_of_integers_and_no_games():
    _, moves = playouts(Position(), 40, seed=1, moves=True)
    odd = np.asfortranarray(moves.astype(">i4"))[::2]
    assert np.array_equal(replay(odd).boards, replay(moves).boards[::2])
    assert replay(moves[:0]).legal_mask.shape == (0, moves.shape[1], 65)
    assert replay(moves[:, :0]).boards.shape == (40, 0, 8, 8)


@pytest.mark.parametrize(
    ("moves", "options", "words"),
    [
        ([37, 43], {}, "shape"),
        ([[37, 43], [19]], {}, "padded with -1"),
        ([[37.0]], {}, "integers"),
        ([[37]], {"size": 5}, "from 4 to 16"),
        ([[37]], {"size": 10}, "up to 8x8"),
        ([[37]], {"starts": [Position()] * 2}, "one for each"),
        ([[37], [1]], {"starts": [Position(), Position(size=4)]}, r"starts\[1\]"),
        (np.broadcast_to(np.int8(-1), (10**7, 60)), {}, "a slice at a time"),
    ],
)
def test_wrong_calls(moves, options, words):
    with pytest.raises((OthelloError, TypeError), match=words):
        replay(moves, **options)


def test_open_spiel_has_a_plane_of_empty_squares_before_ours():
    state = pytest.importorskip("pyspiel").load_game("othello").new_initial_state()
    _, (actions,) = playouts(Position(), 1, seed=1, moves=True)
    played = replay([actions])
    for ply, action in enumerate(actions[:-1]):
        state.apply_action(action)
        ours = to_planes(Position(played.boards[0, ply], "BW"[played.turns[0, ply]]))
        assert np.array_equal(
            np.reshape(state.observation_tensor(), (3, 8, 8)), [~ours.any(0), *ours]
        )
