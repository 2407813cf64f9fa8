"""The one way to mark students' work. Every command that marks a class makes an `assignment`.

Its `terms` are read from a file or from keywords. The `download` says whose each file is, and the
`roster` who has been marked. Each of the `marks` lists its jobs. The `pipeline` has the work
`prepare`d, gets the jobs' `tasks` done on fresh `copies` of it, and keeps their outcomes in the
journal. Each mark then scores its outcomes, and the `results` are written.
"""
