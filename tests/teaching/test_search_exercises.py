import math

import pytest

from othello.teaching import EXERCISES, SEARCH_EXERCISES, check

pytestmark = pytest.mark.slow

RIGHT = """
def search(position, depth, evaluate, alpha=-math.inf, beta=math.inf):
    if position.is_over:
        return evaluate(position), None
    if depth == 0:
        return evaluate(position), None  # leaf
    best = (-math.inf, None)
    for move, child in position.children():
        value = -search(child, depth - 1, evaluate, -beta, -alpha)[0]
        if value > best[0]:
            best = (value, move)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best
"""
UNPRUNED = ("if alpha >= beta", "if False")
BOTH = {
    "negate the evaluation at depth 0": (
        "evaluate(position), None  #",
        "-evaluate(position), None #",
    ),
    "do not negate a child": ("-search(", "search("),
    "stop at a forced pass": ("position.is_over", "not position.legal_moves()"),
    "keep your starting value. Use children": (
        "position.children()",
        "[(m, position.after(m)) for m in position.legal_moves()]",
    ),
    "pass cost no depth": ("depth - 1", "depth - (move is not None)"),
    "one ply too little": ("depth == 0", "depth <= 1"),
    "starts at 0": ("best = (-math.inf", "best = (0"),
    "your move does not reach it": ("(value, move)", "(value, position.children()[0][0])"),
    "must return a pair": ("return best", "return best[0]"),
}
PRUNING = {
    "pass (-beta, -alpha) down": ("-beta, -alpha)", "alpha, beta)"),
    "not (-alpha, -beta)": ("-beta, -alpha)", "-alpha, -beta)"),
    "strictly better": (
        "value > best[0]:\n            best = (value,",
        "value >= alpha:\n            best = (value,",
        "return best",
        "return max(best[0], alpha), best[1]",
    ),
    "prune too little": UNPRUNED,
}


def function(*changes):
    source, names = RIGHT, {"math": math}
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    exec(source, names)
    return names["search"]


@pytest.mark.parametrize("seed", range(2))
def test_right_solutions_pass_in_any_order_of_moves(seed):
    assert (list(SEARCH_EXERCISES), len(EXERCISES)) == (["minimax", "alpha_beta"], 5)
    assert check("minimax", function(*UNPRUNED), seed=seed, time_limit=30)
    for order in ("children()", "children()[::-1]"):
        assert check(
            SEARCH_EXERCISES["alpha_beta"], function("children()", order), seed=seed, time_limit=30
        )


@pytest.mark.parametrize("words", BOTH)
@pytest.mark.parametrize("name", SEARCH_EXERCISES)
def test_a_usual_mistake_is_named_on_a_small_board(name, words):
    changes = BOTH[words] + (UNPRUNED if name == "minimax" else ())
    result = check(name, function(*changes), show=False, time_limit=30)
    assert (result.passed, result.position.size) == (False, 4)
    assert words in result.hint
    assert "image/svg+xml" in result._repr_html_()


@pytest.mark.parametrize("words", PRUNING)
def test_a_mistake_in_pruning_is_named(words):
    assert words in check("alpha_beta", function(*PRUNING[words]), show=False, time_limit=30).hint
