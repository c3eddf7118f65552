"""The Live tab: what the run sees, recognises and does, and the keys that take over from it."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message

from aurora_tui.events import Entry
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.report.history import Timeline
from aurora_tui.screen import Box, Screen
from aurora_tui.screen.actions import Direction, Key, KeyName, LongPress, Swipe
from aurora_tui.tui.background import abandonable, copy, tell, telling_errors
from aurora_tui.tui.dialogs.motif import ask_motif, save_screen
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.panes.coverage import CoveragePlot
from aurora_tui.tui.panes.live.inspector import Inspector
from aurora_tui.tui.panes.live.step_log import StepLog
from aurora_tui.tui.panes.live.takeover import Takeover
from aurora_tui.tui.panes.live.widget_list import WidgetList
from aurora_tui.tui.panes.motif_bars import MotifBars
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.phone import PhonePane
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.picture.view import PictureView
from aurora_tui.tui.pointing import aim
from aurora_tui.tui.steering import AT_REST, UNDER_WAY, State, Steering

STATES_OF_ACTION = dict.fromkeys(("step", "override", "undo", "pay"), UNDER_WAY) | dict.fromkeys(
    ("hold", "type", "swipe", "press", "rotate"), AT_REST
)
PAUSED_FOR_YOU = "Paused. Your clicks and keys now drive the phone, and space hands it back."


class LivePane(Pane):
    """The Live tab."""

    TITLE = "Live"
    ABOUT = (
        "The widgets on the phone, the motifs that the screen most resembles, each step with its reason, and "
        "coverage. Point at a widget for its attributes. While the run is paused you drive the phone: click "
        "to tap or type, right-click to long-press, drag or use the wheel to swipe."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "step", "Step", tooltip="Send one action, then pause"),
        Binding("o", "override", "Override", tooltip="Name this screen's motif, and run its heuristic"),
        Binding("u", "undo", "Undo", tooltip="Take back the latest override"),
        Binding("s", "save", "Save", tooltip="Save this screen to the dataset"),
        Binding("v", "screen.silhouette", "Silhouette", tooltip="Show or hide the silhouette"),
        Binding("h", "history", "History", show=False, tooltip="Step back through this run"),
        Binding(
            "c", "copy", "Copy selector", show=False, tooltip="Copy the selector of the widget pointed at"
        ),
        Binding("p", "quote", "Write a property", show=False, tooltip="Write a property with that selector"),
        Binding("E", "edit", "Edit a heuristic", show=False, tooltip="Edit a motif's heuristic"),
        Binding("escape", "stop_pointing", show=False),
        Binding("enter", "touch", "Tap", show=False, tooltip="Tap that widget, or type into it"),
        Binding("l", "hold", "Long-press", show=False, tooltip="Long-press that widget"),
        Binding("i", "type", "Type", show=False, tooltip="Type where you last tapped, as on a canvas"),
        Binding("shift+up", "swipe('up')", show=False, key_display="⇧arrows", tooltip="Swipe"),
        Binding("shift+down", "swipe('down')", show=False),
        Binding("shift+left", "swipe('left')", show=False),
        Binding("shift+right", "swipe('right')", show=False),
        Binding("b", "press('back')", "Back", show=False, tooltip="Press the phone's Back"),
        Binding("e", "press('enter')", "Enter", show=False, tooltip="Press the phone's Enter"),
        Binding("r", "rotate", "Rotate", show=False, tooltip="Turn the phone"),
        Binding("w", "keep", "Save as a heuristic", show=False, tooltip="Save what you did, for this app"),
        Binding(
            "dollar_sign", "pay", "Allow paying", show=False, tooltip="Allow paying in this run, or stop it"
        ),
    ]

    @dataclass
    class LookBack(Message):
        """The tester wants to step back through this run."""

        seconds: float | None = None
        """The time to start from, or None for the latest step."""

    @dataclass
    class Quoted(Message):
        """The tester wants to write a property, with this selector if it is not empty."""

        selector: str

    def __init__(self, steering: Steering, timeline: Timeline, phone: PhonePane, labeller: Labeller) -> None:
        super().__init__()
        self._steering, self._timeline, self._phone, self._labeller = steering, timeline, phone, labeller
        self._takeover = Takeover(self, steering, timeline, labeller)
        self._seen: Screen | None = None
        self._ranking: Ranking | None = None
        self._widgets = WidgetList()
        self._bars = MotifBars()
        self._steps = StepLog()
        self._inspector = Inspector()
        self._plot = CoveragePlot()

    def compose(self) -> ComposeResult:
        yield from (self._widgets, self._bars, self._steps, self._inspector, self._plot)

    def enter(self) -> None:
        self.put_focus(self._widgets)
        # As in the other tabs, what is drawn already is shown first, and then brought up to date.
        self.call_after_refresh(self._plot.show, self._timeline)
        self.call_after_refresh(self._describe_screen)

    def leave(self) -> None:
        self._widgets.stop_pointing()

    def hear(self, entry: Entry) -> None:
        self._steps.add(entry)
        if self.display:
            self._plot.show(self._timeline)

    def see(self, screen: Screen, ranking: Ranking | None) -> None:
        """Show the run's latest screen and its ranking."""
        if self._seen is None:
            self.refresh_bindings()
        self._seen, self._ranking = screen, ranking
        self._phone.show(screen)
        if self.display:
            self._describe_screen()

    @on(Rows.Moved)
    def show_pointed(self) -> None:
        """Outline and inspect the widget that is pointed at, if any."""
        widget, at_rest = self._widgets.pointed, self._steering.state in AT_REST
        self._phone.outline(widget.box if widget else None)
        self.set_class(bool(widget or at_rest), "-inspecting")
        if widget and self._seen:
            self._inspector.inspect(widget, self._seen, at_rest=at_rest)
        else:
            self._inspector.advise(at_rest=at_rest)

    def hover(self, cell: Box) -> None:
        """Point at the widget under the mouse."""
        if self._seen:
            self._widgets.point_at(aim(self._seen, cell))

    @work
    async def gesture(self, gesture: PictureView.Gesture) -> None:
        """Send a click or drag on the picture to the phone, or pause the run if it is running."""
        if not (self._seen and self._has_phone()):
            return
        at = aim(self._seen, gesture.start)
        if gesture.end != gesture.start:
            self._steering.do(Swipe(gesture.start.centre, gesture.end.centre))
        elif gesture.held:
            self._steering.do(LongPress(at))
        else:
            with telling_errors(self):
                await self._takeover.touch(self._seen, at)

    @on(CoveragePlot.Sought)
    def _look_back(self, message: CoveragePlot.Sought) -> None:
        self.post_message(self.LookBack(message.seconds))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "edit":
            return True
        return self._seen is not None and self._steering.state in STATES_OF_ACTION.get(action, State)

    def action_step(self) -> None:
        self._steering.step()

    @work
    async def action_override(self) -> None:
        screen, ranking, running = self._seen, self._ranking, self._steering.state is State.RUNNING
        # The run waits, or the screen would be gone before the tester has named it.
        self._steering.pause()
        with telling_errors(self):
            if screen and (motif := await ask_motif(self, self._labeller, "Override the motif", ranking)):
                self._steering.controls.override(screen, motif)
        if running:
            self._steering.resume()

    def action_undo(self) -> None:
        self._steering.controls.undo()

    def action_pay(self) -> None:
        self._steering.controls.submit(lambda context: context.dispatcher.toggle_paying())

    @work
    async def action_save(self) -> None:
        screen, ranking = self._seen, self._ranking
        with telling_errors(self):
            sure = ranking.best.motif if ranking and not ranking.unsure else None
            motif = sure or await ask_motif(self, self._labeller, "Unsure: save this screen as", ranking)
            if screen and motif:
                await save_screen(self, self._labeller, screen, motif)

    def action_history(self) -> None:
        self.post_message(self.LookBack())

    def action_copy(self) -> None:
        if selector := self._inspector.selector:
            copy(self, selector, selector)
        else:
            tell(self, "Point at a widget first.")

    def action_quote(self) -> None:
        self._steering.pause()
        self.post_message(self.Quoted(self._inspector.selector))

    @work(exclusive=True, group="heuristic")
    async def action_edit(self) -> None:
        running, started = self._steering.state is State.RUNNING, self._timeline.stats.started
        workspace, app = self._labeller.workspace, started.app if started else ""
        self._steering.pause()
        with telling_errors(self):
            if motif := await ask_motif(self, self._labeller, "Edit the heuristic of", self._ranking):
                dialogs = await abandonable(lambda: import_module("aurora_tui.tui.dialogs.heuristic"))
                taps = partial(self._takeover.taps_on, self._seen) if self._seen else None
                if await dialogs.edit_heuristic(self, workspace, motif, app, taps):
                    trying = f" To try it on this screen, press o and choose {motif}."
                    tell(self, "Saved heuristics.toml." + trying * (self._steering.state in AT_REST))
                    return
        if running:
            self._steering.resume()

    def action_stop_pointing(self) -> None:
        self._widgets.stop_pointing()

    @on(Rows.Opened)
    @work
    async def action_touch(self) -> None:
        if self._seen and (widget := self._widgets.pointed) and self._has_phone():
            with telling_errors(self):
                await self._takeover.touch(self._seen, widget.box.centre)

    def action_hold(self) -> None:
        if widget := self._widgets.pointed:
            self._steering.do(LongPress(widget.box.centre))

    @work
    async def action_type(self) -> None:
        if self._seen:
            with telling_errors(self):
                await self._takeover.type_where_tapped(self._seen)

    def action_swipe(self, direction: Direction) -> None:
        if self._seen and self._steering.state in AT_REST:
            self._takeover.swipe(self._seen, direction)

    def action_press(self, key: KeyName) -> None:
        self._steering.do(Key(key))

    def action_rotate(self) -> None:
        if self._seen:
            self._takeover.rotate(self._seen)

    @work
    async def action_keep(self) -> None:
        with telling_errors(self):
            await self._takeover.keep()

    def _describe_screen(self) -> None:
        if self._seen:
            self._widgets.list_widgets(self._seen)
            self._bars.show(self._ranking)

    def _has_phone(self) -> bool:
        """Whether the tester may drive the phone.

        If the run is running, this pauses it and says no, since the screen aimed at may already be gone.
        """
        if self._steering.state is State.RUNNING:
            self._steering.pause()
            tell(self, PAUSED_FOR_YOU)
            return False
        return self._steering.state in AT_REST
