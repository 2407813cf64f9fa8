"""A session as the plain data that the page draws, and as a picture for a saved notebook."""

from othello import Svg, _core, othello, square_name
from othello._base.terms import COLOUR_NAMES, move_name
from othello._pages import render
from othello._support.text import clipped
from othello.explorer import Database, opening_name
from othello.review import Review
from othello.widget._session import Lines, Plies, Session

_CONTENTS = {"B": "black", "W": "white", "-": "empty"}


def view(session: Session, judged: Review | None, database: Database | None) -> dict[str, object]:
    """Only `board` and `plot` are markup, and neither holds a user's text."""
    game = session.viewed()
    return {
        "caption": session.caption,
        "players": _players(session),
        "board": _board(session, game),
        "size": game.size,
        "squares": _squares(game),
        "ply": session.ply,
        "plies": len(session.line.history),
        "live": session.is_live or game.is_over,
        "status": " ".join([*(session.news or _comment(session, judged)), _status(session)]),
        "error": session.error,
        "printed": session.printed,
        "hinting": session.hint is not None,
        "variation": _variation(session),
        "lines": [_described(session.lines, line) for line in session.lines.others()],
        **_review(session, judged),
        **_explorer(game, database),
    }


def still(session: Session, name: str) -> dict[str, str]:
    """The MIME bundle that stays in a saved or exported notebook, where the widget has no kernel.

    It is a second output, below the widget's, whose element is known by `name`. A style sheet shows
    one of the two: the widget if it is on the page, and otherwise this.
    """
    board, moves = picture(session), session.line.transcript()
    notes = [session.caption, _variation(session), _status(session), moves and f"Moves: {moves}"]
    notes = [*filter(None, notes), "This is a picture. Run the cell to get a board that plays."]
    return {
        "text/plain": "\n".join([session.viewed().render("pretty"), *notes]),
        "image/svg+xml": str(board),
        "text/html": render("notebook_still.html", name=name, picture=board, notes=notes),
    }


def _status(session: Session) -> str:
    game = session.viewed()
    if (end := game.outcome) is not None:
        result = f"{COLOUR_NAMES[end.winner]} wins" if end.winner else "a draw,"
        return f"Game over: {result} {max(end.black, end.white)}-{min(end.black, end.white)}."
    if session.ending:
        return session.ending
    name = COLOUR_NAMES[game.turn]
    if game.must_pass:
        return f"{name} has no move and must pass."
    return f"{name} is thinking..." if session.awaits_opponent else f"{name} to move."


def _variation(session: Session) -> str:
    if not session.in_variation:
        return ""
    return f"Variation {_described(session.lines, session.line.history)}"


def picture(session: Session) -> Svg:
    """The board alone. A game that was cut short has nobody to move."""
    game = session.viewed()
    if session.ending:
        return _core.cut_short_svg(game)
    return game.svg(hints=not session.awaits_opponent)


def _board(session: Session, game: othello) -> Svg:
    hint, mistake = session.hint, session.mistake
    if hint is not None and hint.position == game.position:
        return hint.svg()
    if mistake is not None and mistake.move is not None:
        return game.svg(labels={mistake.move: "?"})
    return picture(session)


def _players(session: Session) -> str:
    if session.opponent is None:
        return "You move for both sides."
    return f"You play {COLOUR_NAMES[session.side]} against {session.opponent.name}."


def _squares(game: othello) -> list[dict[str, object]]:
    lines, legal = range(1, game.size + 1), game.legal_moves()
    return [
        {"name": square_name(at), "holds": _CONTENTS[game[at]], "legal": at in legal}
        for at in ((row, col) for row in lines for col in lines)
    ]


def _described(lines: Lines, plies: Plies) -> str:
    shared = lines.shared_plies(plies)
    moves = " ".join(map(move_name, plies[shared:])) or "no move yet"
    return f"from move {shared + 1}: {clipped(moves, 39)}"


def _comment(session: Session, judged: Review | None) -> list[str]:
    if session.mistake is not None:
        return [f"In the game, {session.mistake}. Try a move here."]
    in_game = session.lines.shared_plies(session.line.history)
    if judged is None or not 0 < session.ply <= min(in_game, len(judged.verdicts)):
        return []
    return [f"{judged.verdicts[session.ply - 1]}."]


def _review(session: Session, judged: Review | None) -> dict[str, object]:
    """It is always the game's, also while a variation is on show."""
    if judged is None:
        return {"plot": "", "reviewed": 0, "mistakes": []}
    reviewed = len(judged.verdicts)
    cursor = min(session.ply, session.lines.shared_plies(session.line.history), reviewed)
    worst = sorted(judged.worst(), key=lambda verdict: verdict.ply)
    return {
        "plot": judged.svg(cursor),
        "reviewed": reviewed,
        "mistakes": [{"ply": one.ply, "text": f"{one.ply}. {one.with_result()}"} for one in worst],
    }


def _explorer(game: othello, database: Database | None) -> dict[str, object]:
    if database is None:
        return {"opening": "", "played": []}
    table, name = database.moves(game), opening_name(game)
    note = f"Results for {COLOUR_NAMES[game.turn]}:" if table else "No game goes on from here."
    return {
        "opening": f"{name}. {note}" if name else note,
        "played": table.cells() if table else [],
    }
