"""Where an adb server listens."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from aurora_tui.clock import Clock
from aurora_tui.errors import InputError

if TYPE_CHECKING:
    from aurora_tui.device.device import Device

LOOPBACK = "127.0.0.1"
USUAL_PORT = 5037
PORTS = range(1, 2**16)


@dataclass(frozen=True)
class AdbServer:
    """The address of an adb server."""

    host: str
    port: int

    @classmethod
    def parse(cls, address: str, source: str = "The adb server") -> Self:
        """Read `HOST:PORT`, `HOST` or `PORT`."""
        host, colon, port = address.strip().removeprefix("tcp:").rpartition(":")
        if not colon and not port.isdecimal():
            host, port = port, str(USUAL_PORT)
        if not (port.isdecimal() and len(port) <= len(str(PORTS.stop)) and int(port) in PORTS):
            raise InputError(f"{source} should be HOST:PORT with a port from 1 to 65535, not {address!r}.")
        return cls(host.strip("[]") or LOOPBACK, int(port))

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """The server that adb and adbutils would use."""
        if socket := environment.get("ADB_SERVER_SOCKET"):
            return cls.parse(socket, "ADB_SERVER_SOCKET")
        host = environment.get("ANDROID_ADB_SERVER_ADDRESS") or environment.get("ANDROID_ADB_SERVER_HOST", "")
        port = environment.get("ANDROID_ADB_SERVER_PORT") or USUAL_PORT
        return cls.parse(f"{host}:{port}", "The adb server in ANDROID_ADB_SERVER_HOST and _PORT")

    def environment(self) -> dict[str, str]:
        """The variables that lead other tools to this server."""
        return {
            "ADB_SERVER_SOCKET": f"tcp:{self}",
            "ANDROID_ADB_SERVER_ADDRESS": self.host,
            "ANDROID_ADB_SERVER_HOST": self.host,
            "ANDROID_ADB_SERVER_PORT": str(self.port),
        }

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class AdbPhone:
    """The `Connector` of a phone behind an adb server."""

    server: AdbServer
    serial: str | None = None
    """The phone's serial, or None for the server's only phone."""

    def connect(self, clock: Clock, waiting: Callable[[float], None] | None = None) -> "Device":
        from aurora_tui.device.android.phones import connect

        return connect(self.server, self.serial, clock, waiting=waiting)
