"""Students' work, from a learning platform's download to a command that runs it.

`download` says whose each file is, `archives` unpacks, `recognise` finds the program among a
student's files, and `build` compiles it as `languages` says.
"""
