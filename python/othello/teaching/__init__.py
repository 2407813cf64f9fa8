"""The teaching kit for UVa 220: make tests, mark programs, and show students what went wrong."""

from othello.teaching._check import check
from othello.teaching._check_result import CheckResult
from othello.teaching._classroom import grade_class
from othello.teaching._exercises import EXERCISES, Exercise
from othello.teaching._export import export
from othello.teaching._games import JudgeInput
from othello.teaching._grade import grade
from othello.teaching._report import Failure, GroupResult, Report
from othello.teaching._suite import GROUPS, generate
from othello.teaching._validate import Problem, Validation, validate

__all__ = [
    "EXERCISES",
    "GROUPS",
    "CheckResult",
    "Exercise",
    "Failure",
    "GroupResult",
    "JudgeInput",
    "Problem",
    "Report",
    "Validation",
    "check",
    "export",
    "generate",
    "grade",
    "grade_class",
    "validate",
]
