"""A session as the plain data that the page draws, and as a picture for a saved notebook."""

import zlib

from othello import Svg, _core, othello, square_name
from othello._base.basics import COLOUR_NAMES, CONTENT_NAMES
from othello._pages import render
from othello.explorer import Database, opening_name
from othello.records._captions import by_score
from othello.review import Review
from othello.widget._session import Lines, Plies, Session

_MOVES_AT_EACH_END = 3


def view(session: Session, judged: Review | None, database: Database | None) -> dict[str, object]:
    """Return the page's data. Only `board` and `plot` are markup, and neither has a user's text.

    Each text is a plain `str`, since marimo sends no subclass of it.
    """
    game = session.viewed()
    return {
        "caption": session.caption,
        "players": _players(session),
        "board": str(_board(session, game)),
        "size": game.size,
        "squares": _squares(game),
        "ply": session.ply,
        "plies": len(session.line.history),
        "live": session.is_live or game.is_over,
        "status": " ".join([*(session.news or _comment(session, judged)), _status(session)]),
        "error": session.error,
        "printed": session.printed,
        "moves": session.lines.game.transcript(),
        "hinting": session.hint is not None,
        "variation": _variation(session),
        "lines": _kept_lines(session),
        **_review(session, judged),
        **_explorer(game, database),
    }


def still(session: Session, name: str) -> dict[str, str]:
    """The MIME bundle that stays in a saved or exported notebook, where the widget has no kernel.

    It is a second output, below the widget's, whose element is known by `name`. A style sheet shows
    one of the two: the widget if it is on the page, and otherwise this.
    """
    game, variation = session.lines.game, session.lines.variation
    board, moves = _picture(game, session.game_ending), game.transcript()
    notes = [session.caption, session.game_ending or _state_of(game), moves and f"Moves: {moves}"]
    if variation is not None:
        notes.append(f"A variation was on show: {variation.transcript() or 'the start'}")
    notes = [*filter(None, notes), "This is a picture. Run the cell to get a board that plays."]
    parts = {"name": name, "stamp": stamp_of(session), "picture": board, "notes": notes}
    return {
        "text/plain": "\n".join([game.render("pretty"), *notes]),
        "image/svg+xml": str(board),
        "text/html": render("notebook_still.html", **parts),
    }


def stamp_of(session: Session) -> str:
    """Return a CSS class for the still picture, by which the page can tell that it is stale."""
    moves = f"{session.lines.game.transcript()} {session.line.transcript()}"
    return f"othello-stamp-{zlib.crc32(moves.encode())}"


def _status(session: Session) -> str:
    if session.awaits_opponent and not session.line.must_pass:
        return f"{COLOUR_NAMES[session.line.turn]} is thinking..."
    return session.ending or _state_of(session.viewed())


def _state_of(game: othello) -> str:
    if (end := game.outcome) is not None:
        return f"Game over: {by_score(end.black, end.white, game.goal)}."
    name = COLOUR_NAMES[game.turn]
    return f"{name} has no move and must pass." if game.must_pass else f"{name} to move."


def _variation(session: Session) -> str:
    if not session.in_variation:
        return ""
    return f"Variation {_described(session.lines, session.line.history)}"


def picture(session: Session) -> Svg:
    """The board on show, alone."""
    return _picture(session.viewed(), session.ending, hints=not session.awaits_opponent)


def _picture(game: othello, ending: str, hints: bool = True) -> Svg:
    """Draw the board. A game that was cut short is drawn with nobody to move."""
    return _core.cut_short_svg(game) if ending else game.svg(hints=hints)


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
        {"name": square_name(at), "holds": CONTENT_NAMES[game[at]], "legal": at in legal}
        for at in ((row, col) for row in lines for col in lines)
    ]


def _kept_lines(session: Session) -> list[str]:
    """Label the lines that were set aside. The latest is first, and has the highest number."""
    others, labels = session.lines.others(), []
    for number, plies in zip(range(len(others), 0, -1), others, strict=True):
        black, white = session.lines.replayed(plies).counts
        is_loaded = plies == session.loaded_plies
        words = "the loaded game" if is_loaded else _described(session.lines, plies)
        labels.append(f"{number}: {black}-{white}, {words}")
    return labels


def _described(lines: Lines, plies: Plies) -> str:
    shared = lines.shared_plies(plies)
    moves = list(map(square_name, plies[shared:]))
    if len(moves) > 2 * _MOVES_AT_EACH_END + 1:
        moves[_MOVES_AT_EACH_END:-_MOVES_AT_EACH_END] = ["..."]
    return f"from move {shared + 1}: {' '.join(moves) or 'no move yet'}"


def _comment(session: Session, judged: Review | None) -> list[str]:
    if session.mistake is not None:
        return [f"In the game, {session.mistake}. Try a move here."]
    in_game = session.lines.shared_plies(session.line.history)
    if judged is None or not 0 < session.ply <= min(in_game, len(judged.verdicts)):
        return []
    return [f"{judged.verdicts[session.ply - 1]}."]


def _review(session: Session, judged: Review | None) -> dict[str, object]:
    """Return the review's data. It is about the game, even while a variation is on show."""
    if judged is None:
        return {"plot": "", "reviewed": 0, "mistakes": []}
    reviewed = len(judged.verdicts)
    cursor = min(session.ply, session.lines.shared_plies(session.line.history), reviewed)
    worst = sorted(judged.worst(), key=lambda verdict: verdict.ply)
    return {
        "plot": str(judged.svg(cursor)),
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
