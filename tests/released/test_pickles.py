"""Pickles of every public class, as version 0.1.0 stored them."""

import inspect
import json
import pickle
import pickletools
import pkgutil
import re

import pytest

from othello import Position
from released.samples import samples
from support import CASES

STORED = (CASES / "released/every-class.v1.pickle").read_bytes()
NAMES = json.loads((CASES / "released/interface.v1.json").read_text(encoding="utf-8"))["names"]


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return samples()


def test_the_sample_has_every_class_that_could_be_pickled():
    values = [pkgutil.resolve_name(name) for name in NAMES]
    classes = set(filter(inspect.isclass, values))
    stored = {type(value) for value in pickle.loads(STORED)}
    assert [one.__name__ for one in classes - stored] == ["GameWidget"]


def described(value):
    """To six decimals, since the last digits of a rating depend on the platform's logarithm."""
    return type(value), re.sub(r"(\.\d{6})\d+", r"\1", f"{value!r} {value!s}")


def test_each_stored_value_opens_as_one_made_today(fresh):
    for stored, made in zip(pickle.loads(STORED), fresh, strict=True):
        assert described(stored) == described(made)


def test_stored_players_play_on(fresh):
    pairs = [pair for pair in zip(pickle.loads(STORED), fresh, strict=True) if callable(pair[0])]
    assert len(pairs) == 5
    for stored, made in pairs:
        if hasattr(stored, "path"):
            stored.path = made.path = CASES / stored.path
        assert stored(Position()) == made(Position())


def test_new_pickles_name_public_modules(fresh):
    texts = {text for _, text, _ in pickletools.genops(pickle.dumps(fresh)) if type(text) is str}
    private = {text for text in texts if text.startswith("othello.") and "._" in text}
    assert private == set()
