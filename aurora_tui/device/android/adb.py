"""Commands, files and programs on one phone."""

import shlex
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import adbutils

from aurora_tui.device.android.link import CHUNK, AwayError, Link, RefusedError, retried
from aurora_tui.errors import PhoneError

TRANSFER_SECONDS = 600.0
FILE_MODE = 0o644


class Adb:
    """Runs commands on one phone, and copies files to and from it."""

    def __init__(self, link: Link, serial: str) -> None:
        self.link = link
        self.serial = serial

    @contextmanager
    def call(self, what: str, seconds: float | None = None) -> Iterator[adbutils.AdbDevice]:
        """An adbutils device for one call. `what` names the call in errors, so it must hold no secret."""
        try:
            with self.link.call(what, seconds) as client:
                yield client.device(self.serial)
        except RefusedError as refusal:
            raise _explained(refusal, self.serial, what) from None

    def run(self, *words: str, seconds: float | None = None) -> str:
        """Run a command once, and return its output."""
        return self._shell(shlex.join(words), seconds).decode("utf-8", "replace").replace("\r\n", "\n")

    def ask(self, *words: str) -> str:
        """Run a command and return its output.

        It is run again if its answer is lost, so it must be safe to repeat.
        """
        return retried(lambda: self.run(*words))

    def ask_line(self, line: str) -> bytes:
        """Like `ask`, for a line of shell that is already quoted. The output is not decoded."""
        return retried(lambda: self._shell(line, None))

    def push(self, local: Path, remote: str) -> None:
        """Copy a file to the phone."""
        with self.call(f"the copying of {local.name}", TRANSFER_SECONDS) as device:
            device.sync.push(local, remote, FILE_MODE, check=True)

    def pull(self, remote: str, local: Path) -> None:
        """Copy a file from the phone."""
        with self.call(f"the copying of {remote}", TRANSFER_SECONDS) as device:
            device.sync.pull_file(remote, local)

    def spawn(self, *words: str, classpath: str = "") -> "PhoneProcess":
        """Start a program, and wait for the first thing that it prints."""
        variables = f"CLASSPATH={shlex.quote(classpath)} " if classpath else ""
        with self.call(f"`{words[0]}`") as device:
            # `exec` keeps the shell's process id, which is how we know ours from anyone else's.
            stream = device.open_shell(f"echo $$; {variables}exec {shlex.join(words)}").conn
            printed = b""
            while printed.count(b"\n") < 2 and (chunk := stream.recv(CHUNK)):
                printed += chunk
            pid, _, printed = printed.partition(b"\n")
            return PhoneProcess(self, int(pid), socket.socket(fileno=stream.detach()), printed)

    def _shell(self, line: str, seconds: float | None) -> bytes:
        # `shell2` insists on an end marker, which tells a lost answer from an empty one.
        with self.call(f"`{line.partition(' ')[0]}`", seconds) as device:
            return bytes(device.shell2(line, encoding=None).output)


class PhoneProcess:
    """A `Process` on the phone. Android ends it when its connection closes, so it cannot outlive us."""

    def __init__(self, adb: Adb, pid: int, stream: socket.socket, printed: bytes) -> None:
        self._adb = adb
        self._pid = pid
        self._stream = stream
        self._stream.setblocking(False)
        self._printed = printed
        self._open = True
        self._died = False

    @property
    def running(self) -> bool:
        self._receive()
        return self._open

    @property
    def died(self) -> bool:
        return self._died

    def read(self) -> list[str]:
        self._receive()
        end = self._printed.rfind(b"\n") + 1 if self._open else len(self._printed)
        whole, self._printed = self._printed[:end], self._printed[end:]
        return whole.decode("utf-8", "replace").splitlines()

    def stop(self) -> None:
        # Once the connection has closed, the id may belong to another process.
        if self.running:
            try:
                with suppress(PhoneError):
                    self._adb.run("kill", str(self._pid))
                self._receive()
            finally:
                self._close(died=False)

    def hang_up(self) -> None:
        """Close the connection to a program that is ending by itself, without killing it."""
        self._close(died=self._died)

    def _receive(self) -> None:
        while self._open:
            try:
                chunk = self._stream.recv(CHUNK)
            except BlockingIOError:
                return
            except OSError:
                chunk = b""
            self._printed += chunk
            if not chunk:
                self._close(died=True)

    def _close(self, *, died: bool) -> None:
        self._open, self._died = False, died
        self._stream.close()


def unusable(serial: str, state: str) -> AwayError:
    """The error that says why a phone in one of adb's states cannot be used, and what to do."""
    advice = {
        "unauthorized": "has not authorised this computer; unlock it and allow USB debugging",
        "offline": "is offline; reconnect it, or wait until it has started",
        "no permissions": "may not be opened by this user; add a udev rule for it",
        "not found": "is no longer connected",
    }
    return AwayError(f"The phone {serial} {advice.get(state, f'is not ready (adb says {state!r})')}.")


def _explained(refusal: RefusedError, serial: str, what: str) -> PhoneError:
    reason = str(refusal).partition("\n")[0]
    for state in ("unauthorized", "offline", "not found", "authorizing", "connecting"):
        if state in reason:
            return unusable(serial, state)
    return RefusedError(f"The phone refused {what} ({reason.rstrip('.')}).")
