"""Marking one program or a class, and the reports."""
