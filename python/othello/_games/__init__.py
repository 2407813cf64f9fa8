"""Games between players, for tournaments and for marking alike.

The `referee` plays a game from one of the `openings`, and says how it was `played`. `own_games` and
`replays` get played games ready for reports and pages.
"""
