"""What a class needs, whatever the task: from a learning platform's download to its marks.

`download` says whose each file is, `recognise` finds the program among a student's files, `build`
compiles it as `languages` says, and the `gradebook` keeps the results and writes the marks.
"""
