"""Read a user's file, with a limit on its size and a clear error, and clean text that comes from outside."""

import codecs
import locale
import re
from pathlib import Path

from aurora_tui.errors import InputError

MEGABYTE = 1_000_000
MAX_BYTES = 50 * MEGABYTE
MAX_CHAOS = 0.1
JSON_ESCAPE = re.compile(
    r"\\(?:\\|ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|(?P<half>ud[89a-f][\da-f]{2}))", re.IGNORECASE
)
"""An escaped backslash, a whole surrogate pair, or half of one."""


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes. Raises `InputError` if it cannot be read or is larger than `limit`."""
    try:
        if path.stat().st_size > limit:
            raise InputError.at(path, f"the file is larger than {limit / MEGABYTE:g} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(path, f"cannot be read ({error.strerror})") from None


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """A file's text, in whatever encoding it was saved, without its byte order mark."""
    data = read_bytes(path, limit)
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    from charset_normalizer import from_bytes

    # A few accented letters fit many code pages, so the likeliest one stands unless it reads badly.
    guesses, local = from_bytes(data), _local_code_page()
    likeliest = (each for each in guesses if local in each.could_be_from_charset and each.chaos < MAX_CHAOS)
    guess = next(likeliest, guesses.best())
    if guess is None:
        raise InputError.at(path, "this is not a text file")
    return str(guess).removeprefix("\ufeff")


def well_formed(text: str) -> str:
    """The text with `?` for each lone surrogate, such as Python makes of a stray byte in a file's name.

    UTF-8 cannot hold one, so text is cleaned where it enters the program, and trusted from then on.
    """
    return text.encode(errors="replace").decode()


def well_formed_json(source: str) -> str:
    """JSON with `?` for each escaped lone surrogate. Apps cut strings in the middle of an emoji."""
    return JSON_ESCAPE.sub(lambda escape: "?" if escape["half"] else escape[0], source)


def _local_code_page() -> str:
    """The code page that Excel and Notepad save in on this computer, or else the commonest one."""
    name = codecs.lookup(locale.getencoding()).name
    return name if name.startswith("cp") else "cp1252"
