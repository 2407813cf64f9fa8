"""Downloads with folders of a platform's own, and those that no platform fits."""

import pytest

from assignment.courses import CRASHES, FIRST, against, class_in
from othello import OthelloError
from othello.teaching import Assignment
from support import zipped

NAMES = """\
---
submission_1:
  :submitters:
  - :name: Ann North
    :sid: '1'
  - :name: "Zo\\xEB West"
    :sid:
  :created_at: 2024-03-01 09:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Bo South
    :sid: '2'
"""
DOWNLOADS = {
    "teams": {
        "Submitted files/Ann North/Task/Version 9/main.py": CRASHES,
        "Submitted files/Ann North/Task/Version 10/fixed.py": FIRST,
        "Submitted files/Bo South/Task/Version 1/main.py": CRASHES,
        "Working files/Cy West/Task/main.py": FIRST,
    },
    "sakai": {
        "Lab/grades.csv": "name,grade",
        "Lab/North, Ann(ann)/Submission attachment(s)/lab.py": FIRST,
        "Lab/South, Bo(bo)/Submission attachment(s)/lab.py": CRASHES,
        "Lab/South, Bo(bo)/Feedback Attachment(s)/solution.py": FIRST,
        "Lab/West, Cy(cy)/comments.txt": "",
    },
    "gradescope": {
        "assignment_7_export/submission_1/main.py": FIRST,
        "assignment_7_export/submission_2/main.py": CRASHES,
        "assignment_7_export/submission_metadata.yml": NAMES,
    },
}
ILIAS = {
    "Sheet 1/Sheet 1.xlsx": "",
    "Sheet 1/Abgaben/North_1/main.py": FIRST,
    "Sheet 1/Abgaben/South_2/main.py": FIRST,
}


@pytest.mark.parametrize("is_zip", [False, True])
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_each_student_gets_the_mark_of_their_own_latest_work(platform, is_zip, tmp_path):
    files = DOWNLOADS[platform]
    download = (
        class_in(tmp_path, {"a.zip": zipped(files)}) / "a.zip"
        if is_zip
        else class_in(tmp_path, files)
    )
    partner = {"Zoë West": True} if platform == "gradescope" else {}
    works = {name: bool(report) for name, report in against(download).items()}
    assert works == {"Ann North": True, "Bo South": False} | partner


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"doe.py": FIRST, "grades.csv": "a,b"}, "grades.csv holds no work"),
        (
            {"doe/attempt 1/a.py": FIRST, "doe/attempt 2/main.py": FIRST, "roe.py": FIRST},
            "doe has both attempt 1 and",
        ),
        ({"doe/a.py": CRASHES, "doe/Feedback/main.py": FIRST}, "may be the teacher's work"),
        ({"doe.py": FIRST, "doe (1).py": CRASHES}, "may be one student's work"),
    ],
)
def test_an_unknown_download_never_passes_as_plain(files, words, tmp_path):
    with pytest.raises(OthelloError, match=f"{words}.*--layout plain"):
        against(class_in(tmp_path, files))
    assignment = Assignment(task="agent", marks=[{"manual": "Report", "points": 1}])
    assert "doe" in assignment.mark(tmp_path / "class", layout="plain")


def test_the_advice_for_ilias_works(tmp_path):
    folder = class_in(tmp_path, ILIAS)
    (tmp_path / "a.zip").write_bytes(zipped(ILIAS))
    for download in (tmp_path / "a.zip", folder, folder / "Sheet 1"):
        with pytest.raises(OthelloError, match="Abgaben"):
            against(download)
    assert list(against(folder / "Sheet 1/Abgaben")) == ["North_1", "South_2"]
