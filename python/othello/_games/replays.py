"""Played games, for a page's viewer."""

from collections.abc import Iterable

from othello._games.own_games import by_address
from othello._games.played import PlayedGame, forfeit_sentence, game_up_to
from othello._pages.viewer import Flaw, ShownGame, viewer_data
from othello.records._captions import goal_of


def replays_of(games: Iterable[PlayedGame]) -> dict[str, object]:
    shown = {address: _shown(game) for address, game in by_address(games).items()}
    return viewer_data(shown, lists_rematches=True)


def _shown(played: PlayedGame) -> ShownGame:
    game, flaws = played.game(), {}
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
    )


def _result(played: PlayedGame) -> str:
    winner, score = played.winner, played.score
    if score is None:
        return f"{winner} wins by forfeit" if winner else "Both forfeit"
    own, other = score[::-1] if winner == played.white else score
    return f"{winner} wins {own}-{other}" if winner else f"A draw, {own}-{other}"
