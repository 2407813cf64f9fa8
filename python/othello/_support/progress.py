"""Progress bars that look the same everywhere."""

import importlib
import sys
from typing import Any


def is_watched() -> bool:
    """Say whether someone is likely to see a bar, as in a terminal or a notebook."""
    is_notebook = "ipykernel" in sys.modules or "pyodide_kernel" in sys.modules
    return is_notebook or (sys.stderr is not None and sys.stderr.isatty())


def progress_bar(unit: str, *, shown: bool | None = True, **options: Any) -> Any:
    """A tqdm bar that appears only if the work takes a while, and goes when it is done."""
    shown = is_watched() if shown is None else shown
    # Text in a notebook too: a widget would leave an error behind in the saved file.
    tqdm = importlib.import_module("tqdm").tqdm
    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # Or it would warn that it cannot start its thread.
    return tqdm(unit=f" {unit}", disable=not shown, leave=False, delay=0.3, **options)
