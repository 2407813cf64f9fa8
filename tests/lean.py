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
        """Only the file's own imports count: one that fails inside the package is a fault."""
        if not isinstance(error, ModuleNotFoundError) or error.name.startswith("othello"):
            return False
        return Path(traceback.extract_tb(error.__traceback__)[-1].filename) == self.path


def pytest_pycollect_makemodule(module_path, parent):
    return LeanModule.from_parent(parent, path=module_path)
