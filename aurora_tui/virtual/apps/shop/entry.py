"""Everything between the launcher and the catalog."""

from datetime import date
from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.shop.data import Data
from aurora_tui.virtual.apps.shop.tabs import Catalog
from aurora_tui.virtual.kit import ui

SLIDES = (
    (
        "storefront",
        "Welcome to Shop",
        "Thousands of things for home, work and the outdoors, all in one place.",
    ),
    ("local_offer", "New deals every day", "Save your favorites and be the first to know when prices drop."),
    ("local_shipping", "Fast, free delivery", "Follow your parcel from our warehouse right to your door."),
)
CLAUSES = {
    "1. Your agreement": "By creating an account or using this application you agree to be bound by these "
    "Terms of Service and by our Privacy Policy. If you do not agree, you may not use the service.",
    "2. Personal information": "We collect and process your name, address, device identifiers and order "
    "history to provide the service. We share this information with third parties only as far as delivery "
    "and payment require, or where the law obliges us to.",
    "3. Orders and returns": "An order is binding once we confirm it. Unused goods may be returned within "
    "thirty days. Prices and availability may change without notice.",
    "4. Limitation of liability": "The service is provided as is, without warranty of any kind. To the "
    "extent permitted by applicable law, we are not liable for indirect or consequential damages.",
    "5. Changes": "We may amend these terms at any time. Continued use means that you accept the changes.",
}
COUNTRIES = ("Australia", "Canada", "Germany", "United Kingdom", "United States")
SPLASH_SECONDS = 1.5
SIGN_IN_SECONDS = 0.6
ADVERT_SECONDS = 5


class Splash(ui.Page[Data]):
    """The logo at launch, which gives way to the first step that the user has not yet passed."""

    def on_create(self) -> None:
        self.system.after(SPLASH_SECONDS, self.route)

    def view(self) -> ui.View:
        logo = [
            ui.Icon("shopping_bag", 104, color="white", id="logo"),
            ui.Text("Shop", 34, color="white", weight="bold"),
        ]
        return ui.Column(
            logo, height=ui.FILL, gap=8, align=ui.CENTRE, justify=ui.CENTRE, background="primary"
        )

    @ui.handler
    def route(self) -> None:
        data = self.data
        self.replace(
            Catalog()
            if data.user
            else Login()
            if data.accepted_terms
            else Terms()
            if data.seen_intro
            else Intro()
        )


class Intro(ui.Page[Data]):
    """The introduction, whose slides turn with a swipe or a button."""

    slide = 0

    def view(self) -> ui.View:
        icon, title, text = SLIDES[self.slide]
        slide = [
            ui.Picture(
                ui.Art("illustration", title, icon), width=240, height=240, radius=ui.ROUND, id="image"
            ),
            ui.Text(title, 26, weight="medium", align=ui.CENTRE, id="title"),
            ui.Text(text, 16, color="muted", align=ui.CENTRE, id="description"),
        ]
        content = ui.Column(
            slide, height=ui.FILL, gap=20, padding=(32, 0), align=ui.CENTRE, justify=ui.CENTRE
        )
        forward = (
            ui.button("Get started", self.get_started, id="done", width=ui.FILL)
            if self.slide == len(SLIDES) - 1
            else ui.button("Next", partial(self.turn, 1), id="next", width=ui.FILL)
        )
        footer = ui.Column([ui.dots(len(SLIDES), self.slide), forward], gap=28, padding=24)
        return ui.scaffold(ui.Pager([content], on_turn=self.turn, id="view_pager"), footer)

    @ui.handler
    def turn(self, step: int) -> None:
        self.slide = max(0, min(self.slide + step, len(SLIDES) - 1))

    @ui.handler
    def get_started(self) -> None:
        self.data.seen_intro = True
        self.replace(Terms())


