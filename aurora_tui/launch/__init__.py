"""Start runs: the same way from the command line, the desk and pytest."""
