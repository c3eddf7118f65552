"""The desk of one phone: it lays out the tabs, and passes each what the run says."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from textual import on, work
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from aurora_tui.errors import AuroraError
from aurora_tui.events import RunStarted
from aurora_tui.launch.request import RunRequest
from aurora_tui.report.history import Timeline
from aurora_tui.runs.controls import Controls
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.dialogs.basic import Confirm
from aurora_tui.tui.dialogs.consent import ask_at_desk
from aurora_tui.tui.dialogs.help import Help, Topic
from aurora_tui.tui.dialogs.start import STOPS, StartDialog
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.panes.bars import TAB_KEYS, KeyBar, TabBar
from aurora_tui.tui.panes.bugs.pane import BugsPane
from aurora_tui.tui.panes.dataset.pane import DatasetPane
from aurora_tui.tui.panes.live.pane import LivePane
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.phone import MainRow, PhonePane, Tabs
from aurora_tui.tui.panes.progress import ProgressBars
from aurora_tui.tui.panes.properties.pane import PropertiesPane
from aurora_tui.tui.panes.runs.pane import RunsPane
from aurora_tui.tui.panes.status import StatusLine
from aurora_tui.tui.panes.values import ValuesPane
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.picture.view import PictureView
from aurora_tui.tui.purposes import Purpose, Replay
from aurora_tui.tui.replaying import replay_where_found
from aurora_tui.tui.session import Asked, Began, Ended, Logged, Saw, Session, Told
from aurora_tui.tui.setup import Setup
from aurora_tui.tui.steering import AT_REST, OVER, UNDER_WAY, State, Steering
from aurora_tui.tui.text import plain

QUEUE_TURNS = 12
"""The turns of the event loop in which a change passes through the widgets' queues to the screen."""
STATES_OF_ACTION = {
    "pause": (State.RUNNING,),
    "resume": AT_REST,
    "again": OVER,
    "attend": (State.STARTING, *UNDER_WAY),
}


