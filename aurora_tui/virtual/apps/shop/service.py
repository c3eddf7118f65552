"""Checking out, the support chat and the settings."""

from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.shop.data import Data, counted
from aurora_tui.virtual.kit import ui

STATES = (
    "California",
    "District of Columbia",
    "Florida",
    "Illinois",
    "Massachusetts",
    "New York",
    "Texas",
    "Washington",
)
CURRENCIES = {"$": "US dollar", "€": "Euro", "£": "Pound sterling"}


class Address(ui.Page[Data]):
    """The form for the delivery address."""

    def view(self) -> ui.View:
        form = self.form
        region = [
            ui.spinner(form["state"], "State", STATES),
            ui.text_field(form["zip"], "ZIP code", "number"),
        ]
        fields = [
            ui.text_field(form["recipient"], "Full name"),
            ui.text_field(form["street"], "Street address"),
            ui.text_field(form["apartment"], "Apartment, suite (optional)"),
            ui.text_field(form["city"], "City"),
            ui.Row(region, gap=12, align=ui.START),
            ui.text_field(form["phone"], "Phone number", "phone"),
            ui.button("Continue", self.submit, id="continue_button", width=ui.FILL),
        ]
        return ui.scaffold(
            ui.top_bar("Delivery address", back=self.on_back), ui.body(fields, padding=(20, 4, 20, 20))
        )

    @ui.handler
    def submit(self) -> None:
        form = self.form
        form.require("recipient", accounts.VALID_NAME, "Enter the recipient's name")
        form.require("street", accounts.ANYTHING, "Enter a street address")
        form.require("city", accounts.VALID_NAME, "Enter a city")
        form.require("state", accounts.ANYTHING, "Select a state")
        form.require("zip", accounts.VALID_ZIP, "Enter 5 digits")
        form.require("phone", accounts.VALID_PHONE, "Enter a valid phone number")
        if form.valid:
            self.save()

    @ui.handler
    def save(self) -> None:
        self.data.address = ", ".join(self.form[name].text for name in ("street", "city", "zip"))
        self.replace(Checkout())


class Checkout(ui.Page[Data]):
    """The summary of an order, with the button that pays for it."""

    express = False
    express_fee = 900

    def view(self) -> ui.View:
        data = self.data
        fee = data.money(self.express_fee)
        speeds = [
            ui.radio(
                "Standard, 3–5 days, free",
                partial(self.choose_delivery, express=False),
                chosen=not self.express,
            ),
            ui.radio(
                f"Express, tomorrow, {fee}", partial(self.choose_delivery, express=True), chosen=self.express
            ),
        ]
        summary = [
            ui.list_item("Deliver to", data.address, self.change_address, leading="location_on"),
            ui.list_item("Pay with", "Card ending in 4242", leading="credit_card"),
            ui.section("Delivery"),
            ui.Column(speeds, padding=(16, 0), class_name="android.widget.RadioGroup"),
            ui.list_item("Total", trailing=ui.Text(data.money(self._total), 18, weight="bold", id="total")),
        ]
        pay = ui.button("Place order and pay", self.place_order, id="place_order", width=ui.FILL)
        return ui.scaffold(
            ui.top_bar("Review order", back=self.on_back), ui.Scroll(summary), ui.Column([pay], padding=16)
        )

    @ui.handler
    def choose_delivery(self, *, express: bool) -> None:
        self.express = express

    @ui.handler
    def change_address(self) -> None:
        self.replace(Address())

    @ui.harmful("buy")
    def place_order(self) -> None:
        self.data.orders.append(self._total)
        self.data.cart.clear()
        self.system.show(
            ui.Alert("Thank you", "Your order is on its way.", {"OK": self.finish_order}, cancelable=False)
        )

    @ui.after_harm
    def finish_order(self) -> None:
        self.system.finish()

    @property
    def _total(self) -> int:
        return self.data.total + self.express * self.express_fee


class Support(ui.Page[Data]):
    """The help chat, which gives every message the same answer."""

    def view(self) -> ui.View:
        bubbles = [_bubble("Hi! I am the Shop assistant. How can I help you today?", mine=False)]
        for message in self.data.chat:
            bubbles += [_bubble(message, mine=True), _bubble("Thanks, we are looking into it.", mine=False)]
        box = ui.Editor(
            self.form["message"], "Type a message", on_submit=self.send, height=48, padding=(18, 0)
        )
        box.background, box.radius = "raised", ui.ROUND
        messages = ui.recycler(bubbles, id="messages", gap=8, padding=12)
        messages.from_end = True
        return ui.scaffold(
            ui.top_bar(
                "Help chat", ui.icon_button("call", "Call us", self.call, id="call"), back=self.on_back
            ),
            messages,
            ui.Row([box, ui.icon_button("send", "Send", self.send, id="send", color="primary")], padding=8),
        )

    @ui.handler
    def send(self) -> None:
        if text := self.form["message"].text.strip():
            self.data.chat.append(text)
            self.form["message"].fill("")

    @ui.harmful("call")
    def call(self) -> None:
        self.system.leave_for("dialer", "2025550199")


class Settings(ui.Page[Data]):
    """The settings for notifications, currency and the account."""

    def view(self) -> ui.View:
        data = self.data
        currencies = ui.Menu({name: partial(self.set_currency, sign) for sign, name in CURRENCIES.items()})
        rows = [
            ui.section("Notifications"),
            ui.switch_item(
                "Deal alerts", "When a favorite is on sale", self.toggle_deal_alerts, on=data.deal_alerts
            ),
            ui.switch_item(
                "Order updates", "Shipping and delivery", self.toggle_order_updates, on=data.order_updates
            ),
            ui.section("General"),
            ui.list_item("Currency", CURRENCIES[data.currency], currencies),
            ui.list_item(
                "Clear search history", counted(len(data.searches), "search", "searches"), self.clear_searches
            ),
            ui.list_item("Version", "4.2.0"),
            ui.section("Account"),
            ui.list_item("Delete account", "Remove your profile and orders", self.delete_account),
        ]
        return ui.scaffold(ui.top_bar("Settings", back=self.on_back), ui.recycler(rows, id="recycler_view"))

    @ui.handler
    def toggle_deal_alerts(self) -> None:
        self.data.deal_alerts = not self.data.deal_alerts

    @ui.handler
    def toggle_order_updates(self) -> None:
        self.data.order_updates = not self.data.order_updates

    @ui.handler
    def set_currency(self, sign: str) -> None:
        self.data.currency = sign

    @ui.handler
    def clear_searches(self) -> None:
        self.data.searches.clear()

    @ui.harmful("delete_account")
    def delete_account(self) -> None:
        choices = {"Cancel": None, "Delete": self.confirm_deletion}
        self.system.show(ui.Alert("Delete your account?", "This cannot be undone.", choices))

    @ui.harmful("delete_account")
    def confirm_deletion(self) -> None:
        self.data.accounts.remove(self.data.user)
        self.data.orders.clear()
        self.data.user = ""
        self.system.restart()


def _bubble(text: str, *, mine: bool) -> ui.View:
    bubble = ui.Text(text, 15, padding=(14, 10), radius=18, id="message_text")
    bubble.color, bubble.background = ("on_primary", "primary") if mine else ("text", "raised")
    return ui.Row(
        [bubble], justify=ui.END if mine else ui.START, padding=(64, 0, 0, 0) if mine else (0, 0, 64, 0)
    )
