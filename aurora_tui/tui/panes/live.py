"""The Live tab: what the run sees, takes it for, and does."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from aurora_tui.tui.panes.motif_bars import MotifBars
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.step_log import StepLog
from aurora_tui.tui.panes.widget_list import WidgetList


class LivePane(Pane):
    TITLE = "Live"
    ABOUT = (
        "The widgets on the phone, the motifs that the screen most resembles, and each step of a heuristic "
        "with its reason. Move through the widgets to see each one outlined on the phone."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "screen.step", "Step", tooltip="Send one action, then pause"),
        Binding(
            "o", "screen.override", "Override", tooltip="Name this screen's motif, and run its heuristic"
        ),
        Binding("u", "screen.undo", "Undo", tooltip="Take back the latest override"),
        Binding("s", "screen.save", "Save", tooltip="Save this screen to the dataset"),
        Binding("v", "screen.silhouette", "Silhouette", tooltip="Show or hide the silhouette"),
    ]

    def compose(self) -> ComposeResult:
        yield WidgetList()
        yield MotifBars()
        yield StepLog()

    def enter(self) -> None:
        self.query_one(WidgetList).focus()
