"""Running a player, whatever it is and whoever wants its move.

`resolve` turns a name, level, class or file into a player. A `host` asks it for a move and judges
the answer. `calling` runs anyone's Python code, and `surroundings` keeps players in one process
apart. `file_player` and `programs` have the players that come from outside Python's memory.
"""
