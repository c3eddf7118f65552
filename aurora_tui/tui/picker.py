"""Choose a phone and one of its apps, or a demo."""

from dataclasses import dataclass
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

from aurora_tui.device.android.server import AdbServer
from aurora_tui.errors import AuroraError
from aurora_tui.launch.request import RunRequest
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.background import abandonable
from aurora_tui.tui.dialogs.help import Help, Topic
from aurora_tui.tui.offers import AppOffer, Demos, PhoneOffer, apps_on, phones_on
from aurora_tui.tui.panes.bars import KeyBar
from aurora_tui.tui.panes.progress import ProgressBars
from aurora_tui.tui.text import plain

LOOK_AGAIN_SECONDS = 2
NO_PHONE = "No phone is attached. Plug one in with USB debugging on, or start an emulator."


class Picker(Screen[None]):
    """The screen on which the tester chooses a phone and an app."""

    AUTO_FOCUS = "#apps"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "focus('#phones')", "Phones", tooltip="Go to the phones"),
        Binding("right", "focus('#apps')", "Apps", tooltip="Go to the apps; Enter starts one"),
        Binding("slash", "focus('#filter')", "Filter", tooltip="Find an app by part of its name"),
        Binding("w", "app.browse", "Workspace", tooltip="Look at runs, bugs and the rest, without a phone"),
        Binding("question_mark", "help", "Help"),
        Binding("q", "app.quit", "Quit", tooltip="Quit"),
    ]

    @dataclass
    class Picked(Message):
        """The tester chose what to run."""

        request: RunRequest

    def __init__(self, server: AdbServer, demos: Demos, options: RunOptions, serial: str | None) -> None:
        super().__init__()
        self._server, self._demos, self._options = server, demos, options
        self._serial = serial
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
                with Vertical(classes="box") as box:
                    box.border_title, box.border_subtitle = "Apps", "enter starts"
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
        chosen = self._phone.serial if self._phone else self._serial
        self._phones = phones
        demo = Content.assemble(("Demo phone", "bold"), "\n", ("virtual, built in", "dim"))
        self._phone_list.set_options([*map(_describe, phones), Option(demo)])
        # The phone that was chosen stays so; otherwise the first that is ready is, or the first of any.
        ranked = sorted(phones, key=lambda p: (p.serial != chosen, bool(p.trouble)))
        self._phone_list.highlighted = phones.index(ranked[0]) if ranked else 0

    @property
    def _phone(self) -> PhoneOffer | None:
        """The highlighted phone, or None for the demo phone."""
        place, phones = self._phone_list.highlighted, self._phones or []
        return phones[place] if place is not None and place < len(phones) else None

    @on(OptionList.OptionHighlighted, "#phones")
    @work(exclusive=True, group="apps")
    async def _list_apps(self) -> None:
        phone = self._phone
        self._offer([])
        if phone and phone.trouble:
            self._advise(phone.trouble, "$text-warning")
            return
        self._advise("Listing apps…")
        try:
            self._offer(
                await abandonable(partial(apps_on, self._server, phone.serial) if phone else self._demos)
            )
        except AuroraError as error:
            self._advise(str(error), "$text-error")
        else:
            self._advise("" if self._phones else f"{self._server_trouble or NO_PHONE} Meanwhile, try a demo.")

    def _offer(self, apps: list[AppOffer]) -> None:
        self._apps = apps
        self._apply_filter()

    @on(Input.Changed)
    def _apply_filter(self) -> None:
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

    @on(OptionList.OptionSelected, "#phones")
    @on(Input.Submitted)
    def _go_to_apps(self) -> None:
        self._app_list.focus()

    @on(OptionList.OptionSelected, "#apps")
    def _pick(self) -> None:
        if self._app_list.highlighted is not None:
            self.post_message(
                self.Picked(RunRequest(self._offered[self._app_list.highlighted].open_target, self._options))
            )

    def _advise(self, advice: str, style: str = "") -> None:
        self._advice.update(plain(advice, style))


def _describe(phone: PhoneOffer) -> Option:
    state = plain(phone.state if phone.trouble else "", "$text-warning").pad_left(2)
    return Option(
        Content.assemble(plain(phone.model or "Phone", "bold"), state, "\n", plain(phone.serial, "dim"))
    )
