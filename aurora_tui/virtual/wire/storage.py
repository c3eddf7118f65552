"""The phone's files, kept in memory."""

import posixpath
from dataclasses import dataclass
from stat import S_IFDIR, S_IFREG

WRITABLE = ("/data/local/tmp", "/sdcard")
FOLDERS = ("/", "/data", "/data/local", "/system", "/sdcard/Download", *WRITABLE)
SDCARD_LINKS = ("/storage/emulated/0", "/storage/self/primary", "/mnt/sdcard")
MISSING = "No such file or directory"
FOLDER_SIZE = 4096


class StorageError(Exception):
    """A file operation fails. The text is what the C library would say."""


@dataclass
class Entry:
    """A file or a folder."""

    data: bytearray | None
    """The file's content; None for a folder."""
    modified: int

    @property
    def mode(self) -> int:
        """Its type and permissions, as `stat` gives them."""
        return S_IFDIR | 0o771 if self.data is None else S_IFREG | 0o666

    @property
    def size(self) -> int:
        """Its size in bytes."""
        return FOLDER_SIZE if self.data is None else len(self.data)


class Storage:
    """The phone's file system. Only the folders in `WRITABLE` can be written to."""

    def __init__(self, created: int) -> None:
        self._entries = {folder: Entry(None, created) for folder in FOLDERS}

    def find(self, path: str) -> Entry | None:
        """The file or folder at a path; None if there is none."""
        return self._entries.get(resolve(path))

    def read(self, path: str) -> bytes:
        """A file's content."""
        entry = self.find(path)
        if entry is None or entry.data is None:
            raise StorageError("Is a directory" if entry else MISSING)
        return bytes(entry.data)

    def list(self, folder: str) -> dict[str, Entry]:
        """The entries of a folder, sorted by name."""
        folder = resolve(folder)
        inside = sorted(path for path in self._entries if path != "/" and posixpath.dirname(path) == folder)
        return {posixpath.basename(path): self._entries[path] for path in inside}

    def open(self, path: str, modified: int, append: bool = False) -> bytearray:
        """Open a file for writing, and return its content to be added to.

        It is emptied unless `append` is set.
        """
        entry = self.find(path)
        if entry is None:
            entry = self._add(path, Entry(bytearray(), modified))
        if entry.data is None:
            raise StorageError("Is a directory")
        entry.modified = modified
        if not append:
            entry.data.clear()
        return entry.data

    def provide(self, path: str, data: bytes, modified: int) -> None:
        """Add a file of the system's own."""
        self._entries[path] = Entry(bytearray(data), modified)

    def make_folders(self, path: str, modified: int) -> None:
        """Make a folder and any missing parents."""
        entry = self.find(path)
        if entry is None:
            self.make_folders(posixpath.dirname(resolve(path)), modified)
            self._add(path, Entry(None, modified))
        elif entry.data is not None:
            raise StorageError("Not a directory")

    def remove(self, path: str) -> None:
        """Remove a file, or a folder with all that it holds."""
        path = resolve(path)
        if path not in self._entries:
            raise StorageError(MISSING)
        _check_writable(path)
        self._entries = {
            other: entry for other, entry in self._entries.items() if not f"{other}/".startswith(f"{path}/")
        }

    def _add(self, path: str, entry: Entry) -> Entry:
        path = resolve(path)
        parent = self._entries.get(posixpath.dirname(path))
        if parent is None or parent.data is not None:
            raise StorageError("Not a directory" if parent else MISSING)
        _check_writable(path)
        self._entries[path] = entry
        return entry


def resolve(path: str) -> str:
    """A path in its absolute, normal form, with the links to /sdcard followed."""
    path = posixpath.normpath("/" + path.lstrip("/"))
    link = next((link for link in SDCARD_LINKS if f"{path}/".startswith(f"{link}/")), None)
    return "/sdcard" + path.removeprefix(link) if link else path


def _check_writable(path: str) -> None:
    if not path.startswith(tuple(f"{folder}/" for folder in WRITABLE)):
        raise StorageError("Permission denied" if path.startswith("/data/") else "Read-only file system")
