"""Writes the lessons, for students or with their answers."""

import json
import os
import re
from importlib import resources
from pathlib import Path
from typing import Any

from othello import __version__
from othello._support.files import write_new_folder

_ANSWER = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)

# The folder is named through the environment, since JupyterLite's %pip has no --find-links.
_INSTALL = f"""\
# Installs the package if it is missing. In Colab, first upload its wheel beside this notebook.
try:
    from othello.widget import GameWidget
except ImportError:
    import os

    os.environ["PIP_FIND_LINKS"] = ". " + os.environ.get("PIP_FIND_LINKS", "")
    %pip install -q "othello-engine[notebook]=={__version__}"
"""


def lessons(folder: str | os.PathLike[str], *, answers: bool = False) -> list[Path]:
    """Write the lessons to `folder`, which must be new or empty, and return their paths.

    With `answers` they are nbgrader sources, with solutions, graded cells and points.
    """
    sources = resources.files("othello.teaching._lessons").iterdir()
    texts = {
        source.name: _written(json.loads(source.read_bytes()), answers)
        for source in sources
        if source.name.endswith(".ipynb")
    }
    write_new_folder(folder, texts)
    return [Path(folder) / name for name in sorted(texts)]


def _written(notebook: dict[str, Any], answers: bool) -> str:
    notebook["cells"].insert(0, _install_cell())
    if not answers:
        for cell in notebook["cells"]:
            cell["metadata"].pop("nbgrader", None)
            cell["source"] = _without_answers("".join(cell["source"])).splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _install_cell() -> dict[str, Any]:
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": "install",
        "metadata": {},
        "outputs": [],
        "source": _INSTALL.rstrip().splitlines(keepends=True),
    }


def _without_answers(source: str) -> str:
    return _ANSWER.sub(r'\1raise NotImplementedError("your code goes here")', source)