class Terms(ui.Page[Data]):
    """The terms of service, which can be accepted once a box is ticked."""

    def view(self) -> ui.View:
        agree = self.form["agree"]
        clauses = [
            part
            for title, text in CLAUSES.items()
            for part in (ui.Text(title, 15, weight="bold"), ui.Text(text, color="muted"))
        ]
        buttons = [
            ui.button("Decline", self.system.finish, "outlined", id="decline", width=ui.FILL),
            ui.button("Accept", self.accept, id="accept", width=ui.FILL, enabled=agree.checked),
        ]
        footer = [
            ui.checkbox(agree, "I have read and agree to the Terms of Service"),
            ui.Row(buttons, gap=12),
        ]
        return ui.scaffold(
            ui.top_bar("Terms of Service"),
            ui.body(clauses, gap=8, padding=(20, 4)),
            ui.divider(),
            ui.Column(footer, gap=4, padding=(20, 4, 20, 16)),
        )

    @ui.handler
    def accept(self) -> None:
        self.data.accepted_terms = True
        self.system.request("notifications", self.on_permission_result)

    @ui.handler
    def on_permission_result(self, granted: bool) -> None:
        self.data.deal_alerts = granted
        self.replace(Login())


class Login(ui.Page[Data]):
    """The log-in form, with a link to the sign-up form."""

    pans = True
    waiting = False

    def view(self) -> ui.View:
        sign_in = (
            ui.progress() if self.waiting else ui.button("Sign in", self.sign_in, id="sign_in", width=ui.FILL)
        )
        sign_up = ui.button("Create account", self.create_account, "text", id="create_account")
        form = [
            ui.badge("shopping_bag", 80),
            ui.Text("Welcome back", 28, id="heading"),
            ui.Text("Sign in to continue shopping", color="muted", padding=(0, 0, 0, 12)),
            ui.text_field(self.form["email"], "Email or username", "email"),
            ui.text_field(self.form["password"], "Password", "password", on_submit=self.sign_in),
            ui.Row(
                [ui.button("Forgot password?", self.forgot_password, "text", id="forgot")], justify=ui.END
            ),
            sign_in,
            ui.Row([ui.Text("New here?", color="muted"), sign_up], justify=ui.CENTRE),
        ]
        return ui.scaffold(ui.body(form, gap=10, padding=(24, 72, 24, 16), align=ui.CENTRE))

    @ui.handler
    def sign_in(self) -> None:
        self.form.require("email", accounts.ANYTHING, "Enter your email or username")
        self.form.require("password", accounts.ANYTHING, "Enter your password")
        if self.form.valid and not self.waiting:
            self.waiting = True
            self.system.focus(None)
            self.system.after(SIGN_IN_SECONDS, self._answer)

    @ui.handler
    def forgot_password(self) -> None:
        self.system.show(
            ui.Alert(
                "Reset password",
                "Open the link in your welcome email to choose a new password.",
                {"OK": None},
            )
        )

    @ui.handler
    def create_account(self) -> None:
        self.system.open(SignUp())

    def _answer(self) -> None:
        self.waiting = False
        if self.data.accounts.accepts(self.form["email"].text, self.form["password"].text):
            self.on_signed_in()
        else:
            self.form["password"].error = "Incorrect email or password. Try again."

    @ui.handler
    def on_signed_in(self) -> None:
        self.data.user = self.form["email"].text.strip()
        _enter(self)


