"""Pickles of every public class, as each release stored them."""

import pickle
import pickletools
import re

import pytest

from othello import Position, arena, players
from othello.review import Review
from released import samples
from support import CASES

pytest.importorskip("numpy", "2", reason="NumPy 1 cannot open the arrays that NumPy 2 stored")

# Pickles of the environments name these, so they keep their modules.
PRIVATE_MODULES = {"othello.envs._tables", "othello.envs._two_agents"}
each_version = pytest.mark.parametrize("version", [1, 2])


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stored(version):
    return pickle.loads((CASES / f"released/every-class.v{version}.pickle").read_bytes())


def stored_and_fresh(version):
    return list(zip(stored(version), getattr(samples, f"version_{version}")(), strict=True))


def test_an_assignments_report_opens():
    report = pickle.loads((CASES / "pickles/assignment-report.v3.pickle").read_bytes())
    assert (report.score, report.seed, report.marks[0].games) == (3, None, ())
    assert report.to_dict()["marks"][1]["summary"] == "a best move in 1 of 1"
    assert str(report).endswith("Result: 3 of 10")


def described(value):
    """To three decimals, since the last digits of a rating depend on how it is reached."""
    return type(value), re.sub(r"(\.\d{3})\d+| at 0x\w+", r"\1", f"{value!r} {value!s}")


@each_version
def test_each_stored_value_opens_as_one_made_today(version):
    for old, new in stored_and_fresh(version):
        if isinstance(old, Review):  # A new one also says which moves change the result.
            assert (old, old.record) == (new, new.record)
            assert str(old) == str(new).replace(", changes the result", "")
        else:
            assert described(old) == described(new)


@each_version
def test_stored_players_play_on(version):
    others = arena.ProgramPlayer | players.GtpPlayer | players.NBoardPlayer
    pairs = [pair for pair in stored_and_fresh(version) if callable(pair[0])]
    assert len(pairs) == {1: 5, 2: 9}[version]
    for old, new in pairs:
        if isinstance(old, others):
            assert vars(old) == vars(new)
            continue
        if isinstance(old, arena.FilePlayer):
            old.path = new.path = CASES / old.path
        if getattr(old, "seconds_per_game", None):
            assert Position().is_legal(old(Position(), players.Clock(0.01, None)))
        else:
            assert old(Position()) == new(Position())


def test_stored_environments_play_on():
    pairs = [pair for pair in stored_and_fresh(2) if hasattr(pair[0], "metadata")]
    assert len(pairs) == 5
    for old, new in pairs:
        action = [1] * old.num_envs if hasattr(old, "num_envs") else 1
        if "EnginePlayer" in str(pickle.dumps(old)):  # The seed did not yet vary its moves.
            assert old.observation_space.contains(old.step(action)[0])
            assert repr(old.reset(seed=1)) == repr(new.reset(seed=1))
        assert repr(old.step(action)) == repr(new.step(action))
        assert getattr(old, "game", None) == getattr(new, "game", None)


def test_new_pickles_name_public_modules():
    pickled = pickle.dumps(samples.version_2())
    texts = {text for _, text, _ in pickletools.genops(pickled) if type(text) is str}
    private = {text for text in texts if text.startswith("othello.") and "._" in text}
    assert private == PRIVATE_MODULES
