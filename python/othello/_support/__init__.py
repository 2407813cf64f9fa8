"""What knows nothing of Othello: arguments, files, processes, progress and printable text."""
