"""Writes the lessons again, in `student/`, with the answers taken out.

An answer stands between `### BEGIN SOLUTION` and `### END SOLUTION`, as nbgrader expects.
"""

import re
from pathlib import Path

import nbformat

HERE = Path(__file__).resolve().parent
ANSWER = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)


def student_version(lesson):
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = ANSWER.sub(
                r'\1raise NotImplementedError("your code goes here")', cell.source
            )
            cell.outputs, cell.execution_count = [], None
    return notebook


if __name__ == "__main__":
    (HERE / "student").mkdir(exist_ok=True)
    for lesson in HERE.glob("*.ipynb"):
        nbformat.write(student_version(lesson), HERE / "student" / lesson.name)
