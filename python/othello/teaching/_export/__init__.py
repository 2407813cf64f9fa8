"""The exercise in the layouts that other platforms read."""
