"""Keep an app's Python server from reaching any other machine."""

import sys
from typing import Any

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def stay_offline() -> None:
    """Make this process refuse every outgoing connection, and every look-up of a host other than loopback."""

    def refuse_outside(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.connect" or (event == "socket.getaddrinfo" and arguments[0] not in LOOPBACK):
            raise OSError("This server is kept offline.")

    sys.addaudithook(refuse_outside)
