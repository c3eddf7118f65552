"""Read a user's file, with a limit on its size and a clear error."""

import codecs
import locale
from pathlib import Path

from aurora_tui.errors import InputError

MEGABYTE = 1_000_000
MAX_BYTES = 50 * MEGABYTE
MAX_CHAOS = 0.1


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError.at(path, f"the file is larger than {limit / MEGABYTE:g} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError.at(path, f"cannot be read ({error.strerror})") from None


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Text in whatever encoding it was saved, without its byte order mark."""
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


def _local_code_page() -> str:
    """What Excel and Notepad save in on this computer or, if it has none, on most."""
    name = codecs.lookup(locale.getencoding()).name
    return name if name.startswith("cp") else "cp1252"
