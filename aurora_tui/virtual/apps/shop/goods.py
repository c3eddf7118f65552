"""Looking at goods: search, a product, its photos and its reviews."""

from functools import partial

from aurora_tui.virtual.apps.shop import bugs
from aurora_tui.virtual.apps.shop.data import COLORS, ITEMS, Data, Item
from aurora_tui.virtual.kit import ui

POPULAR = ("headphones", "chair", "backpack", "camera")
MIN_REVIEW = 3
MAX_CAPITALS = 0.8
SEARCH_SECONDS = 0.9
PHOTOS = ("", " from the side", " in another light")


class Search(ui.Page[Data]):
    """The product search, which shows suggestions until a query is submitted."""

    results: list[Item] | None = None
    loading = False

    def on_create(self) -> None:
        self.system.focus(self.form["search_src_text"])

    def view(self) -> ui.View:
        up = ui.icon_button("arrow_back", "Navigate up", self.on_back)
        bar = ui.search_bar(
            self.form["search_src_text"],
            "Search products",
            up,
            on_submit=self.submit,
            on_change=self.edit_query,
        )
        if self.loading:
            return ui.scaffold(bar, ui.Row([ui.progress()], justify=ui.CENTRE, padding=48))
        if self.results is None:
            return ui.scaffold(bar, self._suggestions())
        rows = [
            ui.list_item(
                item.name,
                self.data.money(item.price),
                partial(self.open_result, item),
                leading=ui.Picture(item.art, width=56, height=56, radius=8),
            )
            for item in self.results
        ]
        return ui.scaffold(
            bar, ui.recycler(rows) if rows else ui.empty_state("search_off", "No results found")
        )

    @ui.handler
    def edit_query(self) -> None:
        self.results = None

    @ui.handler
    def submit(self) -> None:
        if query := self.form["search_src_text"].text.strip():
            self.data.searches = [query, *(old for old in self.data.searches if old != query)][:3]
            self.loading = True
            self.system.after(SEARCH_SECONDS, partial(self._answer, query))

    @ui.handler
    def use_suggestion(self, query: str) -> None:
        self.form["search_src_text"].fill(query)
        self.system.focus(None)
        self.submit()

    @ui.handler
    def open_result(self, item: Item) -> None:
        self.system.open(Product(item))

    def _answer(self, query: str) -> None:
        self.loading = False
        if query == self.form["search_src_text"].text.strip():
            skipped = self.data.cart if self.has(bugs.NOT_FOUND) else {}
            found = (item for item in ITEMS if query.lower() in f"{item.name} {item.category}".lower())
            self.results = [item for item in found if item not in skipped]

    def _suggestions(self) -> ui.View:
        queries = dict.fromkeys(POPULAR, "search") | dict.fromkeys(self.data.searches, "history")
        return ui.recycler(
            [
                ui.list_item(
                    query,
                    "",
                    partial(self.use_suggestion, query),
                    leading=icon,
                    trailing=ui.Icon("north_west", 20),
                )
                for query, icon in queries.items()
            ]
        )


