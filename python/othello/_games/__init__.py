"""Games between players, for tournaments and for marking alike.

`referee` plays one game, `openings` chooses its start, and `played` has its result. `own_games` and
`replays` get played games ready for reports and pages.
"""
