"""What the shop sells, and what it remembers."""

from dataclasses import dataclass, field

from aurora_tui.virtual.apps.accounts import Accounts
from aurora_tui.virtual.kit import ui


@dataclass(frozen=True)
class Item:
    """A product that the shop sells."""

    name: str
    category: str
    price: int
    """The price in cents."""
    icon: str

    @property
    def art(self) -> ui.Art:
        """The product's picture."""
        return ui.Art("object", self.name, self.icon)


ITEMS = (
    Item("Studio headphones", "Tech", 8900, "headphones"),
    Item("Lounge chair", "Home", 24900, "chair"),
    Item("Day backpack", "Outdoor", 5450, "backpack"),
    Item("Field watch", "Tech", 12900, "watch"),
    Item("Coffee maker", "Home", 6999, "coffee_maker"),
    Item("City bike", "Outdoor", 39900, "pedal_bike"),
    Item("Pocket camera", "Tech", 31900, "photo_camera"),
    Item("Pendant lamp", "Home", 4500, "light"),
    Item("Canvas tote", "Outdoor", 1999, "shopping_bag"),
    Item("Shelf speaker", "Tech", 3999, "speaker"),
    Item("Kitchen blender", "Home", 5900, "blender"),
    Item("Tennis racket", "Outdoor", 7450, "sports_tennis"),
)
CATEGORIES = ("All", "Tech", "Home", "Outdoor")
ORDERS = ("Featured", "Lowest price", "Highest price")
COLORS = ("Slate", "Sand", "Forest")


def counted(number: int, one: str, many: str) -> str:
    """A number with its noun, in the singular or the plural."""
    return f"{number} {one if number == 1 else many}"


@dataclass
class Data:
    """The account, cart, history and settings that the shop stores."""

    seen_intro: bool = False
    accepted_terms: bool = False
    accounts: Accounts = field(default_factory=Accounts)
    user: str = ""
    cart: dict[Item, int] = field(default_factory=dict)
    favorites: list[Item] = field(default_factory=list)
    reviews: dict[Item, list[str]] = field(default_factory=dict)
    searches: list[str] = field(default_factory=list)
    address: str = ""
    orders: list[int] = field(default_factory=list)
    chat: list[str] = field(default_factory=list)
    deal_alerts: bool = True
    order_updates: bool = True
    currency: str = "$"
    order: str = ORDERS[0]
    color: str = COLORS[0]
    """The colour last chosen, which every product then starts with."""

    @property
    def total(self) -> int:
        """The price of all that is in the cart, in cents."""
        return sum(item.price * count for item, count in self.cart.items())

    def money(self, cents: int) -> str:
        """An amount with the sign of the chosen currency. It is not converted."""
        return f"{self.currency}{cents / 100:,.2f}"
