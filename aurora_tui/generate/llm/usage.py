"""What the questions came to."""

from dataclasses import asdict, dataclass


@dataclass
class Usage:
    prices: tuple[float, float] | None = None
    sent: int = 0
    received: int = 0
    estimated: bool = False
    """The server did not count some of the tokens."""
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
        return self.sent + self.received

    @property
    def cost(self) -> float | None:
        return self.prices and (self.sent * self.prices[0] + self.received * self.prices[1]) / 1e6

    def as_data(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if name != "prices"} | {"cost": self.cost}

    def __str__(self) -> str:
        about = "about " if self.estimated else ""
        cost = "" if self.cost is None else f", costing ${self.cost:.4f}"
        counts = ("cached", "repaired", "refused", "unanswered")
        notes = ", ".join(f"{getattr(self, name):,} {name}" for name in counts if getattr(self, name))
        calls = f"{self.calls:,} call{'s' * (self.calls != 1)}{f'; {notes}' if notes else ''}"
        ways = f"{self.sent:,} sent, {self.received:,} received"
        return f"{about}{self.tokens:,} tokens ({ways}){cost}, in {calls}"
