"""Write users' files so that a crash or a full disk never leaves half of one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from aurora_tui.errors import InputError, RunError
from aurora_tui.reading import read_text

LOCK_SECONDS = 10


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into one clear sentence."""
    try:
        yield
    except OSError as error:
        raise RunError(f"{path}: cannot be written ({error.strerror or error}).") from None
    except UnicodeEncodeError:
        raise RunError(f"{path}: cannot be written (a file name or argument in it is not UTF-8).") from None


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace the file whole, keeping its permissions and any link to it. Text is written as UTF-8."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.tmp")
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, draft)
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def keep_from_git(folder: Path, patterns: str) -> None:
    """Give the folder a `.gitignore`, unless it has one, which the tester may have edited."""
    if not (path := folder / ".gitignore").exists():
        write_atomically(path, patterns)


@contextmanager
def locked(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Keep other desks out while `path` is read, changed and written back."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=seconds)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise RunError(f"{path}: another aurora-tui is still writing to it.") from None
    try:
        yield
    finally:
        lock.release()


def save_edit(path: Path, original: str, text: str) -> None:
    """Write an edited file. Raises `InputError` if it no longer holds the `original`, "" for a new one."""
    with locked(path):
        if (read_text(path) if original or path.exists() else "") != original:
            raise InputError.at(
                path.name, "it was changed elsewhere meanwhile; copy your text, and open it again"
            )
        write_atomically(path, text)


def check_format(path: Path, found: object, newest: int) -> None:
    """Refuse a file whose format version this release does not know."""
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise InputError.at(path, f"the format version must be a whole number from 1, not {found!r}")
    if found > newest:
        raise InputError.at(
            path, f"it has format {found} and this release reads up to {newest}; upgrade aurora-tui"
        )


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """A value that differs after each save of a file, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FileWatch:
    """Notices when a file is saved. A file that is there at the start counts as just saved."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: object = None

    def changed(self) -> bool:
        """Whether the file has been saved since the last call."""
        previous, self._stamp = self._stamp, stamp_of(self.path) or self._stamp
        return self._stamp != previous


def is_file_name(name: str) -> bool:
    """Whether a name, joined to a folder, stays in that folder on any system."""
    return name not in ("", "..") and PureWindowsPath(name).name == name
