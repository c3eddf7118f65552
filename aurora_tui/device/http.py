"""HTTP to uiautomator2's server, through adb, on one connection for as long as calls follow closely."""

import time
from contextlib import closing
from http.client import HTTPConnection

from adbutils import Network
from uiautomator2.core import DEFAULT_SERVER_PORT

from aurora_tui.clock import Clock
from aurora_tui.device.adb import Adb
from aurora_tui.device.link import TimedSocket

# The server leaks memory when it compresses.
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": ""}
IDLE_SECONDS = 2.0
"""The server drops a connection after five idle seconds, and an action must not race with that."""


class Http:
    def __init__(self, adb: Adb, clock: Clock) -> None:
        self._adb = adb
        self._clock = clock
        self._kept: TimedSocket | None = None
        self._used = 0.0

    def request(self, what: str, verb: str, path: str, body: str | None = None) -> bytes:
        """Send a request once."""
        with (
            self._adb.call(what) as device,
            closing(HTTPConnection("localhost", DEFAULT_SERVER_PORT)) as http,
        ):
            http.sock = self._take_kept() or device.create_connection(Network.TCP, DEFAULT_SERVER_PORT)
            http.request(verb, path, body.encode() if body else None, HEADERS)
            with http.getresponse() as response:
                answer = bytes(response.read())
            if http.sock:
                self._kept, self._used = TimedSocket(fileno=http.sock.detach()), self._clock.now()
            return answer

    def close(self) -> None:
        if self._kept:
            self._kept.close()
            self._kept = None

    def _take_kept(self) -> TimedSocket | None:
        if self._clock.now() - self._used > IDLE_SECONDS:
            self.close()
        kept, self._kept = self._kept, None
        if kept:
            kept.deadline = time.monotonic() + self._adb.link.patience
        return kept
