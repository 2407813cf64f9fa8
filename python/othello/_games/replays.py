"""Turns played games into the data for a page's game viewer."""

from collections.abc import Iterable

from othello import othello, square_name
from othello._base.basics import COLOUR_NAMES
from othello._games.own_games import by_address
from othello._games.played import PlayedGame, forfeit_sentence, game_up_to
from othello._pages.viewer import Flaw, ShownGame, viewer_data
from othello._support.text import printable
from othello.records._captions import by_score, goal_of
from othello.search import score_many

# Finding a game's losing move takes some milliseconds, so a very large round robin goes without.
_MOST_SEARCHED = 3000
_DEPTH, _EXACT_EMPTIES = 3, 10


def replays_of(games: Iterable[PlayedGame], *, finds_losses: bool = False) -> dict[str, object]:
    named = by_address(games)
    finds_losses = finds_losses and len(named) <= _MOST_SEARCHED
    shown = {address: _shown(game, finds_losses) for address, game in named.items()}
    return viewer_data(shown, lists_rematches=True)


def _shown(played: PlayedGame, finds_loss: bool) -> ShownGame:
    game = played.game()
    flaws = {}
    losing_ply = 0
    if finds_loss and (loss := _losing_move(game, played.opening_plies)):
        losing_ply, flaws[losing_ply - 1] = loss
    if played.forfeit:
        game = game_up_to(played.forfeit, played)
        reasons = "\n".join(forfeit_sentence(one) for one in played.forfeits)
        flaws[len(game.history)] = Flaw(reasons, played.forfeit.square)
    return ShownGame(
        game,
        (played.black, played.white),
        _result(played),
        caption=goal_of(game.start),
        given=played.opening_plies,
        flaws=flaws,
        losing_ply=losing_ply,
    )


def _losing_move(game: othello, given: int) -> tuple[int, Flaw] | None:
    """Find the loser's last slip from a level or better position, or else the costliest slip."""
    if game.outcome is None or game.outcome.winner is None:
        return None
    positions, history = game.positions(), game.history
    depth = _DEPTH if game.size <= 8 else 1
    scores, best = score_many(positions, depth=depth, exact_empties=_EXACT_EMPTIES, threads=1)
    slips = [
        at
        for at in range(given, len(history))
        if positions[at].turn != game.outcome.winner and history[at] != best[at]
    ]
    if not slips:
        return None
    # A score is for the side to move, so a move's loss is the sum of those before and after it.
    turning = [at for at in slips if scores[at] >= 0 and scores[at + 1] > 0]
    at = turning[-1] if turning else max(slips, key=lambda at: scores[at] + scores[at + 1])
    wrong, better = square_name(history[at]), square_name(best[at])
    side = COLOUR_NAMES[positions[at].turn]
    text = f"By a quick search, {side} loses the game here with {wrong}. It prefers {better}."
    return at + 1, Flaw(text, wrong, [better])


def _result(played: PlayedGame) -> str:
    winner, score = played.winner, played.score
    if score is None:
        return f"{winner} wins by forfeit" if winner else "Both forfeit"
    sentence = by_score(*score, played.goal, (printable(played.black), printable(played.white)))
    return sentence if winner else sentence.capitalize()
