"""A client's socket, and a listener that serves each one in a thread."""

import selectors
import socket
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from aurora_tui.clock import Clock

HOST = "127.0.0.1"
CHUNK = 65536
SMALL_CHUNK = 1024
"""How many bytes a socket has room for when it says that it is writable."""
BACKLOG = 128
CLOSING_SECONDS = 5
NAP_SECONDS = 0.25


class Channel:
    """One client's connection, with buffered reading."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = connection
        self._buffer = bytearray()
        self.is_cut = False
        self._loss: tuple[float, Clock] | None = None

    def read(self, count: int) -> bytes:
        """Exactly `count` bytes. Every read raises `ConnectionError` once the client has left."""
        while len(self._buffer) < count:
            self._fill()
        data = bytes(self._buffer[:count])
        del self._buffer[:count]
        return data

    def read_through(self, end: bytes) -> bytes:
        """The bytes up to and including the next `end`."""
        while (place := self._buffer.find(end)) < 0:
            self._fill()
        return self.read(place + len(end))

    def read_some(self) -> bytes:
        """The bytes that have arrived, after waiting for at least one."""
        if not self._buffer:
            self._fill()
        return self.read(len(self._buffer))

    def readable(self) -> bool:
        """Whether `read_some` would return or raise at once."""
        return bool(self._buffer or self._ready(selectors.EVENT_READ))

    def send(self, data: bytes | bytearray) -> None:
        """Send all of `data`, waiting for room if need be."""
        self._socket.sendall(data)

    def lose_reply(self, seconds: float, clock: Clock) -> None:
        """Have the reply be lost: the connection stays silent for a time, and then ends."""
        self._loss = seconds, clock

    def reply(self, data: bytes) -> None:
        """Send the outcome of a request that has been carried out."""
        if self._loss is None:
            self.send(data)
            return
        left, clock = self._loss
        while left > 0 and not self.readable():
            clock.sleep(NAP_SECONDS)
            left -= NAP_SECONDS
        raise ConnectionAbortedError

    def offer(self, data: bytes | bytearray) -> int:
        """Send what can be sent without waiting, and return its length."""
        sent = 0
        with suppress(OSError):
            while sent < len(data) and self._loss is None and self._ready(selectors.EVENT_WRITE):
                sent += self._socket.send(data[sent : sent + SMALL_CHUNK])
        return sent

    def cut(self) -> None:
        """End the connection, from any thread."""
        self.is_cut = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _ready(self, event: int) -> bool:
        return any(events & event for _, events in self._selector.select(0))

    @cached_property
    def _selector(self) -> selectors.BaseSelector:
        # select() cannot watch high descriptors, and Windows has no poll(). Neither needs closing.
        selector: selectors.BaseSelector = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        selector.register(self._socket, selectors.EVENT_READ | selectors.EVENT_WRITE)
        return selector

    def _fill(self) -> None:
        if not (data := self._socket.recv(CHUNK)):
            raise ConnectionResetError
        self._buffer += data


class Listener:
    """A loopback port that hands each connection to `handle` in a thread.

    Its threads take turns at accepting and are kept, because a run opens several connections an action.
    """

    def __init__(self, port: int, handle: Callable[[Channel], None]) -> None:
        self._socket = socket.create_server((HOST, port), backlog=BACKLOG)
        self.port: int = self._socket.getsockname()[1]
        self._handle = handle
        self._channels: set[Channel] = set()
        self._threads: list[threading.Thread] = []
        self._closing = False
        self._lock = threading.Lock()
        self._add_thread()

    def close(self) -> None:
        """Cut every connection, wait for the threads, and free the port."""
        with self._lock:
            if self._closing:
                return
            self._closing = True
            channels = list(self._channels)
        for channel in channels:
            channel.cut()
        # No system promises that closing a socket ends an accept() on it, but a client does.
        for _ in range(len(self._threads) - len(channels)):
            with suppress(OSError):
                socket.create_connection((HOST, self.port), CLOSING_SECONDS).close()
        for thread in self._threads:
            thread.join(CLOSING_SECONDS)
        self._socket.close()

    def _add_thread(self) -> None:
        self._threads.append(threading.Thread(target=self._work, name="virtual-adb", daemon=True))
        self._threads[-1].start()

    def _work(self) -> None:
        while not self._closing:
            with suppress(ConnectionError), self._socket.accept()[0] as client:
                self._serve(Channel(client))

    def _serve(self, channel: Channel) -> None:
        with self._lock:
            if self._closing:
                return
            self._channels.add(channel)
            if len(self._channels) == len(self._threads):
                self._add_thread()
        try:
            self._handle(channel)
        except ConnectionError:
            pass
        except Exception:  # noqa: BLE001 - One broken request must not cost the server a thread.
            traceback.print_exc()
        finally:
            with self._lock:
                self._channels.remove(channel)
