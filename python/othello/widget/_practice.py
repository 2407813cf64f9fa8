"""A drill on the board: a session for each puzzle, and another for the game that it came from."""

from othello import OthelloError, othello
from othello.review import Answer, Drill
from othello.widget._loading import Loaded, load
from othello.widget._opponent import Opponent
from othello.widget._session import Session

_HOW_TO_GO_ON = "Click a move to play it out, or go on."


class Practice:
    """Its `session` is the one on show."""

    def __init__(self, drill: Drill) -> None:
        self._drill = drill
        self._begin()

    def _begin(self) -> None:
        position, self._question = self._drill.position, str(self._drill)
        defender = Opponent(self._drill.defender, name="the defender")
        self.session = self._puzzle = Session(Loaded(othello(position)), defender, position.turn)
        self._answer: Answer | None = None

    @property
    def is_asking(self) -> bool:
        """Until there is an answer, nothing may give it away."""
        return self._answer is None and not self._drill.is_over

    def answer(self, square: str) -> None:
        try:
            self._answer = self._drill.answer(square)
        except OthelloError as error:
            self.session.news = [f"{error}."]
        else:
            self.session.news = [_HOW_TO_GO_ON]

    def next(self) -> None:
        if not self._drill.is_over:
            self._drill.next()
        if self._drill.is_over:
            self.session.clear()
        else:
            self._begin()

    def toggle_source(self) -> None:
        if self.session is not self._puzzle:
            self.session = self._puzzle
        elif self._has_source and (source := self._drill.source):
            self.session = Session(load(source.game), None, self._drill.position.turn)
            self.session.seek(source.ply - 1)
            self.session.news = [self._drill.story()]

    @property
    def _has_source(self) -> bool:
        return not (self.is_asking or self._drill.is_over) and self._drill.source is not None

    def view(self) -> dict[str, object]:
        """What it adds to the session's view, or changes in it."""
        answer, is_over = self._answer, self._drill.is_over
        drill = {
            "text": str(self._drill if is_over else answer or self._question),
            "verdict": "" if is_over or not answer else "right" if answer.correct else "wrong",
            "asking": self.is_asking,
            "over": is_over,
            "has_source": self._has_source,
            "in_source": self.session is not self._puzzle,
        }
        if not answer or drill["in_source"] or self.session.ply or self.session.hint:
            return {"drill": drill}
        labels = {move: f"{score:+}" for move, score in answer.scores.items() if move}
        best = [move for move in labels if answer.scores[move] == max(answer.scores.values())]
        return {
            "drill": drill,
            "board": str(self.session.viewed().svg(labels=labels, highlight=best)),
        }
