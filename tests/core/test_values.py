"""Equality, `repr`, copies and pickles."""

import copy
import pickle
import random

import pytest

from othello import IllegalMoveError, OthelloError, Position, othello
from support import CASES, random_game


class Named(othello):
    def __init__(self, name, size=8):
        super().__init__(size=size)
        self.name = name
        self.itself = self


class Slotted(othello):
    __slots__ = ("note", "unset")


def passing_game():
    game = othello("BW--/----/BW--/----", "W")
    game.pass_turn()
    return game


def stored(name):
    return pickle.loads((CASES / "pickles" / f"{name}.pickle").read_bytes())


GAMES = [othello(), othello(size=6), othello(turn="W"), passing_game()]
GAMES += [random_game(random.Random(size), size) for size in (4, 6, 8)]


@pytest.mark.parametrize("value", GAMES + [game.position for game in GAMES])
def test_every_way_to_copy_gives_an_equal_value(value):
    copies = [eval(repr(value)), value.copy(), copy.copy(value), copy.deepcopy(value)]
    copies += [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(6)]
    assert copies == [value] * len(copies)


def test_equality_and_hashing():
    one, transposed = othello.from_transcript("d3c3c4"), othello.from_transcript("c4c3d3")
    assert one != transposed
    assert one != one.position
    assert len({one.position, transposed.position, Position()}) == 2
    assert Position() != Position(turn="W")
    with pytest.raises(TypeError, match="unhashable"):
        hash(one)


def test_a_copy_is_independent():
    game = othello()
    game.copy().play("f5")
    game.legal_moves().clear()
    assert (game.history, len(game.legal_moves())) == ((), 4)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_subclass_travels_whole(clone):
    named, slotted = Named("final", size=4), Slotted.from_transcript("f5")
    named.play("b1")
    slotted.note = "kept"
    twin = clone(named)
    assert (type(twin), twin, twin.name) == (Named, named, "final")
    assert twin.itself is twin
    assert (clone(slotted), clone(slotted).note) == (slotted, "kept")
    assert named.copy().name == "final"


def test_version_1_pickles_open():
    assert stored("position.v1") == Position(size=6).after("c2")
    assert stored("values.v1") == ((6, 7), ("B", 16, 0))

    implied, explicit = stored("game-implied-pass.v1"), stored("game-explicit-pass.v1")
    assert implied == othello.from_transcript("d3c3b3b2f5a3a1c1e3")
    implied.undo()
    explicit.undo()
    assert (len(implied.history), explicit) == (8, passing_game())

    error = stored("error.v1")
    assert (type(error), error.line, error.game, error.move) == (IllegalMoveError, 12, 1, (4, 4))
    assert error.legal_moves == [(3, 5), (4, 6), (5, 3), (6, 4)]
    assert error.output == "(3,5) (4,6) (5,3) (6,4)\n"
    assert str(error).startswith("line 12: (4,4) is already taken")


def test_payloads_are_pinned():
    assert Position(size=4).__reduce__() == (Position, ("----/-WB-/-BW-/----", "B"))
    assert passing_game().__getstate__() == (1, "BW--/----/BW--/----", "W", "--", {}, {})


@pytest.mark.parametrize(("state", "words"), [((3,), "upgrade"), ((1, 2), "damaged"), ((), "dam")])
def test_a_newer_or_damaged_payload_is_refused(state, words):
    with pytest.raises(OthelloError, match=words):
        othello().__setstate__(state)


def test_a_position_that_is_kept_never_changes_while_others_come_and_go():
    rng, kept = random.Random(1), []
    for size in (4, 6, 8) * 30:
        for position in random_game(rng, size).positions():
            children = [(child, child.obf()) for _, child in position.children()]
            kept += rng.sample(children, min(len(children), rng.random() < 0.1))
    assert len(kept) > 256
    assert [position.obf() for position, _ in kept] == [text for _, text in kept]
