"""What trips offers, and what it remembers."""

from dataclasses import dataclass, field

from aurora_tui.virtual.apps.accounts import Accounts
from aurora_tui.virtual.kit import ui

CITIES = {
    "Berlin": "Deutschland",
    "Hamburg": "Deutschland",
    "Wien": "Österreich",
    "Zürich": "Schweiz",
    "Lissabon": "Portugal",
    "Rom": "Italien",
}
CURRENCIES = {"Euro": ("€", 1.0), "Schweizer Franken": ("CHF", 0.94), "US-Dollar": ("$", 1.08)}
"""Each currency's sign, and how much of it a euro buys."""


@dataclass(frozen=True)
class Stay:
    """A hotel or another place to stay."""

    name: str
    city: str
    price: int
    """The price of a night, in euros."""
    score: str
    breakfast: bool

    @property
    def photos(self) -> tuple[ui.Art, ...]:
        """The stay's pictures. The first is on its card."""
        return ui.Art("city", self.name), ui.Art("object", self.name, "bed"), ui.Art("landscape", self.name)


STAYS = (
    Stay("Hotel Spreeblick", "Berlin", 129, "8,7", breakfast=True),
    Stay("Casa do Miradouro", "Lissabon", 98, "9,1", breakfast=True),
    Stay("Pension am Prater", "Wien", 84, "8,2", breakfast=True),
    Stay("Speicher Lofts", "Hamburg", 156, "9,0", breakfast=False),
    Stay("Seehotel Bellerive", "Zürich", 238, "9,3", breakfast=True),
    Stay("Albergo Aventino", "Rom", 142, "8,8", breakfast=True),
    Stay("Kiez Apartments", "Berlin", 76, "7,9", breakfast=False),
    Stay("Alfama Studios", "Lissabon", 67, "8,4", breakfast=False),
    Stay("Palais am Ring", "Wien", 210, "9,4", breakfast=False),
    Stay("Gästehaus Elbufer", "Hamburg", 92, "8,1", breakfast=True),
    Stay("Limmat Hostel", "Zürich", 71, "7,6", breakfast=False),
    Stay("Trastevere Suiten", "Rom", 118, "8,5", breakfast=False),
)


@dataclass(eq=False)
class Trip:
    """A trip that the traveller has planned."""

    name: str
    city: str
    start: str = ""
    business: bool = False
    photo: ui.Art | None = None
    note: str = ""

    @property
    def summary(self) -> str:
        """One line with its city, its start and its kind."""
        kind = "Geschäftsreise" if self.business else "Urlaub"
        return " · ".join(filter(None, (f"Nach {self.city}", self.start, kind)))


@dataclass
class Data:
    """The account, plans, history and settings that trips stores."""

    accepted_terms: bool = False
    interests: set[str] = field(default_factory=set)
    accounts: Accounts = field(default_factory=Accounts)
    user: str = ""
    profile: dict[str, str] = field(default_factory=dict)
    wishlist: list[Stay] = field(default_factory=list)
    wishlist_as_grid: bool = False
    trips: list[Trip] = field(
        default_factory=lambda: [
            Trip("Frühling am Tejo", "Lissabon", "14.05.2027"),
            Trip("Buchmesse", "Wien", "10.11.2027", business=True),
            Trip("Hafengeburtstag", "Hamburg"),
        ]
    )
    packed: dict[str, bool] = field(
        default_factory=lambda: {"Reisepass": True, "Ladekabel": False, "Sonnenbrille": False}
    )
    removed_things: int = 0
    searches: int = 0
    mapped_city: str = ""
    read_articles: set[str] = field(default_factory=set)
    currency: str = "Euro"
    changed_currency: bool = False
    fahrenheit: bool = False
    price_alerts: bool = False

    def money(self, euros: int) -> str:
        """An amount, converted to the chosen currency and given its sign."""
        sign, rate = CURRENCIES[self.currency]
        return f"{round(euros * rate)} {sign}"

    def degrees(self, celsius: int) -> str:
        """A temperature in the chosen unit."""
        return f"{round(celsius * 1.8 + 32)} °F" if self.fahrenheit else f"{celsius} °C"


def counted(count: int, one: str, many: str) -> str:
    """A number with its noun, in the singular or the plural."""
    return f"{count} {one if count == 1 else many}"
