"""A session as the plain data that the page draws."""

from othello import Svg, othello, square_name
from othello._base.terms import COLOUR_NAMES
from othello.review import review
from othello.widget._session import Session

_CONTENTS = {"B": "black", "W": "white", "-": "empty"}


def view(session: Session, caption: str, shows_review: bool) -> dict[str, object]:
    """Only `board` and `plot` are markup, and neither holds a user's text."""
    game = session.viewed()
    shown: dict[str, object] = {
        "caption": caption,
        "board": _board(session, game),
        "size": game.size,
        "squares": _squares(game),
        "ply": session.ply,
        "plies": len(session.game.history),
        "error": session.error,
        "hinting": session.hint is not None,
        "plot": "",
        "mistakes": [],
    }
    news = session.news
    if shows_review:
        judged = review(session.game)
        shown["plot"] = judged.svg(session.ply)
        worst = sorted(judged.worst(), key=lambda verdict: verdict.ply)
        shown["mistakes"] = [{"ply": v.ply, "text": f"{v.ply}. {v}"} for v in worst]
        if session.ply and not news:
            news = [f"{judged.verdicts[session.ply - 1]}."]
    return {**shown, "status": " ".join([*news, _status(session, game)])}


def _board(session: Session, game: othello) -> Svg:
    hint = session.hint
    if hint is None or hint.position != game.position:
        return game.svg(hints=not session.awaits_opponent)
    return hint.svg()


def _squares(game: othello) -> list[dict[str, object]]:
    lines, legal = range(1, game.size + 1), game.legal_moves()
    return [
        {"name": square_name(at), "holds": _CONTENTS[game[at]], "legal": at in legal}
        for at in ((row, col) for row in lines for col in lines)
    ]


def _status(session: Session, game: othello) -> str:
    end = game.outcome
    if end is not None:
        result = f"{COLOUR_NAMES[end.winner]} wins" if end.winner else "a draw,"
        return f"Game over: {result} {max(end.black, end.white)}-{min(end.black, end.white)}."
    if game.must_pass:
        return f"{COLOUR_NAMES[game.turn]} has no move and must pass."
    return (
        f"{COLOUR_NAMES[game.turn]} {'is thinking...' if session.awaits_opponent else 'to move.'}"
    )
