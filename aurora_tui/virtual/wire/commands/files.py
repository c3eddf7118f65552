"""Programs that work on files."""

import hashlib
import stat
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from aurora_tui.virtual.wire.shell.call import Call, CommandError
from aurora_tui.virtual.wire.storage import MISSING, Entry, StorageError


def ls(call: Call) -> int:
    """Run `ls`, which lists files and folders."""
    pairs, paths = call.options("1adl")
    options, storage = dict(pairs), call.phone.storage

    def show(path: str) -> None:
        if (entry := storage.find(path)) is None:
            raise StorageError(MISSING)
        entries = storage.list(path) if entry.data is None and "-d" not in options else {path: entry}
        call.print(*(_long_line(*item) if "-l" in options else item[0] for item in entries.items()))

    return _for_each(call, paths or ["/"], show)


def checksum(call: Call) -> int:
    """Run `md5sum` or `sha256sum`, which prints each file's digest."""

    def show(path: str) -> None:
        data = call.phone.storage.read(path)
        digest = hashlib.new(call.name.removesuffix("sum"), data, usedforsecurity=False)
        call.print(f"{digest.hexdigest()}  {path}")

    return _for_each(call, call.args, show)


def mkdir(call: Call) -> int:
    """Run `mkdir`, which makes folders and any missing parents."""
    options, paths = call.options("p")

    def make(path: str) -> None:
        if not options and call.phone.storage.find(path):
            raise StorageError("File exists")
        call.phone.storage.make_folders(path, call.phone.timestamp)

    return _for_each(call, paths, make)


def rm(call: Call) -> int:
    """Run `rm`, which removes files, and with `-r` folders."""
    pairs, paths = call.options("frR")
    options, storage = dict(pairs), call.phone.storage

    def remove(path: str) -> None:
        entry = storage.find(path)
        if entry and entry.data is None and not options.keys() & {"-r", "-R"}:
            raise StorageError("Is a directory")
        if entry or "-f" not in options:
            storage.remove(path)

    return _for_each(call, paths, remove)


def _for_each(call: Call, paths: Sequence[str], act: Callable[[str], None]) -> int:
    if not paths:
        raise CommandError(f"{call.name}: Needs 1 argument")
    status = 0
    for path in paths:
        try:
            act(path)
        except StorageError as error:
            call.warn(f"{call.name}: {path}: {error}")
            status = 1
    return status


def _long_line(name: str, entry: Entry) -> str:
    modified = datetime.fromtimestamp(entry.modified, UTC)
    return f"{stat.filemode(entry.mode)} 1 shell shell {entry.size} {modified:%Y-%m-%d %H:%M} {name}"
