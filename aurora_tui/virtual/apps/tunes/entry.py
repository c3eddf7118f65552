"""Everything between the launcher and the home page."""

from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.tunes.canvases import Paywall
from aurora_tui.virtual.apps.tunes.data import GENRES, Data
from aurora_tui.virtual.apps.tunes.tabs import Home
from aurora_tui.virtual.kit import ui

CONSENT = (
    "We and our 214 partners store and access information on your device, such as identifiers and listening "
    "history, to personalize music and advertising and to measure how they perform.",
    "By agreeing, you accept our Terms of Use and Privacy Policy and confirm that you are over the age of "
    "16. You can withdraw your consent at any time.",
)
PIN_BOXES = tuple(f"digit_{place}" for place in range(1, len(accounts.PIN) + 1))
SPLASH_SECONDS = 2.0


class Splash(ui.Page[Data]):
    """The logo at launch, which gives way to the first step that the user has not yet passed."""

    def on_create(self) -> None:
        self.system.after(SPLASH_SECONDS, self.route)

    def view(self) -> ui.View:
        logo = [ui.badge("graphic_eq", 104), ui.Text("tunes", 32, weight="bold")]
        return ui.Canvas([ui.Column(logo, height=ui.FILL, gap=12, align=ui.CENTRE, justify=ui.CENTRE)])

    @ui.handler
    def route(self) -> None:
        if self.data.signed_in:
            self.replace(Home())
        elif self.data.consented:
            self.replace(Phone())
        else:
            self.replace(Consent() if self.data.chose_genres else Tastes())


class Tastes(ui.Page[Data]):
    """The choice of genres, drawn on a canvas. It can be skipped."""

    def view(self) -> ui.View:
        parts = [
            ui.Row([ui.Text("Skip", color="muted", padding=12, on_tap=self.proceed)], justify=ui.END),
            ui.Text("What do you like to hear?", 26, weight="bold"),
            ui.Text("Pick a few genres to get started.", 16, color="muted", padding=(0, 0, 0, 24)),
            *ui.grid([self._bubble(genre) for genre in GENRES], 3),
            ui.spacer(),
            ui.button("Continue", self.proceed, width=ui.FILL, enabled=bool(self.data.genres)),
        ]
        return ui.Canvas([ui.Column(parts, height=ui.FILL, gap=14, align=ui.CENTRE, padding=(16, 4, 16, 28))])

    @ui.handler
    def toggle(self, genre: str) -> None:
        self.data.genres ^= {genre}

    @ui.handler
    def proceed(self) -> None:
        self.data.chose_genres = True
        self.replace(Consent())

    def _bubble(self, genre: str) -> ui.View:
        bubble = ui.Text(genre, 16, weight="medium", align=ui.CENTRE, width=100, height=100, radius=ui.ROUND)
        bubble.color, bubble.background = (
            ("black", "white") if genre in self.data.genres else ("white", GENRES[genre])
        )
        bubble.on_tap = partial(self.toggle, genre)
        return bubble


class Consent(ui.Page[Data]):
    """The privacy notice, which must be agreed to."""

    def view(self) -> ui.View:
        text = [
            ui.Icon("privacy_tip", 48, color="primary", id="icon"),
            ui.Text("We value your privacy", 24, weight="bold", id="consent_title"),
            *(ui.Text(paragraph, 15, color="muted", id="consent_text") for paragraph in CONSENT),
        ]
        buttons = [
            ui.button("Yes, I agree", self.agree, id="btn_positive", width=ui.FILL),
            ui.button("Disagree and exit", self.system.finish, "text", id="btn_negative", width=ui.FILL),
        ]
        return ui.scaffold(
            ui.body(text, gap=18, padding=(24, 56, 24, 0)), ui.Column(buttons, gap=4, padding=24)
        )

    @ui.handler
    def agree(self) -> None:
        self.data.consented = True
        self.replace(Phone())


class Phone(ui.Page[Data]):
    """The first step of logging in, which asks for the phone number."""

    def view(self) -> ui.View:
        prefix = ui.Text("+1", 16, padding=(0, 25, 0, 0), id="country_code")
        number = ui.text_field(self.form["et_mobile"], "Phone number", "phone", on_submit=self.proceed)
        forward = ui.icon_button("arrow_forward", "", self.proceed, id="btn_go", color="on_primary", size=32)
        forward.background, forward.radius = "primary", ui.ROUND
        parts = [
            ui.badge("graphic_eq", 56),
            ui.Text("Log in to Tunes", 28, weight="bold", id="heading"),
            ui.Text("Enter the number that your account uses.", color="muted"),
            ui.Row([prefix, number], gap=12, align=ui.START),
            ui.Row([forward], justify=ui.END),
        ]
        return ui.scaffold(ui.body(parts, gap=16, padding=(24, 56, 24, 16)))

    @ui.handler
    def proceed(self) -> None:
        field = self.form["et_mobile"]
        if "".join(filter(str.isdecimal, field.text)).removeprefix("1") == accounts.PHONE:
            self.system.open(Pin())
        else:
            field.error = "We couldn’t find an account with that number"


class Pin(ui.Page[Data]):
    """The second step of logging in, which has a box for each digit of the PIN.

    The cursor moves on by itself, and the last digit submits.
    """

    wrong = False

    def on_create(self) -> None:
        self.system.focus(self.form[PIN_BOXES[0]])

    def view(self) -> ui.View:
        boxes = [
            ui.Editor(
                self.form[name],
                kind="pin",
                size=24,
                on_change=partial(self.spread, place),
                width=56,
                height=64,
                padding=(22, 0, 0, 0),
                border="primary" if self.form[name].focused else "outline",
                radius=12,
            )
            for place, name in enumerate(PIN_BOXES)
        ]
        parts = [
            ui.Text("Enter your 4-digit PIN", 24, weight="bold", id="heading"),
            ui.Row(boxes, gap=14, justify=ui.CENTRE, id="pin_view"),
            ui.Text("Wrong PIN. Try again.", color="error", id="error") if self.wrong else None,
        ]
        return ui.scaffold(ui.top_bar("", back=self.on_back), ui.body(parts, gap=28, align=ui.CENTRE))

    @ui.handler
    def spread(self, place: int) -> None:
        """Spread the digits typed into one box over the next ones, and check the PIN once it is complete."""
        boxes = [self.form[name] for name in PIN_BOXES]
        for box, digit in zip(boxes[place:], boxes[place].text, strict=False):
            box.fill(digit)
        pin = "".join(box.text for box in boxes)
        if pin == accounts.PIN:
            self.on_signed_in()
            return
        self.wrong = len(pin) == len(boxes)
        if self.wrong:
            for box in boxes:
                box.fill("")
        if boxes[place].text or self.wrong:
            self.system.focus(next(box for box in boxes if not box.text))

    @ui.handler
    def on_signed_in(self) -> None:
        self.data.signed_in = True
        home = Home()
        self.system.open(home, clear=True)
        home.system.open(Paywall())