class Desk(Screen[None]):
    """The screen for one phone: its picture, the tabs and the status line."""

    AUTO_FOCUS = ""
    BLANK = True
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    """As Textual's own, which would send the whole desk to the terminal again whenever it changed."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "Pause", tooltip="Pause the run, and take over the phone"),
        Binding("space", "resume", "Resume", tooltip="Hand the phone back to the run"),
        Binding("space", "again", "Again", tooltip="After the end, run again with the next seed"),
        Binding("ctrl+s", "start", "Start", tooltip="Start exploring, checking, generating or replaying"),
        Binding(
            "ctrl+t", "attend", "Attend", show=False, tooltip="Ring and wait when heuristics fail, or not"
        ),
        Binding("1", "tab(0)", show=False, key_display="1–6", tooltip="Go to a tab"),
        *(Binding(str(place + 1), f"tab({place})", show=False) for place in range(1, len(TAB_KEYS))),
        Binding("tab", "app.focus_next", show=False, tooltip="Go to the next part of the tab"),
        Binding("ctrl+n", "app.next_phone", "Next phone", tooltip="Turn to the next of several phones"),
        Binding("ctrl+o", "app.pick", "Choose an app", show=False, tooltip="Stop, and choose another app"),
        Binding(
            "ctrl+p",
            "app.command_palette",
            "Commands",
            priority=True,
            tooltip="Find any command, or change the theme",
        ),
        Binding("question_mark", "help", "Help", tooltip="Explain this tab and its keys"),
        Binding("q", "app.quit", "Quit", tooltip="Stop the run, and quit"),
    ]

    @dataclass
    class Start(Message):
        """The tester wants another run in place of this desk's."""

        desk: "Desk"
        request: RunRequest
        purpose: Purpose

    @dataclass
    class NotStarted(Message):
        """The run never began, because of this error or because the tester declined."""

        desk: "Desk"
        error: AuroraError | None

    def __init__(
        self, session: Session | None, setup: Setup, labeller: Labeller, graphics: Graphics, place: str = ""
    ) -> None:
        """Without a session the desk shows only the workspace.

        `place`, such as "1/2", says which phone it is.
        """
        super().__init__()
        self.session = session
        self._setup, self._labeller, self._place = setup, labeller, place
        self._timeline = timeline = Timeline()
        controls, state = (session.controls, State.STARTING) if session else (Controls(), State.NO_RUN)
        self._steering = Steering(controls, state, self._show_state)
        self._phone = PhonePane(graphics, "phone")
        options, doing = (session.options, session.purpose.DOING) if session else (setup.options, "")
        self._status = StatusLine(self._steering, timeline, options, doing)
        self._live = LivePane(self._steering, timeline, self._phone, labeller)
        self._runs = RunsPane(labeller)
        jobs = JobRunner(self._steering, setup.llm)
        self._properties = PropertiesPane(labeller.workspace, timeline, jobs)
        self._panes: list[Pane] = [
            self._live,
            self._properties,
            BugsPane(labeller.workspace, timeline, jobs),
            ValuesPane(labeller.workspace),
            DatasetPane(labeller, graphics),
            self._runs,
        ]
        self._pane: Pane = self._live
        self._tabs = TabBar([pane.TITLE for pane in self._panes])
        self._main_row = MainRow(self._phone, graphics)

    def compose(self) -> ComposeResult:
        self.set_class(self.session is None, "-no-run")
        with self._main_row:
            yield self._phone
            yield Tabs(self._tabs, *self._panes)
            yield self._main_row.past
        yield ProgressBars()
        yield self._status
        yield KeyBar()

    async def on_mount(self) -> None:
        await self._turn_to(self._live if self.session else self._runs)
        if self.session:
            # The run's imports would hold up the first paint.
            self.call_after_refresh(self.session.start, self.post_message)
        self.run_worker(self._labeller.read_motifs())
        self.call_after_refresh(self._prepare_tabs)

    @work
    async def _prepare_tabs(self) -> None:
        for pane in self._panes:
            await pane.prepare()

    @on(Asked)
    @work
    async def _answer(self, asked: Asked) -> None:
        answer = await ask_at_desk(self, asked.question)
        asked.answer(answer)
        if answer == "no" and asked.question.about != "clearing data":
            self.post_message(self.NotStarted(self, None))

    def on_began(self, message: Began) -> None:
        self._runs.live_run = message.folder
        self._timeline.stats, self._timeline.tarpits = message.so_far.stats, message.so_far.tarpits

    def on_logged(self, message: Logged) -> None:
        self._timeline.add(message.entry)
        self._status.hear(message.entry)
        for pane in self._panes:
            pane.hear(message.entry)
        if isinstance(started := message.entry.event, RunStarted):
            self._phone.border_title = plain(f"{self._place} {started.serial}")
            self._steering.enter(State.RUNNING)

    def on_saw(self, message: Saw) -> None:
        self._steering.screen = message.screen
        self._live.see(message.screen, message.ranking)

    def on_told(self, message: Told) -> None:
        tell(self, message.text, lasting=True)

    def on_needed(self) -> None:
        self._steering.enter(State.WAITING)
        self.app.bell()
        phone = f" on phone {self._place}" if self._place else ""
        tell(self, f"No heuristic gets past this screen{phone}. Do it by hand, then press space.", "warning")

    def on_ended(self, message: Ended) -> None:
        error = message.error
        self._steering.enter(State.FAILED if error else State.FINISHED)
        if error is None:
            return
        if not isinstance(error, AuroraError):
            raise error
        if self._phone.is_blank:
            self.post_message(self.NotStarted(self, error))
        else:
            tell(self, str(error), "error")

    @on(Pane.Badged)
    def _badge(self, message: Pane.Badged) -> None:
        self._tabs.badge(message.pane.TITLE, message.badge)

    @on(Pane.Recalled)
    def _recall(self, message: Pane.Recalled) -> None:
        if message.pane is self._pane:
            self._main_row.recall(message.title, message.frame)

    @on(LivePane.LookBack)
    async def _look_back(self, message: LivePane.LookBack) -> None:
        await self._turn_to(self._runs)
        self._runs.look_back(message.seconds)

    @on(LivePane.Quoted)
    async def _write_property(self, message: LivePane.Quoted) -> None:
        await self._turn_to(self._properties)
        self._properties.action_write(message.selector)

    @on(PropertiesPane.PhoneWanted)
    async def _drive_phone(self) -> None:
        self._steering.pause()
        await self._turn_to(self._live)

    @on(BugsPane.ReplayWanted)
    @work(exclusive=True, group="start")
    async def _replay(self, message: BugsPane.ReplayWanted) -> None:
        """Replay a bug on this desk's phone if it is of the same app, and otherwise where it was found."""
        folder, bug = message.found.folder, message.found.bug
        if self._holds_phone and not await self.app.push_screen_wait(
            Confirm("Replay this bug?", STOPS, "Replay")
        ):
            return
        with telling_errors(self):
            if self.session and bug.app == self._package:
                request, purpose = self.session.request, Replay(folder)
            else:
                request, purpose = await abandonable(lambda: replay_where_found(folder, bug, self._setup))
            self.post_message(self.Start(self, request, purpose))

    @on(PictureView.Hovered)
    def _hover(self, message: PictureView.Hovered) -> None:
        if message.view is self._phone.view and self._pane is self._live:
            self._live.hover(message.cell)

    @on(PictureView.Gesture)
    def _gesture(self, message: PictureView.Gesture) -> None:
        if message.view is self._phone.view:
            self._live.gesture(message)

    @on(PictureView.Wheeled)
    def _wheel(self, message: PictureView.Wheeled) -> None:
        if message.view is self._phone.view:
            self._live.action_swipe("up" if message.down else "down")

    def commands(self) -> Iterator[SystemCommand]:
        """The command palette's entries: the tabs, and whatever the keys can do now."""
        for number, pane in enumerate(self._panes, 1):
            yield SystemCommand(pane.TITLE, f"Go to this tab ({number})", partial(self._turn_to, pane))
        yield from commands_of(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._steering.state in STATES_OF_ACTION.get(action, State)

    async def action_tab(self, place: int) -> None:
        await self._turn_to(self._panes[place])

    def action_help(self) -> None:
        panes = sorted(self._panes, key=lambda pane: pane is not self._pane)
        first, *others = (Topic(pane.TITLE, pane.ABOUT, pane.BINDINGS) for pane in panes)
        self.app.push_screen(Help([first, Topic("Everywhere", "", self.BINDINGS), *others]))

    def action_pause(self) -> None:
        self._steering.pause()

    def action_resume(self) -> None:
        self._steering.resume()

    def action_attend(self) -> None:
        self._steering.toggle_attended()
        attended = self._steering.controls.attended
        tell(self, f"When heuristics fail, the run {'rings and waits for you' if attended else 'goes on'}.")

    def action_again(self) -> None:
        if self.session:
            self.post_message(self.Start(self, self.session.request, self.session.purpose))

    @work(exclusive=True, group="start")
    async def action_start(self) -> None:
        if self.session is None:
            tell(self, "Choose an app, and press ^s again.")
            self.app.call_later(self.app.run_action, "pick")
            return
        dialog = StartDialog(
            self._setup, self.session.request.options, self._package, stops=self._holds_phone
        )
        if answer := await self.app.push_screen_wait(dialog):
            purpose, options = answer
            self.post_message(self.Start(self, replace(self.session.request, options=options), purpose))

    def action_silhouette(self) -> None:
        self._main_row.toggle_silhouette()

    @property
    def _package(self) -> str:
        started = self._timeline.stats.started
        return started.app if started else ""

    @property
    def _holds_phone(self) -> bool:
        return self._steering.state in (State.STARTING, *UNDER_WAY)

    async def _turn_to(self, pane: Pane) -> None:
        async with _one_frame(self):
            if pane is not self._pane:
                self.set_focus(None)
                self._pane.close()
                self._main_row.recall("", None)
            self._pane = pane
            self._tabs.show_open(pane.TITLE)
            await pane.open()

    def _show_state(self) -> None:
        self._phone.set_class(self._steering.state in AT_REST, "-yours")
        self._status.update()
        self._live.show_pointed()
        self.refresh_bindings()


@asynccontextmanager
async def _one_frame(screen: Screen[Any]) -> AsyncIterator[None]:
    """Draw once, when all that follows from the block has arrived, and not at each stage of it."""
    with screen.app.batch_update():
        yield
        for _ in range(QUEUE_TURNS):
            await asyncio.sleep(0)
    screen.check_idle()


def commands_of(screen: Screen[None]) -> Iterator[SystemCommand]:
    """The command palette's entries for a screen.

    They are made from its keys, so that the two cannot differ.
    """
    for owner, key, enabled, _tooltip in screen.active_bindings.values():
        if (
            enabled
            and key.description
            and key.tooltip
            and key.action != "app.command_palette"
            and owner is not screen.app
        ):
            about = f"{key.tooltip} ({screen.app.get_key_display(key)})"
            yield SystemCommand(key.description, about, partial(screen.app.run_action, key.action, owner))
