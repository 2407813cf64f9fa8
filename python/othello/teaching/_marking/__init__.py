"""Marks students' work. Every command that marks a class makes an `Assignment`.

The assignment: `terms` checks its file or keywords, `course` checks the table [submission], and
`handout` makes what students get. `marker` then takes one run through the steps below.

1. The class. `download` finds whose each file is, from the names in `layouts`. `people` settles
   groups and work that was added by hand, and `roster` lists everyone.
2. The jobs. Each kind of mark, in `marks`, `game_marks` and `course_tests`, lists its jobs.
3. The work. `prepare` unpacks a `submission`, adds the `given_files`, has `recognise` find the
   program, and builds it.
4. The outcomes. `pipeline` runs each job's task (`tasks`) on a fresh copy of the work (`copies`),
   and keeps its outcome in the journal. `doubts` finds the failures that may be the teacher's.
5. The marks. Each mark scores its outcomes. `results` applies the `adjustments` and writes the
   reports, and `upload` writes the marks for the `gradebook`.
"""
