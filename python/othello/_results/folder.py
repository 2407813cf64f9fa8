"""The files that people read in a folder of results: the table, the reports and the page."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from othello import ArgumentError
from othello._results.journal import JOURNAL, LOCK, OPTIONS, VERSION_1_JOURNAL, write_json
from othello._support.files import PathLike, check_writable, refuse_to_replace_input, write_text
from othello._support.spreadsheets import guarded, table_text
from othello._support.text import printable

GAMES, UPLOAD, FEEDBACK, PUBLIC = "games.pgn", "upload.csv", "feedback.zip", "public"
_GROWING_FORMATS = (".pgn", ".ggf", ".csv")
_RESULTS = {
    *(JOURNAL, VERSION_1_JOURNAL, OPTIONS, GAMES, UPLOAD, FEEDBACK, PUBLIC, "upload.new.csv"),
    *("marks.csv", "marks.new.csv", "marks.json", "reports", "gradescope", "index.html"),
}


class Part(NamedTuple):
    """One scored part of a mark, which Gradescope calls a test."""

    name: str
    score: float
    max_score: float
    status: str | None = None
    output: str | None = None


class StudentRow(NamedTuple):
    """One student's results. `columns` include `name` and `score`, which is `None` if unmarked."""

    columns: Mapping[str, Any]
    parts: list[Part]
    report: str


def games_files(save: PathLike | None, folder: Path | None, openings: object) -> list[Path]:
    """Return the files to save the games in, checking them before any game is played."""
    files = [folder / GAMES] if folder else []
    if save is not None:
        file = Path(save)
        if file.suffix.lower() not in _GROWING_FORMATS:
            raise ArgumentError("games are saved to a file that ends in .pgn, .ggf or .csv")
        if not file.parent.is_dir():
            raise ArgumentError(f"there is no folder {file.parent} to save the games in")
        if folder and file.resolve() == (folder / "marks.csv").resolve():
            raise ArgumentError(f"{file} will hold the marks; save the games under another name")
        check_writable(file)
        files.append(file)
    sources = openings if isinstance(openings, list | tuple) else [openings]
    for file in files:
        refuse_to_replace_input(file, sources)
        for source in (one for one in sources if isinstance(one, str | os.PathLike)):
            if os.path.isdir(source) and file.resolve().is_relative_to(Path(source).resolve()):
                raise ArgumentError(f"{file} would be read back as openings; put it elsewhere")
    return list({file.resolve(): file for file in files}.values())


def write_rows(folder: Path, rows: Mapping[str, StudentRow], page: str) -> None:
    """Write the tables, the reports and the page. Each key of `rows` names that row's report."""
    write_json(folder / "marks.json", [row.columns for row in rows.values()])
    for label, stem in _file_stems(rows).items():
        row, results = rows[label], folder / "gradescope" / f"{stem}.json"
        # Web servers seldom name the encoding of plain text, so browsers need a byte order mark.
        mark = "" if row.report.isascii() else "\ufeff"
        write_text(folder / _report_file(stem), mark + row.report)
        if row.columns["score"] is None:
            results.unlink(missing_ok=True)
        else:
            write_json(results, for_gradescope(row.columns["score"], row.parts, output=row.report))
    write_text(folder / "index.html", page)
    cells = [[_cell(*item) for item in row.columns.items()] for row in rows.values()]
    headings = [_cell("", heading) for heading in next(iter(rows.values())).columns]
    write_table(folder / "marks.csv", table_text([headings, *cells]))


def write_table(path: Path, text: str) -> None:
    """Write a table, or a spare copy if the file is locked, as by a spreadsheet on Windows."""
    try:
        write_text(path, text)
    except PermissionError:
        write_text(spare_for(path), text)
        stale = f"{path} cannot be replaced, so it is out of date; use {spare_for(path).name}"
        warnings.warn(stale, RuntimeWarning, stacklevel=2)
    else:
        spare_for(path).unlink(missing_ok=True)


def spare_for(table: Path) -> Path:
    return table.with_suffix(".new.csv")


def remove_files_of(folder: Path, label: str) -> None:
    stem = _file_stems([label])[label]
    for file in (_report_file(stem), f"gradescope/{stem}.json"):
        (folder / file).unlink(missing_ok=True)


def holds_only_results(folder: Path) -> bool:
    """Say whether `folder` is a results folder, or contains nothing but results folders."""
    if not os.path.isdir(folder) or folder.is_symlink() or not os.access(folder, os.R_OK):
        return False
    names = set(os.listdir(folder))
    shown = {name for name in names if not name.startswith(".")}
    if names & {JOURNAL, LOCK}:
        return shown <= _RESULTS
    return bool(shown) and all(holds_only_results(folder / name) for name in shown)


def for_gradescope(
    score: float, parts: list[Part], *, output: str | None = None, visibility: str | None = None
) -> dict[str, Any]:
    """Make the contents of Gradescope's results.json."""

    def given(**fields: object) -> dict[str, object]:
        return {name: value for name, value in fields.items() if value is not None}

    tests = [given(**part._asdict(), visibility=visibility) for part in parts]
    # Gradescope would otherwise take the output, which has the student's own text, for HTML.
    return given(
        score=score, output=output, output_format="text", visibility=visibility, tests=tests
    )


def _cell(column: str, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, str):
        return guarded(printable(value), is_name=column == "name")
    return value


def report_files(labels: Iterable[str]) -> dict[str, str]:
    """Say where in the folder each student's report is."""
    return {label: _report_file(stem) for label, stem in _file_stems(labels).items()}


def _report_file(stem: str) -> str:
    return f"reports/{stem}.txt"


def _file_stems(names: Iterable[str]) -> dict[str, str]:
    """Give each name a distinct file stem that is valid on every file system."""
    stems: dict[str, str] = {}
    taken = set()
    for name in names:
        safe = "".join("_" if char in '/\\:*?"<>|' or char < " " else char for char in name)
        stem = safe.encode(errors="replace")[:200].decode(errors="ignore").lstrip(".") or "_"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        stems[name] = stem
    return stems
