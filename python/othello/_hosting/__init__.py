"""Running a player, whatever it is and whoever wants its move.

`resolve` turns a name, level, class or file into a player. A `host` asks it for a move and judges
the answer. Players in other processes are `programs` or Python `functions`, and `contenders` gives
each game a fresh copy of any player. `calling` runs anyone's Python code in this process, where
`surroundings` keeps players apart.
"""
