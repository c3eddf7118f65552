"""Stands between the engine and the virtual phone, counts requests and spoils chosen replies."""

import select
import socket
import threading
from contextlib import suppress

from aurora_tui.device.android.server import AdbServer

REPLY_ENDS = (b"X4EXIT", b'"jsonrpc"', b"pong")
DRIP_SECONDS = 0.02
UNDELIVERED = ("hang", "close", "cut")


class Proxy:
    def __init__(self, port):
        self._upstream = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.server = AdbServer(*self._listener.getsockname())
        self.requests = []
        """What was sent before each answer."""
        self._faults = []
        threading.Thread(target=self._accept, daemon=True).start()

    def spoil(self, request, fault, times=1):
        """Its reply is dropped, withheld, dripped or replaced by bytes, unless it goes `UNDELIVERED`."""
        self._faults += [(request.encode(), fault)] * times

    def count(self, request):
        return sum(request.encode() in sent for sent in self.requests)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, client):
        sent = bytearray()
        with suppress(OSError), client, socket.create_connection(self._upstream) as phone:
            for end in client, phone:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([client, phone], [], [])[0][0]
                if not (data := source.recv(2**16)):
                    return None
                if source is phone:
                    sent = bytearray()
                    client.sendall(data)
                    continue
                if not sent:
                    self.requests.append(sent)
                sent += data
                if due := next((fault for fault in self._faults if fault[0] in sent), None):
                    self._faults.remove(due)
                    if due[1] in UNDELIVERED:
                        return self._intercept(client, due[1])
                    phone.sendall(data)
                    return self._spoil(client, phone, due[1])
                phone.sendall(data)

    def _intercept(self, client, fault):
        if fault == "hang":
            client.recv(1)
        elif fault == "close":
            client.sendall(b"FAIL0006closed")

    def _spoil(self, client, phone, fault):
        reply = b""
        while not any(end in reply for end in REPLY_ENDS) and (data := phone.recv(2**16)):
            reply += data
        match fault:
            case "drop":
                client.sendall(b"OKAY" if reply.startswith(b"OKAY") else b"")
            case "withhold":
                client.recv(1)
            case "drip":
                client.sendall(b"OKAY")
                while not select.select([client], [], [], DRIP_SECONDS)[0]:
                    client.sendall(b".")
            case bytes() if reply.startswith(b"OKAY"):
                client.sendall(b"OKAY" + fault + b"X4EXIT:0\n")
            case bytes():
                client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(fault), fault))
