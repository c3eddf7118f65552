"""Choose a run, and step through it."""

import asyncio
from bisect import bisect_left
from itertools import chain
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content

from aurora_tui.errors import InputError
from aurora_tui.events import ActionSent, AppFailed, PropertyChecked, TarpitFound
from aurora_tui.report.history import History, HistoryStep, Timeline
from aurora_tui.report.outline import RunOutline, outlines_in
from aurora_tui.screen import Screen
from aurora_tui.text import clock_time
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.dialogs.motif import ask_motif, save_screen
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.narration import narrate
from aurora_tui.tui.panes.coverage import CoveragePlot
from aurora_tui.tui.panes.facts import Facts
from aurora_tui.tui.panes.motif_bars import MotifBars
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.panes.runs.summary import row_of, summarise, write_report_of
from aurora_tui.tui.picture.frame import Frame
from aurora_tui.tui.pointing import touched_by
from aurora_tui.tui.text import plain
from aurora_tui.workspace.run_log import RunFolder

EMPTY = "No runs yet. Each one, from the desk or from `aurora-tui run`, is kept here to step through."
SETTLE_SECONDS = 0.08
"""How long the cursor must rest on a run before its log is read."""


class RunsPane(Pane):
    """The Runs tab."""

    TITLE = "Runs"
    ABOUT = (
        "Every run of the workspace, newest first. Open one to step through it: each step shows the screen "
        "that it acted on, what that was taken for, and why. Click the plot to jump to a time."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Step through", tooltip="Step through the run"),
        Binding("escape", "close", "Runs", tooltip="Go back to the list of runs"),
        Binding("right", "move(1)", show=False, key_display="←→", tooltip="Go one step back or on"),
        Binding("left", "move(-1)", show=False),
        Binding("t", "jump(1)", "Trouble", tooltip="Go to the next tarpit, crash or violation; T goes back"),
        Binding("T", "jump(-1)", show=False),
        Binding("o", "override", "Override", tooltip="Name this screen's motif, for this run and later ones"),
        Binding("u", "undo", "Undo", show=False, tooltip="Take back the latest override"),
        Binding("s", "save", "Label", tooltip="Label this screen, and save it to the dataset"),
        Binding("v", "screen.silhouette", "Silhouette", show=False, tooltip="Show or hide the silhouette"),
        Binding("r", "report", "Report", tooltip="Write the run's HTML report"),
        Binding("ctrl+r", "reload", "Reload", show=False, tooltip="Read what has happened since"),
    ]

    def __init__(self, labeller: Labeller) -> None:
        super().__init__()
        self.live_run: RunFolder | None = None
        self._labeller = labeller
        self._history: History | None = None
        self._sought: float | None = None
        """Where to start stepping, once the run is read."""
        self._runs: Rows[RunOutline] = Rows("Runs", self._describe_run)
        self._steps: Rows[HistoryStep] = Rows("Steps", _describe_step)
        self._facts = Facts()
        self._bars = MotifBars()
        self._plot = CoveragePlot()

    def parts(self) -> ComposeResult:
        self.add_class("-empty")
        yield from (self._runs, self._steps, self._facts)
        yield Horizontal(self._bars, self._plot, id="gauges")

    def enter(self) -> None:
        if self._is_stepping:
            self.put_focus(self._steps)
            self._recall()
        else:
            self.put_focus(self._runs)
            self.action_reload()

    def look_back(self, time: float | None) -> None:
        """Step through the run under way, from that time or from its latest step."""
        self.remove_class("-stepping")
        self._sought = float("inf") if time is None else time
        self._list(self.live_run)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "open":
            return self._runs.item is not None and not self._is_stepping
        if action == "report":
            return self._runs.item is not None
        return self._is_stepping or action == "reload"

    def action_reload(self) -> None:
        if self._sought is None:
            step, run = self._steps.item, self._runs.item
            self._sought = step.entry.time if step and self._is_stepping else None
            self._list(run.folder if run else None)

    @on(Rows.Opened, "#runs")
    def action_open(self) -> None:
        self._seek(0)

    def action_close(self) -> None:
        self.remove_class("-stepping")
        self.post_message(self.Recalled(self))
        self.enter()
        self.refresh_bindings()

    def action_move(self, by: int) -> None:
        self._steps.action_move(by)

    def action_jump(self, by: int) -> None:
        steps, here = self._steps.items, self._steps.place
        around = list(chain(range(here + 1, len(steps)), range(here)))[::by]
        if (place := next((place for place in around if _is_trouble(steps[place])), None)) is None:
            tell(self, "This run met no other trouble.")
        else:
            self._steps.move_to(place)

    @work
    async def action_override(self) -> None:
        with telling_errors(self):
            if named := await self._name_screen("Override the motif"):
                self._bars.show(await self._labeller.correct(*named))
                tell(self, f"This screen is {named[1]} from now on; u takes that back.")

    @work
    async def action_undo(self) -> None:
        with telling_errors(self):
            motif = await self._labeller.undo()
            tell(self, f"Took back {motif}." if motif else "There is nothing to undo.")
            self._show_step()

    @work
    async def action_save(self) -> None:
        with telling_errors(self):
            if named := await self._name_screen("Label this screen"):
                await save_screen(self, self._labeller, *named)

    @work(exclusive=True, group="report")
    async def action_report(self) -> None:
        if run := self._runs.item:
            with telling_errors(self):
                tell(self, f"Wrote {await asyncio.to_thread(write_report_of, run.folder)}")

    async def _name_screen(self, title: str) -> tuple[Screen, str] | None:
        history, step = self._history, self._steps.item
        screen = await asyncio.to_thread(history.screen_at, step) if history and step else None
        if screen is None:
            tell(self, "The run had not seen a screen yet.")
            return None
        motif = await ask_motif(self, self._labeller, title, self._bars.ranking)
        return (screen, motif) if motif else None

    @property
    def _is_stepping(self) -> bool:
        return self.has_class("-stepping")

    def _describe_run(self, run: RunOutline, width: int) -> Content:
        return row_of(run, width, live=run.folder == self.live_run)

    @work(exclusive=True, group="runs")
    async def _list(self, wanted: RunFolder | None) -> None:
        runs = (await asyncio.to_thread(outlines_in, self._labeller.workspace))[::-1]
        place = next((at for at, run in enumerate(runs) if run.folder == wanted), 0)
        self.set_class(not runs, "-empty")
        self._runs.show(runs, place, empty=EMPTY)
        self.refresh_bindings()

    @on(Rows.Moved, "#runs")
    @work(exclusive=True, group="history")
    async def _read(self) -> None:
        run, self._history = self._runs.item, None
        if run is None:
            self._sought = None
            return
        self._facts.border_title = plain(run.folder.path.name)
        self._facts.show({"": Content.styled("Reading…", "dim")})
        await asyncio.sleep(SETTLE_SECONDS)
        try:
            history = await abandonable(lambda: History.read(run.folder))
            facts = await abandonable(lambda: summarise(history, live=run.folder == self.live_run))
        except InputError as error:
            self._facts.show({"": plain(str(error), "$text-error")})
            self._plot.show(Timeline())
            self._sought = None
            return
        self._history = history
        self._facts.show(facts)
        self._plot.show(history.timeline)
        if self._sought is not None:
            self._seek(self._sought)

    @on(CoveragePlot.Sought)
    def _seek_clicked(self, message: CoveragePlot.Sought) -> None:
        self._seek(message.seconds)

    def _seek(self, time: float) -> None:
        self._sought = time if self._history is None else None
        if self._history:
            steps = self._history.steps
            place = bisect_left(steps, time, key=lambda step: step.entry.time)
            self.add_class("-stepping")
            self._steps.show(steps, place, empty="Nothing happened in this run.")
            if self.display:
                self.put_focus(self._steps)
            self.refresh_bindings()

    @on(Rows.Moved, "#steps")
    def _show_step(self) -> None:
        history, step = self._history, self._steps.item
        if not (history and step and self._is_stepping):
            return
        line = narrate(step.entry.event)
        by = f" · {step.entry.event.by}" if isinstance(step.entry.event, ActionSent) else ""
        self._facts.border_title = plain(f"{clock_time(step.entry.time)}{by}")
        self._facts.show({"": line.text if line else Content()})
        self._plot.show(history.timeline, step.entry.time)
        if ranking := history.ranking_at(step):
            self._bars.show(ranking)
        else:
            self._bars.say("The run did not rank this screen.")
        self._recall()

    @work(exclusive=True, group="picture")
    async def _recall(self) -> None:
        history, step = self._history, self._steps.item
        if not (history and step):
            return
        title, frame = f"At {clock_time(step.entry.time)}", None
        try:
            if screen := await asyncio.to_thread(history.screen_at, step):
                event = step.entry.event
                frame = Frame(
                    screen,
                    outline=touched_by(event.action, screen) if isinstance(event, ActionSent) else None,
                )
        except InputError:
            title = "No picture"
        if self._is_stepping:
            self.post_message(self.Recalled(self, title, frame))


def _describe_step(step: HistoryStep, _width: int) -> Content:
    line = narrate(step.entry.event)
    return line.head(step.entry.time) + line.text if line else Content()


def _is_trouble(step: HistoryStep) -> bool:
    event = step.entry.event
    return isinstance(event, TarpitFound | AppFailed) or (
        isinstance(event, PropertyChecked) and event.verdict == "violated"
    )
