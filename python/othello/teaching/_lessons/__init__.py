"""The lessons. Each NAME.ipynb here is an nbgrader source, from which both versions are written."""