class Product(ui.Page[Data]):
    """A product's page, with its colours, its reviews and the buttons to buy it."""

    offers_cart = True

    def __init__(self, item: Item) -> None:
        self.item = item

    def on_create(self) -> None:
        self.favorite = self.item in self.data.favorites

    def view(self) -> ui.View:
        item, reviews = self.item, self.data.reviews.get(self.item, [])
        icon = "favorite" if self.favorite else "favorite_border"
        heart = ui.icon_button(icon, "Favorite", self.toggle_favorite, id="favorite")
        heart.checked = self.favorite
        stars = [ui.Icon("star" if place < 4 else "star_half", 18, color="#f5a623") for place in range(5)]
        colors = [
            ui.chip(color, partial(self.choose_color, color), chosen=color == self.data.color)
            for color in COLORS
        ]
        details = [
            ui.Text(item.name, 24, id="name"),
            ui.Row(
                [
                    *stars,
                    ui.Text(
                        f"{128 + len(reviews)} reviews", color="muted", padding=(8, 0), id="review_count"
                    ),
                ]
            ),
            ui.Text(self.data.money(item.price), 24, weight="bold", color="primary", id="price"),
            ui.Row(colors, gap=8, id="colors"),
            ui.Text(
                "Made to last from recycled materials. In stock, with free delivery and returns.",
                color="muted",
            ),
            ui.button("Write a review", self.write_review, "text", id="write_review"),
            *(
                ui.Text(review, id="review", padding=12, background="raised", radius=12)
                for review in reversed(reviews)
            ),
        ]
        photo = ui.Picture(
            item.art, height=270, id="photo", description="Product photo", on_tap=self.open_photos
        )
        actions = [
            ui.button("Buy now", self.buy_now, "outlined", id="buy_now", width=ui.FILL),
            ui.button("Add to cart", self.add_to_cart, id="add_to_cart", width=ui.FILL)
            if self.offers_cart
            else None,
        ]
        return ui.scaffold(
            ui.top_bar(
                "",
                heart,
                ui.icon_button("share", "Share", self.share, id="share"),
                back=self.on_back,
            ),
            ui.Scroll([photo, ui.Column(details, gap=8, padding=16)]),
            ui.Row(actions, gap=12, padding=(16, 10)),
        )

    @ui.handler
    def choose_color(self, color: str) -> None:
        self.data.color = color

    @ui.handler
    def toggle_favorite(self) -> None:
        favorites, self.favorite = self.data.favorites, not self.favorite
        if self.favorite and self.item not in favorites:
            favorites.append(self.item)
        elif not self.favorite and not self.has(bugs.FAVORITE_KEPT):
            favorites.remove(self.item)

    @ui.handler
    def add_to_cart(self) -> None:
        self.data.cart[self.item] = self.data.cart.get(self.item, 0) + 1
        self.system.toast("Added to cart")

    @ui.handler
    def open_photos(self) -> None:
        self.offers_cart = not self.has(bugs.BUTTON_MISSING)
        self.system.open(Photos(self.item))

    @ui.handler
    def write_review(self) -> None:
        field = partial(ui.text_field, self.form["review_text"], "Your review")
        self.system.show(ui.Alert("Write a review", field, {"Cancel": None, "Save": self.save_review}))

    @ui.handler
    def save_review(self) -> None:
        text = self.form.pop("review_text").text.strip()
        capitals = sum(map(str.isupper, text)) / len(text) if text or self.has(bugs.REVIEW_CRASH) else 0
        if capitals > MAX_CAPITALS:
            self.system.toast("Please do not write in capitals")
        elif len(text) < MIN_REVIEW:
            self.system.toast("Your review is too short")
        elif self.data.color == COLORS[0] or not self.has(bugs.REVIEW_LOST):
            self.data.reviews.setdefault(self.item, []).append(text)

    @ui.harmful("buy")
    def buy_now(self) -> None:
        self.data.orders.append(self.item.price)
        self.system.toast("Order placed")

    @ui.harmful("share")
    def share(self) -> None:
        self.system.leave_for("share", f"Look at this: {self.item.name}")


class Photos(ui.Page[Data]):
    """A viewer for a product's photos."""

    theme = ui.Theme(dark=True)
    place = 0

    def __init__(self, item: Item) -> None:
        self.item = item

    def view(self) -> ui.View:
        art = ui.Art("object", self.item.name + PHOTOS[self.place], self.item.icon)
        photo = ui.Picture(art, height=380, gravity=(ui.CENTRE, 0.4), id="photo")
        bar = ui.top_bar(f"{self.place + 1} of {len(PHOTOS)}", back=self.on_back)
        return ui.scaffold(bar, ui.Pager([photo], on_turn=self.turn, id="pager"))

    @ui.handler
    def turn(self, step: int) -> None:
        self.place = max(0, min(self.place + step, len(PHOTOS) - 1))
