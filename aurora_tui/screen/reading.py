"""Read a user's file, with a limit on its size and a clear error."""

from pathlib import Path

from aurora_tui.errors import InputError

MEGABYTE = 1_000_000
MAX_BYTES = 50 * MEGABYTE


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

    guess = from_bytes(data).best()
    if guess is None:
        raise InputError.at(path, "this is not a text file")
    return str(guess).removeprefix("\ufeff")
