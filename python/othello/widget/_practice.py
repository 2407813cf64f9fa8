"""A drill on the board: a session for each puzzle, and another for the game that it came from."""

from othello import OthelloError, othello
from othello.review import Answer, Drill
from othello.widget._loading import Loaded, load
from othello.widget._opponent import Opponent
from othello.widget._session import Session

_HOW_TO_GO_ON = "Click a move to play it out, or go on."


class Practice:
    """A drill in the widget. `session` is the one on show: the puzzle's, or its source game's."""

    def __init__(self, drill: Drill) -> None:
        self._drill, self._step = drill, -1
        self.session = self._puzzle = Session(Loaded(othello()), None, "B")
        self._answer: Answer | None = None
        self.keep_up()

    def keep_up(self) -> None:
        """Show the puzzle that the drill has now. Python or another board may have moved it on."""
        if self._step == self._drill._steps:
            return
        self._step, self._answer = self._drill._steps, None
        self.session.clear()
        if not self._drill.is_over:
            position = self._drill.position
            defender = Opponent(self._drill.defender, "the defender")
            self.session = Session(Loaded(othello(position)), defender, position.turn)
            self._puzzle = self.session

    @property
    def is_asking(self) -> bool:
        """Whether the puzzle awaits its answer, which nothing may give away meanwhile."""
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
        self.keep_up()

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
        """Return the entries that the drill adds to the session's view, or replaces in it."""
        answer, is_over = self._answer, self._drill.is_over
        drill = {
            "text": str(answer or self._drill),
            "verdict": ("right" if answer.correct else "wrong") if answer else "",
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
