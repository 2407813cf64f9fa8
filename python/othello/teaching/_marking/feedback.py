"""Writes the zip of reports that Canvas or Moodle hands to the students."""

import io
import json
import re
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from othello._support.archives import zipped
from othello._support.files import replacing
from othello.teaching._marking.gradebook import GradebookRow
from othello.teaching._marking.report import AssignmentReport
from othello.teaching._marking.submission import Submission

_NAME = "report.txt"
_NO_TEXT = re.compile(r".*\.(pdf|docx?|odt|pptx|xlsx|png|jpe?g|jar|class|exe|7z|rar|html?)", re.I)


def write_feedback(
    path: Path,
    platform: str,
    reports: Mapping[GradebookRow, AssignmentReport],
    work: Sequence[Submission],
) -> list[GradebookRow]:
    """Write the zip, and return the students for whom the platform cannot take a report."""
    file_ids = {one.id: one.file_ids for one in work}
    files, lacking = {}, []
    for row, report in reports.items():
        text = f"{report}\n".encode(errors="backslashreplace")
        names = [name for name in file_ids.get(report.id, {}) if not _NO_TEXT.fullmatch(name)]
        if platform == "moodle":
            name = re.sub(r"[_/\\\x00-\x1f]", " ", report.name)
            files[f"{name}_{row.id}_assignsubmission_file/{_NAME}"] = text
        elif names:
            # Canvas takes the first two parts that are numbers for the two ids.
            name = "".join(filter(str.isalpha, report.name)) or "student"
            ending, content = _opening_as(names[-1].lower(), text)
            files[f"{name}_{row.id}_{file_ids[report.id][names[-1]]}_report{ending}"] = content
        else:
            lacking.append(row)
    with replacing(path) as file:
        file.write(zipped(files))
    return lacking


def _opening_as(name: str, text: bytes) -> tuple[str, bytes]:
    """Pack the report in the format of the student's file, since Canvas gives it that `name`."""
    if name.endswith(".zip"):
        return ".zip", zipped({_NAME: text})
    if name.endswith((".tar", ".tar.gz", ".tgz")):
        packed, member = io.BytesIO(), tarfile.TarInfo(_NAME)
        member.size, is_plain = len(text), name.endswith(".tar")
        with tarfile.open(fileobj=packed, mode="w" if is_plain else "w:gz") as archive:
            archive.addfile(member, io.BytesIO(text))
        return ".tar" if is_plain else ".tgz", packed.getvalue()
    if name.endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": text.decode()}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return ".ipynb", json.dumps(notebook).encode()
    return ".txt", text
