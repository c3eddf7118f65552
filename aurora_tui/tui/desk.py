"""The desk itself: the phone beside the tabs, and the keys that steer the run."""

from dataclasses import dataclass, replace
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Checkbox, Footer, Label, TabbedContent, TabPane, Tabs

from aurora_tui.errors import AuroraError
from aurora_tui.events import FieldUnmatched, RunStarted
from aurora_tui.recognize.dataset.store import Outcome
from aurora_tui.recognize.motifs import MOTIFS, OTHER
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.tui.background import tell, telling_errors
from aurora_tui.tui.dialogs.choose import Chooser, Item
from aurora_tui.tui.dialogs.confirm import Confirm
from aurora_tui.tui.dialogs.help import Help, Topic
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.panes.dataset.pane import DatasetPane
from aurora_tui.tui.panes.live import LivePane
from aurora_tui.tui.panes.motif_bars import MotifBars
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.phone import PhonePane
from aurora_tui.tui.panes.progress import ProgressBars
from aurora_tui.tui.panes.status import State, StatusLine
from aurora_tui.tui.panes.step_log import StepLog
from aurora_tui.tui.panes.values import ValuesPane
from aurora_tui.tui.panes.widget_list import WidgetList
from aurora_tui.tui.picture.graphics import Graphics
from aurora_tui.tui.session import ConsentWanted, Ended, Launch, Logged, Saw, Session

TITLES = MOTIFS | {OTHER: "None of these"}
SAVED = {Outcome.ADDED: "Saved to", Outcome.DUPLICATE: "Already in", Outcome.RELABELLED: "Moved to"}
CARE = (
    "Unless this is a test phone, the run avoids sending, sharing and signing up, "
    "deletes only what it made, and starts no outside generator."
)
UNDER_WAY = (State.RUNNING, State.PAUSED)
STATES_OF_ACTION = {
    "pause": (State.RUNNING,),
    "resume": (State.PAUSED,),
    "again": (State.FINISHED, State.FAILED),
    "step": UNDER_WAY,
    "override": UNDER_WAY,
    "undo": UNDER_WAY,
}


