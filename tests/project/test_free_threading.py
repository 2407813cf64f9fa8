import os
import subprocess
import sys
import sysconfig

import pytest


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    # Python turns it on for any extension that has not declared that it can do without.
    script = (
        "import sys, othello.arena, othello.batch, othello.teaching; print(sys._is_gil_enabled())"
    )
    unforced = {name: value for name, value in os.environ.items() if name != "PYTHON_GIL"}
    assert subprocess.check_output([sys.executable, "-c", script], env=unforced).strip() == b"False"
