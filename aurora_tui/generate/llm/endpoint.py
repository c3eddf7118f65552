"""Which model to ask, where it is, how much it may be asked, and how much it was."""

import os
from dataclasses import asdict, dataclass
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from aurora_tui.errors import InputError
from aurora_tui.text import counted

ENDPOINT_VARIABLE = "AURORA_LLM_ENDPOINT"
KEY_VARIABLE = "AURORA_LLM_KEY"

Effort = Literal["minimal", "low", "medium", "high"]


@dataclass(frozen=True)
class Endpoint:
    """A model on an OpenAI-compatible server, and the limits on its use."""

    url: str
    model: str
    images: bool = True
    budget: int = 500_000
    """The most tokens to spend, sent and received."""
    timeout: float = 120
    prices: tuple[float, float] | None = None
    """The dollars for a million tokens sent, and for a million received."""
    effort: Effort | None = None
    """How long a reasoning model thinks, if that is not left to its server."""

    def __post_init__(self) -> None:
        # No error repeats the address, since a mistaken one may hold a key.
        try:
            parts = urlsplit(self.url)
            is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_address = False
        if not is_address or not self.url.isprintable() or " " in self.url:
            raise InputError("The model's endpoint must be an address such as http://localhost:8080/v1.")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise InputError(
                f"The model's endpoint cannot have a password or a query; put the key in {KEY_VARIABLE}."
            )

    @property
    def host(self) -> str:
        """The server's name, with its port if the address has one."""
        return urlsplit(self.url).netloc

    @property
    def is_local(self) -> bool:
        """Whether the server is on this computer."""
        name = urlsplit(self.url).hostname or ""
        try:
            return ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    @property
    def disclosure(self) -> str:
        """What the tester is told before anything is sent."""
        what = "Screenshots and screen text" if self.images else "Screen text, but no screenshot,"
        if self.is_local:
            where = "on this computer"
        elif urlsplit(self.url).scheme == "https":
            where = "outside this computer"
        else:
            where = "outside this computer, unencrypted"
        return f"{what} will go to {self.model} at {self.host} ({where}), for up to {self.budget:,} tokens."


def read_key() -> str:
    """The server's key from the environment. It is empty if there is none, as for most local servers."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError.at(KEY_VARIABLE, "the key has a line break or a character that is not ASCII")
    return key


@dataclass
class Usage:
    """The tokens and calls spent on a model so far."""

    prices: tuple[float, float] | None = None
    sent: int = 0
    received: int = 0
    estimated: bool = False
    """Whether some tokens were estimated, because the server did not count them."""
    calls: int = 0
    cached: int = 0
    """Replies that needed no call."""
    repaired: int = 0
    refused: int = 0
    """Questions whose answer was still unusable after its repair."""
    unanswered: int = 0
    """Questions left to the local reasoner, for want of a server or of budget."""

    @property
    def tokens(self) -> int:
        """The tokens sent and received."""
        return self.sent + self.received

    @property
    def cost(self) -> float | None:
        """The cost in dollars, or None without prices."""
        return self.prices and (self.sent * self.prices[0] + self.received * self.prices[1]) / 1e6

    def as_data(self) -> dict[str, object]:
        """The counts and the cost, as `--json` prints them."""
        return {name: value for name, value in asdict(self).items() if name != "prices"} | {"cost": self.cost}

    def __str__(self) -> str:
        about = "about " if self.estimated else ""
        cost = "" if self.cost is None else f", costing ${self.cost:.4f}"
        counts = ("cached", "repaired", "refused", "unanswered")
        notes = ", ".join(f"{getattr(self, name):,} {name}" for name in counts if getattr(self, name))
        calls = counted(self.calls, "call") + (f"; {notes}" if notes else "")
        ways = f"{self.sent:,} sent, {self.received:,} received"
        return f"{about}{self.tokens:,} tokens ({ways}){cost}, in {calls}"