class Desk(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "space", "pause", "Pause", tooltip="Pause or resume; after the end, run again with the next seed"
        ),
        Binding("space", "resume", "Resume"),
        Binding("space", "again", "Again"),
        Binding("1", "tab(0)", show=False, key_display="1 2 3", tooltip="Go to a tab"),
        *(Binding(str(place + 1), f"tab({place})", show=False) for place in range(1, 9)),
        Binding("tab", "app.focus_next", show=False, tooltip="Go to the next part of the tab"),
        Binding("ctrl+o", "app.pick", show=False, tooltip="Stop the run, and choose another app"),
        Binding("ctrl+p", "app.command_palette", show=False, tooltip="Change the theme, and other commands"),
        Binding("question_mark", "help", "Help"),
        Binding("q", "app.quit", "Quit", tooltip="Stop the run, and quit"),
    ]

    @dataclass
    class Again(Message):
        launch: Launch

    @dataclass
    class NotStarted(Message):
        error: AuroraError | None

    def __init__(self, session: Session, labeller: Labeller, graphics: Graphics) -> None:
        super().__init__()
        self._session = session
        self._labeller = labeller
        self._state = State.STARTING
        self._latest: Saw | None = None
        self._phone = PhonePane(graphics)
        self._status = StatusLine(session.launch.options)
        self._live = LivePane()
        self._values = ValuesPane(session.workspace)
        self._panes: list[Pane] = [
            self._live,
            self._values,
            DatasetPane(labeller, graphics),
        ]

    def compose(self) -> ComposeResult:
        with Horizontal(id="desk"):
            yield self._phone
            with TabbedContent():
                for pane in self._panes:
                    yield TabPane(self._tab_label(pane), pane, id=pane.TITLE)
        yield ProgressBars()
        yield self._status
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False
        self._session.start(self.post_message)
        self.run_worker(self._labeller.read_motifs())

    @on(ConsentWanted)
    @work
    async def _ask_consent(self, message: ConsentWanted) -> None:
        opt_in = Checkbox("This is a test phone", compact=True)
        consequence = f"The run will tap and type at random in {message.app} on {message.serial}."
        question = Confirm(
            "Run on a physical phone?", consequence, "Start", Label(CARE, classes="note"), opt_in
        )
        if await self.app.push_screen_wait(question):
            self._session.consent(test_phone=opt_in.value)
        else:
            self.post_message(self.NotStarted(None))

    def on_logged(self, message: Logged) -> None:
        self._status.add(message.entry)
        self._live.query_one(StepLog).add(message.entry)
        match message.entry.event:
            case RunStarted(app=app, serial=serial):
                self._phone.name_phone(serial)
                self._values.app_package = app
                self._enter(State.RUNNING)
            case FieldUnmatched(label):
                self._values.note_unmatched(label)

    def on_saw(self, message: Saw) -> None:
        self._latest = message
        self._phone.show(message.screen)
        self._live.query_one(WidgetList).show(message.screen)
        self._live.query_one(MotifBars).show(message.ranking)

    def on_ended(self, message: Ended) -> None:
        error = message.error
        self._enter(State.FAILED if error else State.FINISHED)
        if error is None:
            return
        if not isinstance(error, AuroraError):
            raise error
        if self._latest is None:
            self.post_message(self.NotStarted(error))
        else:
            tell(self, str(error), "error")

    @on(TabbedContent.TabActivated)
    def _enter_tab(self) -> None:
        self._pane.enter()

    @on(WidgetList.Pointed)
    def _outline(self, message: WidgetList.Pointed) -> None:
        self._phone.outline(message.box)

    @on(ValuesPane.Counted)
    def _count_unmatched(self, message: ValuesPane.Counted) -> None:
        badge = f" [$text-warning]({message.unmatched})[/]" if message.unmatched else ""
        self.query_one(TabbedContent).get_tab(ValuesPane.TITLE).label = self._tab_label(self._values) + badge

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._state in STATES_OF_ACTION.get(action, State)

    def action_tab(self, place: int) -> None:
        if place < len(self._panes):
            # Focus left behind in a hidden tab would bring that tab back.
            self.set_focus(None)
            self.query_one(TabbedContent).active = self._panes[place].TITLE
            self._pane.enter()

    def action_help(self) -> None:
        panes = sorted(self._panes, key=lambda pane: pane is not self._pane)
        first, *others = (Topic(pane.TITLE, pane.ABOUT, pane.BINDINGS) for pane in panes)
        self.app.push_screen(Help([first, Topic("Everywhere", "", self.BINDINGS), *others]))

    def action_pause(self) -> None:
        self._session.controls.pause()
        self._enter(State.PAUSED)

    def action_resume(self) -> None:
        self._session.controls.resume()
        self._enter(State.RUNNING)

    def action_step(self) -> None:
        self._session.controls.step()
        self._enter(State.PAUSED)

    def action_again(self) -> None:
        launch = self._session.launch
        self.post_message(
            self.Again(replace(launch, options=replace(launch.options, seed=launch.options.seed + 1)))
        )

    @work
    async def action_override(self) -> None:
        seen, running = self._latest, self._state is State.RUNNING
        if seen is None:
            return
        # The run waits, or the screen would be gone before the tester has named it.
        self.action_pause()
        with telling_errors(self):
            if motif := await self._ask_motif("Override the motif", seen.ranking):
                self._session.controls.override(seen.screen, motif)
        if running and self._state is State.PAUSED:
            self.action_resume()

    @work
    async def action_save(self) -> None:
        if self._latest is None:
            return
        screen, ranking = self._latest.screen, self._latest.ranking
        with telling_errors(self):
            sure = ranking.best.motif if ranking and not ranking.unsure else None
            if motif := sure or await self._ask_motif("Unsure: save this screen as", ranking):
                saved = await self._labeller.save(screen, motif)
                tell(self, f"{SAVED[saved.outcome]} dataset/{saved.entry.motif}.")

    def action_undo(self) -> None:
        self._session.controls.undo()

    def action_silhouette(self) -> None:
        self._phone.toggle_silhouette()

    async def _ask_motif(self, title: str, ranking: Ranking | None) -> str | None:
        likeliest = [guess.motif for guess in ranking.guesses] if ranking else []
        items = [
            Item(motif, TITLES.get(motif, "Your own"))
            for motif in dict.fromkeys(likeliest + self._labeller.motifs)
        ]
        chooser = Chooser(title, items, hint="Type to filter, or name a motif of your own", new="a new motif")
        name = await self.app.push_screen_wait(chooser)
        return await self._labeller.add_motif(name) if name else None

    @property
    def _pane(self) -> Pane:
        active = self.query_one(TabbedContent).active
        return next((pane for pane in self._panes if active == pane.TITLE), self._live)

    def _tab_label(self, pane: Pane) -> str:
        return f"[dim]{self._panes.index(pane) + 1}[/] {pane.TITLE}"

    def _enter(self, state: State) -> None:
        self._state = state
        self._status.show_state(state)
        self.refresh_bindings()
