import ast
from pathlib import Path

from support import ROOT

PACKAGE = ROOT / "python" / "othello"
# What every package may use. import-linter says which of them each one does.
SHARED = (
    *("_core", "_base", "_support", "_guest", "_pages", "_results"),
    *("_sandbox", "_hosting", "_games", "_weights_file"),
)
# What the public packages take from each other. The commands use none of it.
LENT = (
    *("records._games", "records._formats", "records._captions"),
    *("records._reading.of_goal", "explorer._players", "review._review.given_plies"),
    "players._names.COMMAND",
    *("players._other_engines.check_can_play", "players._seeding", "players._simple"),
)


def private_imports(file: Path):
    own = file.relative_to(PACKAGE).parts[0]
    allowed = tuple(f"{module}." for module in (own, *SHARED, *(() if own == "cli" else LENT)))
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("othello"):
            for name in node.names:
                parts = [*node.module.split(".")[1:], name.name]
                is_private = any(part.startswith("_") and part[1] != "_" for part in parts)
                if is_private and not f"{'.'.join(parts)}.".startswith(allowed):
                    yield f"{file.name}: {'.'.join(parts)}"


def test_no_package_imports_anothers_private_names():
    files = list(PACKAGE.rglob("*.py"))
    assert files
    assert [found for file in files for found in private_imports(file)] == []
