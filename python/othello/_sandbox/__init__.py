"""Runs other people's programs within limits, and leaves nothing of them behind.

A `child` is a running program, which a `meter` holds to its `limits`. It is `run` on one input, or
spoken to in a `dialogue`. A student's program lives in a `cell`, where `isolation` lets it see only
a `view` of the machine. `jobs` gets many such pieces of work done. Nothing here knows of marks.
"""
