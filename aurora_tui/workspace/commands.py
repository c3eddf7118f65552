"""A command that the tester wrote on one line."""

import shlex
import sys


def split_command(line: str) -> list[str]:
    """Its words, with a shell's quoting and none of its expansions. Raises `ValueError`."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\xa0"  # What a web page has for a space.
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash is part of a path there.
    return list(lexer)
