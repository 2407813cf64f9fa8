"""The teaching kit: set exercises, mark students' work, and show them what went wrong."""

from othello._support.public_names import publish
from othello.teaching._diagnosis.failure import Failure
from othello.teaching._exercises.check import check
from othello.teaching._exercises.result import CheckResult
from othello.teaching._exercises.statements import EXERCISES, SEARCH_EXERCISES, Exercise
from othello.teaching._export.export import export
from othello.teaching._grading.grading import grade
from othello.teaching._grading.report import GroupResult, Report
from othello.teaching._lessons.writing import lessons
from othello.teaching._marking.assignment import Assignment
from othello.teaching._marking.report import AssignmentReport, MarkResult
from othello.teaching._marking.shorthands import grade_class, grade_submission
from othello.teaching._problem.games import JudgeInput
from othello.teaching._problem.validate import Problem, Validation, validate
from othello.teaching._suite.groups import GROUPS, generate

__all__ = [
    "EXERCISES",
    "GROUPS",
    "SEARCH_EXERCISES",
    "Assignment",
    "AssignmentReport",
    "CheckResult",
    "Exercise",
    "Failure",
    "GroupResult",
    "JudgeInput",
    "MarkResult",
    "Problem",
    "Report",
    "Validation",
    "check",
    "export",
    "generate",
    "grade",
    "grade_class",
    "grade_submission",
    "lessons",
    "validate",
]
publish(__name__)
