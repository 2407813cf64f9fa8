"""The seeded tests, in families and groups."""
