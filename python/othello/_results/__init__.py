"""The results folder of an assignment or a tournament, which holds its journal and its marks."""