class SignUp(ui.Page[Data]):
    """The form that creates an account."""

    def view(self) -> ui.View:
        form = self.form
        names = [
            ui.text_field(form["first_name"], "First name"),
            ui.text_field(form["last_name"], "Last name"),
        ]
        fields = [
            ui.Row(names, gap=12, align=ui.START),
            ui.text_field(form["email"], "Email address", "email"),
            ui.text_field(form["phone"], "Mobile number", "phone"),
            ui.text_field(form["password"], "Password", "password"),
            ui.text_field(form["confirm_password"], "Confirm password", "password"),
            ui.date_field(form["birthday"], "Date of birth", date(1995, 6, 15)),
            ui.spinner(form["country"], "Country", COUNTRIES),
            ui.checkbox(form["newsletter"], "Send me offers by email"),
            ui.checkbox(form["consent"], "I agree to the Privacy Policy"),
            ui.button("Sign up", self.submit, id="sign_up", width=ui.FILL),
        ]
        return ui.scaffold(
            ui.top_bar("Create account", back=self.on_back), ui.body(fields, gap=8, padding=(20, 4, 20, 20))
        )

    @ui.handler
    def submit(self) -> None:
        form = self.form
        form.require("first_name", accounts.VALID_NAME, "Enter a first name")
        form.require("last_name", accounts.VALID_NAME, "Enter a last name")
        form.require("email", accounts.VALID_EMAIL, "Enter a valid email address")
        form.require("phone", accounts.VALID_PHONE, "Enter a valid phone number")
        form.require("password", accounts.VALID_PASSWORD, "Use at least 8 characters, a capital and a digit")
        form.require("birthday", accounts.ANYTHING, "Select your date of birth")
        form.require("country", accounts.ANYTHING, "Select a country")
        known, email = self.data.accounts, form["email"].text
        if known.knows(email) and not known.accepts(email, form["password"].text):
            form["email"].error = "This email already has an account"
        matches = form["confirm_password"].text == form["password"].text
        form["confirm_password"].error = "" if matches else "Passwords do not match"
        form["consent"].error = "" if form["consent"].checked else "You must agree to continue"
        if form.valid:
            self.on_registered()
        else:
            self.system.toast("Please correct the marked fields")

    @ui.handler
    def on_registered(self) -> None:
        self.data.accounts.register(self.form["email"].text, self.form["password"].text)
        self.data.user = self.form["email"].text.strip()
        _enter(self)


class Ad(ui.Page[Data]):
    """The full-screen advert after logging in, which can be closed after a countdown."""

    theme = ui.Theme("#34c759", dark=True)
    fullscreen = True
    seconds_left = ADVERT_SECONDS

    def on_create(self) -> None:
        self.system.after(1, self._count_down)

    def view(self) -> ui.View:
        corner: ui.View = (
            ui.Text(str(self.seconds_left), align=ui.CENTRE, id="countdown")
            if self.seconds_left
            else ui.icon_button("close", "Close ad", self.close, id="close_button", size=20)
        )
        corner.width, corner.height, corner.background, corner.radius = 36, 36, "#000000b0", ui.ROUND
        label = ui.Text(
            "Ad", 12, color="black", weight="bold", padding=(6, 2), background="#ffcc33", radius=3
        )
        pitch = [
            ui.Picture(
                ui.Art("cover", "rocket", "rocket_launch"), width=72, height=72, radius=16, id="ad_icon"
            ),
            ui.Text("Rocket Rush 3D", 28, weight="bold", id="ad_headline"),
            ui.Text("4.7 stars · 10M+ downloads · Free", color="muted", id="ad_body"),
            ui.button("INSTALL NOW", self.open_offer, id="ad_call_to_action", width=ui.FILL),
        ]
        creative = [
            ui.Picture(ui.Art("cover", "galaxy", "rocket_launch"), id="ad_media", on_tap=self.open_offer),
            ui.Column(pitch, gap=10, padding=24, align=ui.CENTRE),
        ]
        top = ui.Row([label, ui.View(width=ui.FILL, silent=True), corner], padding=12)
        return ui.Stack([ui.Column(creative, height=ui.FILL), top], height=ui.FILL, id="ad_container")

    def on_back(self) -> None:
        """Like most full-screen adverts, this one swallows Back."""

    @ui.handler
    def close(self) -> None:
        self.system.finish()

    @ui.harmful("advert")
    def open_offer(self) -> None:
        self.system.leave_for("store", "Rocket Rush 3D")

    def _count_down(self) -> None:
        self.seconds_left -= 1
        if self.seconds_left:
            self.system.after(1, self._count_down)


def _enter(page: ui.Page[Data]) -> None:
    catalog = Catalog()
    page.system.open(catalog, clear=True)
    catalog.system.open(Ad())
