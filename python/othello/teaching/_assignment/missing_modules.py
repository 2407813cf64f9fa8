"""A module that Python cannot find may be a student's own, or one that the teacher should install.

So such work is marked as failing, the teacher is told, and a resumed run tries it again.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Mapping

from othello._support.text import counted

_PYTHONS_WORDS = re.compile(r"No module named '(\w+)")


def missing_modules_in(result: object) -> set[str]:
    return set(_PYTHONS_WORDS.findall(str(result)))


def warn_of_missing_modules(reports: Mapping[str, object]) -> None:
    importers = defaultdict(list)
    for name, report in reports.items():
        for module in missing_modules_in(report):
            importers[module].append(name)
    for module, names in sorted(importers.items()):
        warnings.warn(
            f"{module} is not found for {counted(len(names), 'student')}, such as {names[0]}."
            " If it is a package that you allow, install it and add --resume",
            RuntimeWarning,
            stacklevel=2,
        )
