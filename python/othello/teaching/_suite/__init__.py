"""The test suite, made from a seed. Each graded group draws on some families of games."""
