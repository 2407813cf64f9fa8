"""Opens a class: its download, and the teacher's gradebook that its marks go back into."""

import os
from dataclasses import dataclass
from pathlib import Path

from othello import ArgumentError
from othello._course.course import Course
from othello._course.download import Download
from othello._course.exported import Exported
from othello._course.gradebook import Gradebook
from othello._course.submission import Submission
from othello._course.upload import UPLOAD, Upload
from othello._support.files import PathLike, refuse_to_replace_input


@dataclass(frozen=True)
class Classroom:
    """`exported` is the teacher's CSV, and `column` its heading for these marks."""

    download: PathLike
    layout: str | None
    exported: PathLike | None
    column: str | None

    def submissions(
        self,
        course: Course,
        gradebook: Gradebook | None,
        scratch: Path,
        max_score: float,
        *,
        title: str = "",
        saved: PathLike | None = None,
        is_grouped: bool = True,
    ) -> list[Submission]:
        """A resumed `gradebook` supplies what is not given. This run writes the file `saved`."""
        layout, exported, column = self.layout, self.exported, self.column
        if gradebook:
            layout = gradebook.recalled("layout", layout)
            if exported is None:
                exported = gradebook.recalled("gradebook", None)
                column = gradebook.recalled("column", column)
            stored = exported and os.path.abspath(exported)
            gradebook.options |= {"layout": layout, "gradebook": stored, "column": column}
        if exported is None and column is not None:
            raise ArgumentError("a column goes with a gradebook")
        if exported is not None and gradebook is None:
            raise ArgumentError("a gradebook needs an output folder, for its filled copy")

        download = Download(self.download, layout, course.languages, self.layout is None)
        ours = [saved, exported, gradebook.path if gradebook else None]
        submissions = download.submissions(scratch, ours=ours, is_grouped=is_grouped)
        if gradebook and exported is not None:
            refuse_to_replace_input(gradebook.path / UPLOAD, [exported])
            gradebook.upload = Upload(Exported(exported, column, title), submissions)
            gradebook.upload.check(max_score)
        return submissions
