"""Progress bars that look the same everywhere."""

import importlib.util
import sys
from typing import Any


def is_watched() -> bool:
    """Whether someone is likely to see a bar: in a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def progress_bar(unit: str, *, shown: bool = True, **options: Any) -> Any:
    """A tqdm bar that appears only if the work takes a while, and goes when it is done."""
    # In a notebook without ipywidgets, `tqdm.auto` would warn.
    has_widgets = "ipykernel" in sys.modules and importlib.util.find_spec("ipywidgets")
    tqdm = importlib.import_module("tqdm.auto" if has_widgets else "tqdm").tqdm
    return tqdm(unit=f" {unit}", disable=not shown, leave=False, delay=0.3, **options)
