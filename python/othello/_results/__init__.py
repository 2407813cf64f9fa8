"""A folder of results, for an assignment or a tournament: its `journal`, and its marks."""
