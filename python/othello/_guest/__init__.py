"""What runs inside a player's own process. It is the part of the package that students always see.

There it is imported as `_guest`, without the rest of the package. So its modules import each other
relatively, and those that every job loads use nothing that is slow to import, not even `typing`.

`startup` and one of `none`, `names` and `rules` go on a student's PYTHONPATH. Those three stand in
for the package, with as much of it as the assignment allows. `include` is for C++ compilers.
"""

import os

FOLDER = os.path.dirname(os.path.abspath(__file__))
PACKAGE = os.path.dirname(FOLDER)


class TimeIsUp(BaseException):
    """Stops code that has run out of time. A student's `except Exception` does not catch it."""
