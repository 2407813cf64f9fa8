"""Serves the engine to other programs, over the Go Text Protocol (GTP) or NBoard's protocol.

>>> import io, sys
>>> serve_gtp(io.StringIO("play black f5\\ngenmove white\\n"), sys.stdout, level=4)
=
<BLANKLINE>
= ...
"""

from othello._support.public_names import publish
from othello.engine._gtp import serve_gtp
from othello.engine._nboard import serve_nboard

__all__ = ["serve_gtp", "serve_nboard"]

publish(__name__)
