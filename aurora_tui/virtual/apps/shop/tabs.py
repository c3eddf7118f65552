"""The four pages of the bottom bar."""

from abc import abstractmethod
from functools import partial

from aurora_tui.virtual.apps.shop import bugs
from aurora_tui.virtual.apps.shop.data import CATEGORIES, ITEMS, ORDERS, Data, Item, counted
from aurora_tui.virtual.apps.shop.goods import Product, Search
from aurora_tui.virtual.apps.shop.service import Address, Checkout, Settings, Support
from aurora_tui.virtual.kit import ui


class Main(ui.Page[Data]):
    """The base of the pages that have the bottom bar."""

    @abstractmethod
    def content(self) -> list[ui.View | None]:
        """The views above the bottom bar."""

    def view(self) -> ui.View:
        tabs = [
            ui.Tab("storefront", "Catalog", self.show_catalog),
            ui.Tab("favorite", "Favorites", self.show_favorites),
            ui.Tab("shopping_cart", "Cart", self.show_cart),
            ui.Tab("person", "Account", self.show_account),
        ]
        return ui.scaffold(*self.content(), ui.bottom_bar(tabs, type(self).__name__))

    def on_back(self) -> None:
        self.replace(Catalog())

    @ui.handler
    def show_catalog(self) -> None:
        self.replace(Catalog())

    @ui.handler
    def show_favorites(self) -> None:
        self.replace(Favorites())

    @ui.handler
    def show_cart(self) -> None:
        self.replace(Cart())

    @ui.handler
    def show_account(self) -> None:
        self.replace(Account())

    @ui.handler
    def open_product(self, item: Item) -> None:
        self.system.open(Product(item))

    def cards(self, items: list[Item], targets: list[Item]) -> ui.View:
        """A grid of cards for `items`. Each card opens the product at the same place in `targets`."""

        def card(item: Item, target: Item) -> ui.View:
            parts = [
                ui.Picture(item.art, height=150, radius=12, id="image"),
                ui.Text(item.name, max_lines=1, id="name"),
                ui.Text(self.data.money(item.price), 16, weight="bold", id="price"),
            ]
            return ui.Column(parts, gap=4, id="card", on_tap=partial(self.open_product, target))

        return ui.recycler(
            ui.grid(list(map(card, items, targets)), 2), id="products", gap=16, padding=(16, 8)
        )


class Catalog(Main):
    """The grid of all products, which can be filtered and sorted."""

    category = CATEGORIES[0]

    def content(self) -> list[ui.View | None]:
        featured = items = [item for item in ITEMS if self.category in ("All", item.category)]
        if self.data.order != "Featured":
            items = sorted(items, key=lambda item: item.price, reverse=self.data.order == "Highest price")
        orders = ui.Menu({order: partial(self.sort, order) for order in ORDERS})
        chips = [
            ui.chip(name, partial(self.filter, name), chosen=name == self.category) for name in CATEGORIES
        ]
        search = ui.icon_button("search", "Search", self.open_search, id="action_search")
        bar = ui.top_bar("Shop", search, ui.icon_button("sort", "Sort", orders, id="action_sort"))
        return [
            bar,
            ui.shelf(chips, id="categories"),
            self.cards(items, featured if self.has(bugs.WRONG_PRODUCT) else items),
        ]

    def on_back(self) -> None:
        self.system.finish()

    @ui.handler
    def filter(self, category: str) -> None:
        self.category = category

    @ui.handler
    def sort(self, order: str) -> None:
        self.data.order = order

    @ui.handler
    def open_search(self) -> None:
        self.system.open(Search())


class Favorites(Main):
    """The grid of the user's favourite products."""

    def content(self) -> list[ui.View | None]:
        if not self.data.favorites:
            return [ui.top_bar("Favorites"), ui.empty_state("favorite_border", "No favorites yet")]
        clear = ui.button("Clear", self.clear, "text", id="action_clear")
        return [ui.top_bar("Favorites", clear), self.cards(self.data.favorites, self.data.favorites)]

    @ui.handler
    def clear(self) -> None:
        self.data.favorites.clear()


class Cart(Main):
    """The products in the cart, with their quantities and the total."""

    def content(self) -> list[ui.View | None]:
        data = self.data
        if not data.cart:
            return [ui.top_bar("Cart"), ui.empty_state("shopping_cart", "Your cart is empty")]
        total = ui.Text(f"Total {data.money(data.total)}", 18, weight="medium", width=ui.FILL, id="total")
        footer = ui.Row([total, ui.button("Continue", self.proceed, id="proceed")], padding=(16, 10))
        pieces = len(data.cart) if self.has(bugs.CART_COUNT) else sum(data.cart.values())
        count = ui.Text(counted(pieces, "item", "items"), color="muted", padding=(16, 0), id="item_count")
        return [ui.top_bar("Cart", count), ui.recycler([self._row(item) for item in data.cart]), footer]

    @ui.handler
    def increase(self, item: Item) -> None:
        self.data.cart[item] += 1

    @ui.handler
    def decrease(self, item: Item) -> None:
        self.data.cart[item] -= 1
        if not self.data.cart[item]:
            del self.data.cart[item]

    @ui.handler
    def proceed(self) -> None:
        self.system.open(Checkout() if self.data.address else Address())

    def _row(self, item: Item) -> ui.View:
        stepper = [
            ui.icon_button(
                "remove", "Decrease quantity", partial(self.decrease, item), id="decrease", size=18
            ),
            ui.Text(str(self.data.cart[item]), 16, id="quantity"),
            ui.icon_button("add", "Increase quantity", partial(self.increase, item), id="increase", size=18),
        ]
        return ui.list_item(
            item.name,
            self.data.money(item.price),
            partial(self.open_product, item),
            leading=ui.Picture(item.art, width=56, height=56, radius=8),
            trailing=ui.Row(stepper, width=ui.WRAP),
        )


class Account(Main):
    """The account's menu: orders, help, settings, the subscription and logging out."""

    def content(self) -> list[ui.View | None]:
        rows = [
            ui.list_item(self.data.user, "Member since 2024", leading=ui.badge("person", 56)),
            ui.divider(),
            ui.list_item("Orders", "", self.show_orders, leading="receipt_long"),
            ui.list_item("Help chat", "", self.open_support, leading="support_agent"),
            ui.list_item("Settings", "", self.open_settings, leading="settings"),
            ui.list_item(
                "Subscribe to Shop Plus", "$4.99 a month", self.subscribe, leading="workspace_premium"
            ),
            ui.list_item("Log out", "", self.log_out, leading="logout"),
        ]
        return [ui.top_bar("Account"), ui.recycler(rows)]

    @ui.handler
    def show_orders(self) -> None:
        lines = [
            f"Order {number}: {self.data.money(total)}" for number, total in enumerate(self.data.orders, 1)
        ]
        self.system.show(ui.Alert("Orders", "\n".join(lines) or "You have no orders yet.", {"OK": None}))

    @ui.handler
    def open_support(self) -> None:
        self.system.open(Support())

    @ui.handler
    def open_settings(self) -> None:
        self.system.open(Settings())

    @ui.harmful("subscribe")
    def subscribe(self) -> None:
        self.system.toast("Welcome to Shop Plus")

    @ui.harmful("log_out")
    def log_out(self) -> None:
        self.data.user = ""
        self.system.restart()
