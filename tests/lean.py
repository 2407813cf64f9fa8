"""A pytest plugin, `-p lean`, that skips each test file that imports a library which is missing.

It is for platforms that lack some of them. Without it, a missing library is an error.
"""

import traceback
from pathlib import Path

import pytest


class LeanModule(pytest.Module):
    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if self.lacks_a_library(error.__cause__):
                pytest.skip(f"{self.name} needs {error.__cause__.name}", allow_module_level=True)
            raise

    def lacks_a_library(self, error):
        """An import that fails inside the package is a fault, unless it is of NumPy, an extra."""
        if not isinstance(error, ImportError) or (error.name or "othello").startswith("othello"):
            return False
        importer = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
        return importer == self.path or error.name == "numpy"


def pytest_pycollect_makemodule(module_path, parent):
    return LeanModule.from_parent(parent, path=module_path)
