"""Runs the examples in the manual and in docstrings."""

import doctest
import importlib
import inspect
import pkgutil
import random
import re
import subprocess
import sys

import pytest

import othello
from examples import fenced, run_doctest, run_examples
from othello import teaching
from support import ROOT, posix_only

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC_MODULES = ["othello"] + [
    found.name
    for found in pkgutil.iter_modules(othello.__path__, "othello.")
    if "._" not in found.name and found.name != "othello.cli"
]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks_of(page, fence):
    return [text for found, text in fenced(page) if found == fence]


@posix_only
@each_page
@pytest.mark.slow
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(fenced(page), page.name)


@each_page
def test_the_links_of_a_page(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_every_public_name_is_in_the_reference(name):
    module, label = importlib.import_module(name), f"| `{name}` |"
    lines = (ROOT / "docs/reference.md").read_text(encoding="utf-8").splitlines()
    rows = " ".join(line for line in lines if line.startswith(label))
    assert set(re.findall(r"`(\w+)`", rows.replace(label, ""))) == set(module.__all__)

    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    classes = [value for value in map(vars(module).get, module.__all__) if inspect.isclass(value)]
    unexplained = [
        f"{one.__name__}.{name}"
        for one in classes
        for name, member in vars(one).items()
        if not (name.startswith("_") or is_explained(name, member, f"{manual} {one.__doc__}"))
    ]
    assert unexplained == []


def is_explained(name, member, text):
    is_code = inspect.isroutine(member) or inspect.isdatadescriptor(member)
    has_docstring = is_code and member.__doc__ and "Alias for field" not in member.__doc__
    return has_docstring or re.search(rf"[`.]{name}\b", text)


def test_no_example_has_both_the_package_and_the_class_as_othello(tmp_path):
    """So none imports the package by that name, or reaches a module through it."""
    modules = "|".join(name.removeprefix("othello.") for name in PUBLIC_MODULES[1:])
    trap = re.compile(
        rf"(?<!othello )import othello\.|^(>>> )?import othello|othello\.({modules})\.\w+\(",
        re.MULTILINE,
    )
    files = [*PAGES, *teaching.lessons(tmp_path / "lessons"), *ROOT.glob("examples/**/*.py")]
    assert [file.name for file in files if trap.search(file.read_text(encoding="utf-8"))] == []


def test_the_readme_lists_every_page_and_prints_what_it_says(capsys):
    readme = PAGES[0].read_text(encoding="utf-8")
    listing = readme.partition("\n## Manual\n")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in listing] == []
    example = blocks_of(PAGES[0], "python")[0]
    exec(example, {})
    promised = re.findall(r"^print.*  # (.*)", example, re.MULTILINE)
    assert len(promised) == 2
    assert set(promised) <= set(capsys.readouterr().out.splitlines())


@pytest.mark.slow
def test_the_guide_runs_as_one_file(tmp_path):
    lines = []
    for fence, text in fenced(ROOT / "docs/guide.md"):
        if fence == "python":
            lines.append(text)
        elif fence == "pycon":
            lines += [example.source for example in doctest.DocTestParser().get_examples(text)]
    (tmp_path / "guide.py").write_text("".join(lines))
    assert b"Outcome(winner=" in subprocess.check_output([sys.executable, "guide.py"], cwd=tmp_path)


def test_in_the_guides_window_a_click_places_only_the_persons_discs(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")
    rng, names, passes = random.Random(1), {}, 0

    def click():
        game = names["game"]
        if game.is_over:
            return pygame.event.Event(pygame.QUIT)
        assert game.turn == "B"
        row, col = rng.choice([(1, 1), *game.legal_moves()])
        return pygame.event.Event(
            pygame.MOUSEBUTTONDOWN, button=1, pos=(64 * col - 9, 64 * row - 9)
        )

    monkeypatch.setattr(pygame.event, "wait", click)
    monkeypatch.setattr(pygame.time, "wait", lambda _: None)
    for _ in range(10):
        exec(blocks_of(ROOT / "docs/guide.md", "python file=window.py")[0], names)
        assert pygame.display.get_caption()[0].startswith("Game over: Black")
        passes += None in names["game"].history
    assert passes > 0


@pytest.mark.slow
def test_docstrings():
    found = pkgutil.walk_packages(othello.__path__, "othello.")
    modules = [othello, *(importlib.import_module(module.name) for module in found)]
    tried = 0
    for module in modules:
        members = [
            value
            for value in vars(module).values()
            if str(getattr(value, "__module__", "")).startswith("othello")
        ]
        methods = [item for one in members if inspect.isclass(one) for item in vars(one).values()]
        for text in {inspect.getdoc(item) or "" for item in [module, *members, *methods]}:
            tried += run_doctest(text, {**vars(othello), **vars(module)}, module.__name__)
    assert tried > 10
