"""Running other people's programs within limits, and leaving nothing of them behind."""
