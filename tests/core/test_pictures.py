import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from othello import OthelloError, Position, othello


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def test_pretty():
    assert othello.from_transcript("b1", Position(size=4)).render("pretty").split("\n") == [
        "   a  b  c  d",
        "1  * [B] *  .",
        "2  .  B  B  .",
        "3  *  B  W  .",
        "4  .  .  .  .",
        "Black 4, White 1. White to move.",
    ]


@pytest.mark.parametrize(
    ("row", "status"),
    [("WB--", "Black must pass"), ("WW-B", "White wins 15-1"), ("W--B", "Draw 8-8")],
)
def test_the_status(row, status):
    position = Position([row, "----", "----", "----"])
    assert position.render("pretty").endswith(f"{status}.")
    assert status in [text.text for text in elements(position.svg(), "text")]


def test_the_turn_can_stand_in_for_the_outcome():
    blocked = Position(["W--B", "----", "----", "----"], "W")
    assert blocked.render("pretty", outcome=False).endswith("White 1. White has no move.")
    assert "White has no move" in blocked.svg(outcome=False)


def test_colour_is_the_same_picture_with_escapes():
    lines = re.sub(r"\x1b\[[\d;]*m", "", othello(size=4).render("colour", numbered=True)).split(
        "\n"
    )
    assert lines[:3] == ["   1  2  3  4", "1  ·  *  ·  · ", "2  *  ●  ●  · "]


def test_an_unknown_style():
    with pytest.raises(OthelloError, match="'plain', 'pretty' or 'colour'"):
        othello().render("fancy")


def test_the_svg_draws_and_describes_the_game():
    game = othello.from_transcript("f5")
    svg = game.svg()
    assert svg == game._repr_svg_() == svg._repr_svg_()
    assert elements(svg, "title")[0].text == "Othello board. Black 4, White 1. White to move."
    description = "Black: e4 d5 e5 f5. White: d4. Legal moves: f4 d6 f6. Last move: f5."
    assert elements(svg, "desc")[0].text == description
    radii = [circle.get("r") for circle in elements(svg, "circle")]
    assert (radii.count("16"), radii.count("5"), radii.count("4")) == (5, 3, 1)


def test_marks_are_taken_as_dicts_or_grids():
    grid = np.full((4, 4), np.nan)
    grid[0, 1], grid[3, 2] = 2, -1
    position = Position(size=4)
    svg = position.svg(heat=grid, highlight="a1")
    assert svg == position.svg(heat={"b1": 2, (4, 3): -1.0}, highlight=[(1, 1)])
    assert elements(svg, "desc")[0].text.endswith("Highlighted: a1. b1 is 2. c4 is -1.")
    shades = {(rect.get("x"), rect.get("fill-opacity")) for rect in elements(svg, "rect")}
    assert {("64", "1.00"), ("104", "0.50")} <= shades


@given(st.text(min_size=1) | st.just("</text><script>alert(1)</script>&amp;]]>"))
def test_a_label_stays_text(label):
    svg = othello().svg(labels={"a1": label})
    expected = re.sub("[\0-\x1f\ufffe\uffff]", "\ufffd", re.sub("[\t\n\r]", " ", label))
    assert expected in [text.text for text in elements(svg, "text")]
    assert not elements(svg, "script")


@pytest.mark.parametrize(
    ("marks", "error", "words"),
    [
        ({"highlight": ["e5"]}, OthelloError, "off the board"),
        ({"highlight": itertools.repeat("a1")}, OthelloError, "over 100000"),
        ({"heat": {"a1": float("inf")}}, OthelloError, "a1 is infinite"),
        ({"heat": {"a1": "hot"}}, TypeError, "heat of a1 is a number"),
        ({"labels": [[1, 2]]}, OthelloError, "4 rows of 4 values"),
    ],
)
def test_bad_marks(marks, error, words):
    with pytest.raises(error, match=words):
        Position(size=4).svg(**marks)
