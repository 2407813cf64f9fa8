"""What the extension and every module need: errors, constants, types, the judge's stream."""
