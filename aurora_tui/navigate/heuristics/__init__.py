"""The format of `heuristics.toml`, and the interpreter that runs it."""
