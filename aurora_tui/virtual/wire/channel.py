"""A client's socket, and a listener that serves each one in a thread."""

import selectors
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

HOST = "127.0.0.1"
CHUNK = 65536
BACKLOG = 128
CLOSING_SECONDS = 5


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = connection
        self._buffer = bytearray()

    def read(self, count: int) -> bytes:
        """Exactly `count` bytes. Every read raises `ConnectionError` once the client has left."""
        while len(self._buffer) < count:
            self._fill()
        data = bytes(self._buffer[:count])
        del self._buffer[:count]
        return data

    def read_through(self, end: bytes) -> bytes:
        while (place := self._buffer.find(end)) < 0:
            self._fill()
        return self.read(place + len(end))

    def read_some(self) -> bytes:
        if not self._buffer:
            self._fill()
        return self.read(len(self._buffer))

    def readable(self) -> bool:
        """Whether `read_some` would return or raise at once."""
        if self._buffer:
            return True
        # select() cannot watch high descriptors, and Windows has no poll().
        with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            return bool(selector.select(0))

    def send(self, data: bytes | bytearray) -> None:
        self._socket.sendall(data)

    def _fill(self) -> None:
        if not (data := self._socket.recv(CHUNK)):
            raise ConnectionResetError
        self._buffer += data


class Listener:
    def __init__(self, port: int, handle: Callable[[Channel], None]) -> None:
        self._socket = socket.create_server((HOST, port), backlog=BACKLOG)
        self.port: int = self._socket.getsockname()[1]
        self._handle = handle
        self._clients: dict[socket.socket, threading.Thread] = {}
        self._closing = False
        self._thread = threading.Thread(target=self._accept, name="virtual-adb", daemon=True)
        self._thread.start()

    def close(self) -> None:
        if self._closing:
            return
        self._closing = True
        # No system promises that closing a socket ends an accept() on it, but a client does.
        with suppress(OSError):
            socket.create_connection((HOST, self.port), CLOSING_SECONDS).close()
        self._thread.join(CLOSING_SECONDS)
        self._socket.close()
        clients = self._clients.copy()
        for client in clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        for thread in clients.values():
            thread.join(CLOSING_SECONDS)

    def _accept(self) -> None:
        while not self._closing:
            with suppress(ConnectionError):
                client, _ = self._socket.accept()
                thread = threading.Thread(target=self._serve, args=(client,), name="virtual-adb", daemon=True)
                self._clients[client] = thread
                thread.start()

    def _serve(self, client: socket.socket) -> None:
        try:
            with client, suppress(ConnectionError):
                self._handle(Channel(client))
        finally:
            del self._clients[client]
