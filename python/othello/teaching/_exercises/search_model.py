"""A reference minimax and alpha-beta, which can also imitate each of the usual mistakes."""

import math
from dataclasses import dataclass

from othello import Position
from othello._base.types import Square
from othello._guest.exercises import evaluate

# Each mistake by name, with its hint.
MISTAKES = {
    "negated leaf": "You negate the evaluation at depth 0. It is already for the side to move.",
    "negated end": "You negate the evaluation of a finished game. Return it as it is.",
    "negated both": "You negate the evaluation. It is already for the side to move.",
    "no negation": "You do not negate a child's value. What is good for them is bad for you.",
    "least": "You take the least value, where the side to move chooses the greatest.",
    "black's view": "Your value is for Black, but it must be for the side to move.",
    "pass ends": "You stop at a forced pass. The game goes on: the pass is the one child.",
    "pass is lost": "At a forced pass you keep your starting value. Use children().",
    "free pass": "You let a pass cost no depth. Here it is a ply like any other.",
    "pass keeps sign": "You do not negate the value after a pass, though the turn changes.",
    "end is lost": "When the game is over you keep your starting value. Return its evaluation.",
    "own ending": "You score a finished game yourself. Here `evaluate` does that too.",
    "too deep": "You look one ply too far: at depth 0, only evaluate.",
    "too shallow": "You look one ply too little: at depth 1, evaluate each child.",
    "starts at zero": "Your best value starts at 0, which is wrong where every move loses.",
    "unswapped window": "The window is wrong: a child gets (-beta, -alpha), not (-alpha, -beta).",
    "unnegated window": "The window is wrong: a child gets (-beta, -alpha), not (beta, alpha).",
}


@dataclass
class Search:
    """Runs minimax, or alpha-beta if it `prunes`, with any `mistake`. It counts `evaluations`."""

    prunes: bool = False
    mistake: str = ""
    evaluations: int = 0

    def value(self, position: Position, depth: int) -> float:
        depth += {"too deep": 1, "too shallow": -1}.get(self.mistake, 0)
        value = self._value(position, max(depth, 0), -math.inf, math.inf)
        return -value if self.mistake == "black's view" and position.turn == "W" else value

    def _leaf(self, position: Position, depth: int) -> float:
        self.evaluations += 1
        outcome = position.outcome
        if outcome and self.mistake == "own ending":
            lead = outcome.black - outcome.white
            return lead if position.turn == "B" else -lead
        if outcome and depth > 0 and self.mistake == "end is lost":
            return -math.inf
        is_negated = self.mistake in ("negated both", "negated end" if outcome else "negated leaf")
        return -evaluate(position) if is_negated else evaluate(position)

    def _value(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        if depth == 0 or position.is_over or (position.must_pass and self.mistake == "pass ends"):
            return self._leaf(position, depth)
        if position.must_pass and self.mistake == "pass is lost":
            return -math.inf
        values = [0.0] if self.mistake == "starts at zero" else []
        for move, child in position.children():
            values.append(self._after(move, child, depth, alpha, beta))
            alpha = max(alpha, values[-1])
            if self.prunes and alpha >= beta:
                break
        return min(values) if self.mistake == "least" else max(values)

    def _after(
        self, move: Square | None, child: Position, depth: int, alpha: float, beta: float
    ) -> float:
        window = {
            "unswapped window": (-alpha, -beta),
            "unnegated window": (beta, alpha),
        }.get(self.mistake, (-beta, -alpha))
        is_free = move is None and self.mistake == "free pass"
        keeps_sign = self.mistake == "no negation" or (
            move is None and self.mistake == "pass keeps sign"
        )
        value = self._value(child, depth if is_free else depth - 1, *window)
        return value if keeps_sign else -value
