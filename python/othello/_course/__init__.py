"""What a class needs, whatever the task: from a learning platform's download to its marks.

`download` says whose each file is, by the platforms' `layouts`. `submission` gathers one student's
files, `recognise` finds the program among them, and `build` compiles it as `languages` says. The
`gradebook` keeps the results and writes the marks.
"""
