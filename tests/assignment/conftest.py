import os
import sys

import pytest

from othello._sandbox.isolation import NoIsolationError, best_means

MEANS = {"linux": ["bubblewrap", "Landlock"], "darwin": ["sandbox-exec"]}.get(sys.platform, [])


@pytest.fixture(params=MEANS)
def means(request, monkeypatch):
    """Run a test with each means of isolation. Those in REQUIRED_ISOLATION may not skip."""
    monkeypatch.setenv("OTHELLO_ISOLATION", request.param)
    try:
        best_means()
    except NoIsolationError as error:
        if request.param in os.environ.get("REQUIRED_ISOLATION", "").split():
            raise
        pytest.skip(str(error))
    return request.param
