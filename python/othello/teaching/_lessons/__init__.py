"""The lessons. Each notebook is an nbgrader source, written out with or without its answers."""
