"""What the extension and every module need: errors, constants, tuples, the judge's stream."""
