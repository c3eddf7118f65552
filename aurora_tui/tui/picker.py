"""Choose a phone and one of its apps, a demo or a web page."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, Label, OptionList
from textual.widgets.option_list import Option

from aurora_tui.errors import AuroraError
from aurora_tui.launch.request import RunRequest
from aurora_tui.tui.background import abandonable, tell
from aurora_tui.tui.dialogs.help import Help, Topic
from aurora_tui.tui.dialogs.start import StartDialog
from aurora_tui.tui.offers import AppOffer, PhoneOffer, apps_on, page_at, phones_on
from aurora_tui.tui.panes.bars import KeyBar
from aurora_tui.tui.panes.progress import ProgressBars
from aurora_tui.tui.purposes import Check, Purpose
from aurora_tui.tui.setup import Setup
from aurora_tui.tui.text import plain

LOOK_AGAIN_SECONDS = 2
NO_PHONE = "No phone is attached. Plug one in with USB debugging on, or start an emulator."
ADDRESS_ADVICE = "Press → and type the page's address. After a space, add any other origin that it may reach."


class Picker(Screen[None]):
    """The screen on which the tester chooses a phone and an app."""

    AUTO_FOCUS = "#apps"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "focus('#phones')", "Phones", tooltip="Go to the phones"),
        Binding("right", "apps", "Apps", tooltip="Go to the apps; Enter starts checking one"),
        Binding("ctrl+s", "start", "Start", tooltip="Explore, check, generate or replay, with a budget"),
        Binding("escape", "focus('#phones')", show=False),
        Binding("slash", "focus('#filter')", "Filter", tooltip="Find an app by part of its name"),
        Binding("w", "app.browse", "Workspace", tooltip="Look at runs, bugs and the rest, without a phone"),
        Binding("question_mark", "help", "Help"),
        Binding("q", "app.quit", "Quit", tooltip="Quit"),
    ]

    @dataclass
    class Picked(Message):
        """The tester chose what to run."""

        request: RunRequest
        purpose: Purpose

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup, self._server = setup, setup.server
        choice = setup.choice
        self._other_text = " ".join((choice.web, *choice.allow_origin)) if choice.web else ""
        """The address while the field holds the filter, and the other way round."""
        self._takes_address = False
        self._phones: list[PhoneOffer] | None = None
        self._server_trouble = ""
        self._apps: list[AppOffer] = []
        self._offered: list[AppOffer] = []
        self._phone_list = OptionList(id="phones", classes="box")
        self._app_list = OptionList(id="apps")
        self._filter = Input(placeholder="/ filters", id="filter", compact=True)
        self._advice = Label("Looking for phones…", id="advice")

    def compose(self) -> ComposeResult:
        self._phone_list.border_title = "Phones"
        with Container(id="stage"), Vertical(id="choices"):
            yield Label(
                "[b $text-primary]aurora[/]  gets random input past log-ins, forms and adverts", id="brand"
            )
            with Container(id="lists"):
                yield self._phone_list
                with Vertical(id="app-box", classes="box") as box:
                    box.border_title, box.border_subtitle = "Apps", "enter checks · ^s for other runs"
                    yield self._filter
                    yield self._app_list
            yield self._advice
        yield ProgressBars()
        yield KeyBar()

    def on_mount(self) -> None:
        self._look()

    def action_help(self) -> None:
        about = "Choose a phone, then the app to explore. Phones appear as they are plugged in."
        self.app.push_screen(Help([Topic("Phones and apps", about, self.BINDINGS)]))

    def action_apps(self) -> None:
        (self._filter if self._takes_address else self._app_list).focus()

    @work(exclusive=True, group="start")
    async def action_start(self) -> None:
        if (offer := self._offer_chosen) is None:
            tell(self, "Choose an app first.")
            return
        request = self._request_for(offer)
        if answer := await self.app.push_screen_wait(
            StartDialog(self._setup, request.options, offer.package)
        ):
            purpose, options = answer
            self.post_message(self.Picked(replace(request, options=options), purpose))

    @work
    async def _look(self) -> None:
        if self.is_active:
            try:
                phones, self._server_trouble = await abandonable(partial(phones_on, self._server)), ""
            except AuroraError as error:
                phones, self._server_trouble = [], str(error)
            if phones != self._phones:
                self._list_phones(phones)
        self.set_timer(LOOK_AGAIN_SECONDS, self._look)

    def _list_phones(self, phones: list[PhoneOffer]) -> None:
        chosen = self._phone.serial if self._phone else self._setup.choice.serial
        was_on_page = self._takes_address
        self._phones = phones
        demo = Content.assemble(("Demo phone", "bold"), "\n", ("virtual, built in", "dim"))
        page = Content.assemble(("Web page", "bold"), "\n", ("in a browser", "dim"))
        self._phone_list.set_options([*map(_describe, phones), Option(demo), Option(page)])
        # The phone that was chosen stays so; otherwise the first that is ready is, or the first of any.
        ranked = sorted(phones, key=lambda p: (p.serial != chosen, bool(p.trouble)))
        first = phones.index(ranked[0]) if ranked else 0
        self._phone_list.highlighted = len(phones) + 1 if was_on_page else first

    @property
    def _phone(self) -> PhoneOffer | None:
        """The highlighted phone, or None for the demo phone and the web page."""
        place, phones = self._phone_list.highlighted, self._phones or []
        return phones[place] if place is not None and place < len(phones) else None

    @on(OptionList.OptionHighlighted, "#phones")
    @work(exclusive=True, group="apps")
    async def _list_apps(self) -> None:
        phone = self._phone
        self._ask_for(address=self._phone_list.highlighted == len(self._phones or ()) + 1)
        self._offer([])
        if self._takes_address:
            return
        if phone and phone.trouble:
            self._advise(phone.trouble, "$text-warning")
            return
        self._advise("Listing apps…")
        try:
            self._offer(
                await abandonable(
                    partial(apps_on, self._server, phone.serial) if phone else self._setup.demos
                )
            )
        except AuroraError as error:
            self._advise(str(error), "$text-error")
        else:
            self._advise("" if self._phones else f"{self._server_trouble or NO_PHONE} Meanwhile, try a demo.")

    def _ask_for(self, *, address: bool) -> None:
        """Make the field that of the address, or that of the filter."""
        if address != self._takes_address:
            self._takes_address = address
            self._filter.placeholder = "http://localhost:8000/" if address else "/ filters"
            self._filter.value, self._other_text = self._other_text, self._filter.value

    def _offer(self, apps: list[AppOffer]) -> None:
        self._apps = apps
        self._apply_filter()

    @on(Input.Changed)
    def _apply_filter(self) -> None:
        if self._takes_address:
            self._offered = self._typed_page()
        else:
            wanted = self._filter.value.strip().casefold()
            self._offered = [app for app in self._apps if wanted in app.name.casefold()]
        width = max((len(app.name) for app in self._offered if app.detail), default=0)
        self._app_list.set_options(
            Content.assemble(
                plain(app.name).pad_right(max(width - len(app.name), 0) + 2), plain(app.detail, "dim")
            )
            for app in self._offered
        )
        self._app_list.highlighted = 0 if self._offered else None

    def _typed_page(self) -> list[AppOffer]:
        try:
            pages = page_at(self._filter.value)
        except AuroraError as error:
            self._advise(str(error), "$text-warning")
            return []
        self._advise("" if pages else ADDRESS_ADVICE)
        return pages

    @on(OptionList.OptionSelected, "#phones")
    def _go_on(self) -> None:
        self.action_apps()

    @on(Input.Submitted)
    def _go_to_apps(self) -> None:
        if self._takes_address:
            self._pick()
        else:
            self._app_list.focus()

    @on(OptionList.OptionSelected, "#apps")
    def _pick(self) -> None:
        if offer := self._offer_chosen:
            self.post_message(self.Picked(self._request_for(offer), Check()))

    @property
    def _offer_chosen(self) -> AppOffer | None:
        place = self._app_list.highlighted
        return None if place is None else self._offered[place]

    def _request_for(self, offer: AppOffer) -> RunRequest:
        options = self._setup.options
        # What the flags said of a phone does not vouch for a site.
        return RunRequest(
            offer.open_target, replace(options, test_phone=False) if self._takes_address else options
        )

    def _advise(self, advice: str, style: str = "") -> None:
        self._advice.update(plain(advice, style))


def _describe(phone: PhoneOffer) -> Option:
    state = plain(phone.state if phone.trouble else "", "$text-warning").pad_left(2)
    return Option(
        Content.assemble(plain(phone.model or "Phone", "bold"), state, "\n", plain(phone.serial, "dim"))
    )
