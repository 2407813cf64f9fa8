"""Marks students' work. Every command that marks a class makes an `Assignment`.

`terms` checks the assignment's file or keywords. `download` finds whose each file is, and `roster`
lists the class. Each kind of mark in `marks` lists its jobs. `pipeline` has `prepare` build the
work, runs each job's task (`tasks`) on a fresh copy of it (`copies`), and keeps the outcomes in the
journal. Each mark then scores its outcomes, and `results` writes the reports.
"""
