"""A teacher's course, from one file: what students are given, and how their work is marked."""
