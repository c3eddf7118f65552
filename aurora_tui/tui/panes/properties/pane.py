"""The workspace's properties, with the verdicts of the run under way."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input

from aurora_tui.errors import InputError
from aurora_tui.events import Entry, PropertiesLoaded, PropertyChecked, Verdict
from aurora_tui.runs.history import Course
from aurora_tui.tui.background import abandonable
from aurora_tui.tui.narration import VERDICTS
from aurora_tui.tui.panes.facts import Facts
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.text import plain, spread
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.properties.language.model import Property

EMPTY = (
    "No properties yet. Write one as a TOML file in the workspace's properties folder, "
    "or have some proposed by `aurora-tui generate`."
)


class PropertiesPane(Pane):
    TITLE = "Properties"
    ABOUT = (
        "The workspace's properties folder. The run checks the accepted ones wherever they apply, "
        "and counts how often each passed ✓, was violated ✗ or was inconclusive ?. Edits reach the run."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "filter", "Filter", tooltip="Find properties by title, name or status"),
        Binding("escape", "unfilter", show=False),
        Binding("x", "next_violated", "Next violated", tooltip="Go to the next property that was violated"),
        Binding("ctrl+r", "reload", "Reload", tooltip="Read the folder again"),
    ]

    def __init__(self, workspace: Workspace, course: Course) -> None:
        super().__init__()
        self._workspace, self._course = workspace, course
        self._all: list[Property | InputError] = []
        self._doubts: dict[str, PropertyChecked] = {}
        """By name: the latest check that did not pass."""
        self._filter = Input(placeholder="Title, name or status", compact=True)
        self._rows: Rows[Property | InputError] = Rows("Properties", self._describe)
        self._facts = Facts(classes="")
        self._about = VerticalScroll(self._facts, classes="box details")

    def parts(self) -> ComposeResult:
        self._filter.display = self._about.display = False
        yield self._filter
        yield self._rows
        yield self._about

    def enter(self) -> None:
        self.put_focus(self._rows)
        self._rows.refresh()
        self._explain()
        self.action_reload()

    def hear(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, PropertyChecked):
            if event.verdict != "passed":
                self._doubts[event.name] = event
            if self.display:
                self._rows.refresh()
                self._explain()
        elif isinstance(event, PropertiesLoaded) and self.display:
            self.action_reload()

    @work(exclusive=True)
    async def action_reload(self) -> None:
        if (found := await abandonable(self._read)) != self._all or not found:
            self._all = found
            self._list()

    def action_filter(self) -> None:
        self._filter.display = True
        self.put_focus(self._filter)

    def action_unfilter(self) -> None:
        self._filter.value, self._filter.display = "", False
        self.put_focus(self._rows)

    def action_next_violated(self) -> None:
        items, here = self._rows.items, self._rows.place
        for place in (*range(here + 1, len(items)), *range(here)):
            if not isinstance(item := items[place], InputError) and self._count(item, "violated"):
                self._rows.move_to(place)
                return

    def on_input_submitted(self) -> None:
        self.put_focus(self._rows)

    def _read(self) -> list[Property | InputError]:
        from aurora_tui.properties.language.loading import read_folder

        try:
            folder = read_folder(self._workspace.properties)
        except InputError as error:
            return [error]
        return [*folder.errors, *folder.properties]

    @on(Input.Changed)
    def _list(self) -> None:
        wanted, current = self._filter.value.casefold().split(), self._rows.item
        items = [item for item in self._all if all(word in _searched(item) for word in wanted)]
        place = next((at for at, item in enumerate(items) if current and _key(item) == _key(current)), 0)
        self._rows.show(items, place, empty="None fits. Esc shows them all." if self._all else EMPTY)

    def _count(self, item: Property, verdict: Verdict) -> int:
        counts = self._course.tally.verdicts.get(item.name)
        return counts[verdict] if counts else 0

    def _describe(self, item: Property | InputError, width: int) -> Content:
        if isinstance(item, InputError):
            return plain(f"! {str(item).removeprefix(str(self._workspace.properties))[1:]}", "$text-error")
        if item.status != "accepted":
            colour = "$text-accent" if item.status == "proposed" else "dim"
            return spread(plain(item.title, "dim"), plain(item.status, colour), width)
        counts = [(self._count(item, verdict), *look) for verdict, look in VERDICTS.items()]
        verdicts = Content.assemble(
            *(
                (f"{count:>3} {mark}", colour if count else "$foreground 25%")
                for count, mark, colour in counts
            )
        )
        return spread(
            plain(item.title, "$text-error" if self._count(item, "violated") else ""), verdicts, width
        )

    @on(Rows.Moved)
    def _explain(self) -> None:
        item = self._rows.item
        self._about.display = item is not None
        if isinstance(item, InputError):
            self._about.border_title, self._about.border_subtitle = "This file cannot be read", ""
            self._facts.show({"": plain(str(item))})
        elif item:
            self._about.border_title = plain(item.path.name if item.path else item.name)
            self._about.border_subtitle = plain(f"{'required · ' if item.required else ''}from {item.origin}")
            self._facts.show(
                {
                    "Title": plain(item.title, "bold"),
                    "When": plain(item.precondition.words or ("" if item.code else "On any screen.")),
                    "Do": plain(item.interaction.words),
                    "Then": plain(item.postcondition.words),
                    "Run": self._standing(item),
                }
            )

    def _standing(self, item: Property) -> Content:
        tally = self._course.tally
        if doubt := self._doubts.get(item.name):
            return plain(f"{doubt.verdict.title()}: {doubt.detail}", VERDICTS[doubt.verdict][1])
        if self._count(item, "passed"):
            return plain("Passed every time.", "$text-success")
        if tally.properties is None:
            return Content()
        checked = item.name in tally.properties.titles
        return plain("It has not applied yet." if checked else "This run does not check it.", "dim")


def _key(item: Property | InputError) -> str:
    return str(item) if isinstance(item, InputError) else item.name


def _searched(item: Property | InputError) -> str:
    return (
        str(item) if isinstance(item, InputError) else f"{item.title} {item.name} {item.status}"
    ).casefold()
