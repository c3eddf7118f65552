"""The web app under test: its address, and the origins that it may reach."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from aurora_tui.errors import InputError

USUAL_PORTS = {"http": 80, "https": 443}
SOCKET_SCHEMES = {"ws": "http", "wss": "https"}
HOST_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|[0-9a-f:.]+")
PARAMETERS = re.compile(r"\?.*|(?<=[/#;])[^/#;?]*=.*", re.DOTALL)
"""Matches a URL from its query on, or from the first part of a path or a fragment that gives a value."""
LEFT_OUT = "…"
CONNECT_SECONDS = 3


class Origin(NamedTuple):
    """The scheme, host and port of a web address."""

    scheme: str
    host: str
    port: int

    @classmethod
    def of(cls, url: str) -> Self | None:
        """The origin of a web address or a WebSocket's; None for any other text."""
        try:
            parts = urlsplit(url)
            scheme = SOCKET_SCHEMES.get(parts.scheme, parts.scheme)
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            return None
        if scheme not in USUAL_PORTS or not HOST_NAME.fullmatch(host):
            return None
        return cls(scheme, host, USUAL_PORTS[scheme] if port is None else port)

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}".removesuffix(f":{USUAL_PORTS[self.scheme]}")

    @property
    def authority(self) -> str:
        """The host and port, as a URL writes them."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def on_loopback(self) -> bool:
        """Whether the host is this computer's loopback."""
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost" or self.host.endswith(".localhost")

    def answers(self) -> bool:
        """Whether anything listens there."""
        # Browsers resolve names under `localhost` themselves, and not every system does.
        host = "localhost" if self.host.endswith(".localhost") else self.host
        try:
            socket.create_connection((host, self.port), CONNECT_SECONDS).close()
        except OSError:
            return False
        return True


@dataclass(frozen=True)
class Site:
    """The web app under test."""

    url: str
    """The address of its first page."""
    origin: Origin
    allowed: frozenset[Origin]
    """All that the browser may reach, the app's own origin too."""

    @classmethod
    def parse(cls, url: str, other_origins: Iterable[str] = ()) -> Self:
        """The site that `--web` and `--allow-origin` give. Raises `InputError` for a bad address."""
        origin = _origin(url.strip(), "--web")
        others = (_origin(other.strip(), "--allow-origin") for other in other_origins)
        return cls(url.strip(), origin, frozenset({origin, *others}))

    @property
    def package(self) -> str:
        """The app's name on the phone. It leaves out the port, so that bugs replay on any other."""
        if self.origin.on_loopback:
            return "web.localhost"
        labels = re.findall(r"[^.:]+", self.origin.host.replace("-", "_"))
        return ".".join(["web", *(label if label[0].isalpha() else f"n{label}" for label in labels)])

    @property
    def public_url(self) -> str:
        """The URL, with `LEFT_OUT` in place of any parameters, which may be secret."""
        return PARAMETERS.sub(LEFT_OUT, self.url)

    def admits(self, url: str) -> bool:
        """Whether the browser may load an address."""
        return Origin.of(url) in self.allowed


def _origin(url: str, flag: str) -> Origin:
    # A password must not be repeated in the message.
    if re.match(r"([^/]*//)?[^/]*@", url):
        raise InputError(f"{flag} takes no user name or password; put the account in the form values.")
    origin = Origin.of(url)
    if origin is None or not url.lower().startswith(tuple(USUAL_PORTS)):
        shown = url.partition("?")[0]
        raise InputError(f"{flag} needs a web address such as http://localhost:8000/, not {shown!r}.")
    return origin
