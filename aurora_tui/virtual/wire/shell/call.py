"""What a program is given when the shell starts it."""

import getopt
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field

from aurora_tui.virtual.wire.jobs import Pause, Process, Program
from aurora_tui.virtual.wire.phone import Phone
from aurora_tui.virtual.wire.storage import StorageError

Writer = Callable[[bytes], None]


class CommandError(Exception):
    """A program fails. Its text goes to standard error, and `status` is the exit status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


class Pipe:
    """Standard input. Reading runs the program that writes to it, as far as its next output."""

    def __init__(self, data: bytes = b"") -> None:
        self.writer: Program | None = None
        self._buffer = bytearray(data)
        self._owed: Pause | None = None

    def write(self, data: bytes) -> None:
        """Add data for the reader."""
        self._buffer += data

    def read(self) -> Generator[Pause, None, bytes]:
        """The next data that is written; empty at the end of the input."""
        while self.writer and not self._buffer:
            if self._owed:
                yield self._owed
            self._owed = next(self.writer, None)
            if self._owed is None:
                self.writer = None
        data = bytes(self._buffer)
        self._buffer.clear()
        return data

    def read_all(self) -> Generator[Pause, None, bytes]:
        """All the data up to the end of the input."""
        data = bytearray()
        while chunk := (yield from self.read()):
            data += chunk
        return bytes(data)


@dataclass(frozen=True)
class Streams:
    """A program's standard output, error and input."""

    out: Writer
    err: Writer
    stdin: Pipe = field(default_factory=Pipe)


@dataclass(frozen=True)
class Call:
    """One start of a program: its name, arguments, environment and streams, on a phone."""

    phone: Phone
    name: str
    args: list[str]
    environment: Mapping[str, str]
    streams: Streams
    process: Process

    def print(self, *lines: object) -> None:
        """Write lines to standard output."""
        self.streams.out("".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def warn(self, *lines: object) -> None:
        """Write lines to standard error."""
        self.streams.err("".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def options(self, short: str, *long: str) -> tuple[list[tuple[str, str]], list[str]]:
        """The options and the other arguments, given as for getopt."""
        try:
            return getopt.gnu_getopt(self.args, short, list(long))
        except getopt.GetoptError as error:
            cause = "Missing argument to" if "requires" in error.msg else "Unknown option"
            raise CommandError(f"{self.name}: {cause} '{error.opt}' (see \"{self.name} --help\")") from None

    def read_file(self, path: str) -> bytes:
        """A file's content. Raises `CommandError` if it cannot be read."""
        try:
            return self.phone.storage.read(path)
        except StorageError as error:
            raise CommandError(f"{self.name}: {path}: {error}") from None

    def write_file(self, path: str, data: bytes) -> None:
        """Make or replace a file. Raises `CommandError` if it cannot be written."""
        try:
            self.phone.storage.open(path, self.phone.timestamp).extend(data)
        except StorageError as error:
            raise CommandError(f"{self.name}: {path}: {error}") from None

    def integer(self, text: str) -> int:
        """An argument as a whole number. Raises `CommandError` if it is none."""
        try:
            return int(text)
        except ValueError:
            raise CommandError(f"{self.name}: not integer: {text}") from None

    def follow_clock(self) -> None:
        """From now on, let time pass only as others move the clock. For programs that run until stopped."""
        self.process.job.follows_clock = True


@dataclass(frozen=True)
class Tool:
    """A program. One that returns nothing has succeeded, and one that takes time is a generator."""

    run: Callable[[Call], int | Program | None]
    cost: float
