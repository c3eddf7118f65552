"""The workspace's properties, with the verdicts of the run under way and the keys that review them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input

from aurora_tui.errors import InputError
from aurora_tui.events import Entry, PropertiesLoaded, PropertyChecked, Verdict
from aurora_tui.report.history import Timeline
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.dialogs.consent import offer_to_trust
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.narration import VERDICTS
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.properties.details import Details
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.text import plain, spread
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.properties.language.model import Property, PropertyStatus
    from aurora_tui.tui.panes.properties.review import Review

EMPTY = (
    "No properties yet. Describe one with n, or demonstrate it with d. You can also write one as a TOML file "
    "in the workspace's properties folder. `aurora-tui generate` proposes some."
)
DEMONSTRATING = "Show the feature on the phone: click here, or use the keys of Live. Then press d here again."
NEED_THE_PHONE = ("try", "describe", "demonstrate")


class PropertiesPane(Pane):
    """The Properties tab."""

    TITLE = "Properties"
    ABOUT = (
        "The workspace's properties folder. The run checks the accepted ones wherever they apply, "
        "and counts how often each passed ✓, was violated ✗ or was inconclusive ?. Edits reach the run. "
        "A proposal shows the pictures of its evidence, and waits for you to accept or reject it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "decide('accepted')", "Accept", tooltip="Have runs check this property"),
        Binding("r", "decide('rejected')", "Reject", tooltip="Keep it from being checked or proposed again"),
        Binding("e", "edit", "Edit", tooltip="Edit its file here"),
        Binding("E", "edit_outside", "Edit in $EDITOR", show=False, tooltip="Edit its file in your editor"),
        Binding("t", "try", "Try", tooltip="Pause the run, and check it on the phone now"),
        Binding("right", "slide(1)", "Evidence", key_display="←→", tooltip="Go through its evidence"),
        Binding("left", "slide(-1)", show=False),
        Binding("n", "describe", "New", tooltip="Get a proposal from a feature or a rule in plain words"),
        Binding("d", "demonstrate", "Demonstrate", tooltip="Get a proposal from what you do on the phone"),
        Binding(
            "v", "flip", "File or words", show=False, tooltip="In a low window, see its file or its words"
        ),
        Binding("h", "history", "Refinements", show=False, tooltip="Read how it has been refined"),
        Binding("u", "undo", "Undo refinement", show=False, tooltip="Take back its latest refinement"),
        Binding("slash", "filter", "Filter", tooltip="Find properties by title, name or status"),
        Binding("escape", "unfilter", show=False),
        Binding("x", "next_violated", "Next violated", tooltip="Go to the next property that was violated"),
        Binding("ctrl+r", "reread", "Reload", show=False, tooltip="Read the folder again; review new code"),
    ]

    def __init__(self, workspace: Workspace, timeline: Timeline, jobs: JobRunner) -> None:
        super().__init__()
        self._workspace, self._timeline, self._jobs = workspace, timeline, jobs
        self._all: list[Property | InputError] = []
        self._filter = Input(placeholder="Title, name or status", compact=True)
        self._rows: Rows[Property | InputError] = Rows("Properties", self._describe)
        self._details = Details(workspace, timeline)
        self._is_demonstrating = False

    def parts(self) -> ComposeResult:
        self._filter.display = False
        self.add_class("-empty")
        yield from (self._filter, self._rows, self._details)

    def enter(self) -> None:
        self.put_focus(self._rows)
        self._rows.refresh()
        self._recall()
        self.action_reload()

    def hear(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, PropertyChecked):
            self._details.hear(event)
            if event.verdict == "violated":
                self.refresh_bindings()
            self._rows.refresh()
        elif isinstance(event, PropertiesLoaded) and self.display:
            self.action_reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        item = self._rows.item
        if action in NEED_THE_PHONE and not self._jobs.has_phone:
            return False
        if action in ("try", "decide") and (item is None or isinstance(item, InputError)):
            return False
        if action == "next_violated":
            return any(counts["violated"] for counts in self._timeline.stats.verdicts.values())
        if action == "slide":
            return self._details.picture[1] is not None
        return action not in ("edit", "edit_outside", "history", "undo") or bool(item and item.path)

    def action_decide(self, status: PropertyStatus) -> None:
        """Set the property's status. The cursor goes on to the next proposal, so that each takes one key."""
        item, items, here = self._rows.item, self._rows.items, self._rows.place
        self._review_file(lambda review, path: review.decide(path, status))
        waiting = (at for at in (*range(here + 1, len(items)), *range(here)) if _is_proposal(items[at]))
        if item and _is_proposal(item):
            self._rows.move_to(next(waiting, here))

    def action_edit(self) -> None:
        self._review_file(lambda review, path: review.edit(path))

    def action_edit_outside(self) -> None:
        self._review_file(lambda review, path: review.edit_outside(path))

    def action_history(self) -> None:
        self._review_file(lambda review, path: review.show_history(path))

    def action_undo(self) -> None:
        self._review_file(lambda review, path: review.undo(path))

    def action_try(self) -> None:
        if (item := self._rows.item) and not isinstance(item, InputError):
            self.post_message(self.Recalled(self))
            self._review(lambda review: review.try_now(item))

    def action_describe(self) -> None:
        self.post_message(self.Recalled(self))
        self._review(lambda review: review.describe())

    def action_demonstrate(self) -> None:
        steering = self._jobs.steering
        self._is_demonstrating = not self._is_demonstrating
        self._rows.border_title = "Demonstrating · d ends" if self._is_demonstrating else self.TITLE
        if self._is_demonstrating:
            steering.pause()
            steering.begin_turn()
            self.post_message(self.Recalled(self))
            tell(self, DEMONSTRATING)
        else:
            self._review(lambda review: review.conclude(steering.moves))

    def action_slide(self, by: int) -> None:
        self._details.slide(by)

    def action_flip(self) -> None:
        self._details.toggle_class("-flipped")

    @work(exclusive=True, group="reload")
    async def action_reload(self, fresh: Path | None = None) -> None:
        """Read the folder again, and put the cursor on the `fresh` file if there is one."""
        if (found := await abandonable(self._read)) != self._all or not found:
            self._all = found
            self._list()
        if fresh:
            self.action_unfilter()
            self._list()
            self._rows.move_to(next((at for at, item in enumerate(found) if item.path == fresh), 0))
        self._explain()
        # Loaded before it is needed, or keys meant for a dialog could reach this tab first.
        await abandonable(_review_module)

    def action_reread(self) -> None:
        self._review(lambda _review: offer_to_trust(self, self._workspace))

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

    def _review_file(self, task: Callable[[Review, Path], Awaitable[None]]) -> None:
        if (item := self._rows.item) and (path := item.path):
            self._review(lambda review: task(review, path))

    @work(group="review")
    async def _review(self, task: Callable[[Review], Awaitable[list[Path] | None]]) -> None:
        module = await abandonable(_review_module)
        with telling_errors(self):
            proposed = await task(module.Review(self, self._jobs))
            self.action_reload(proposed[0] if proposed else None)

    def _read(self) -> list[Property | InputError]:
        from aurora_tui.generate.store import Store
        from aurora_tui.properties.language.loading import read_folder

        try:
            folder = read_folder(self._workspace.properties)
        except InputError as error:
            return [error]
        return [*folder.errors, *sorted(folder.properties, key=Store(self._workspace).rank_of)]

    @on(Input.Changed)
    def _list(self) -> None:
        wanted, current = self._filter.value.casefold().split(), self._rows.item
        items = [item for item in self._all if all(word in _searched(item) for word in wanted)]
        place = next((at for at, item in enumerate(items) if current and _is_same(item, current)), 0)
        self._rows.show(items, place, empty="None fits. Esc shows them all." if self._all else EMPTY)

    def _count(self, item: Property, verdict: Verdict) -> int:
        counts = self._timeline.stats.verdicts.get(item.name)
        return counts[verdict] if counts else 0

    def _describe(self, item: Property | InputError, width: int) -> Content:
        if isinstance(item, InputError):
            return plain(f"! {str(item).removeprefix(str(self._workspace.properties))[1:]}", "$text-error")
        if item.status != "accepted":
            title, status = ("", "$text-accent") if item.status == "proposed" else ("dim", "dim")
            return spread(plain(item.title, title), plain(item.status, status), width)
        counts = [(self._count(item, verdict), *look) for verdict, look in VERDICTS.items()]
        verdicts = Content.assemble(
            *(
                (f"{count:>3} {symbol}", colour if count else "$foreground 25%")
                for count, symbol, colour in counts
            )
        )
        return spread(
            plain(item.title, "$text-error" if self._count(item, "violated") else ""), verdicts, width
        )

    @on(Rows.Moved)
    def _explain(self) -> None:
        self.set_class(self._rows.item is None, "-empty")
        self._details.explain(self._rows.item)

    @on(Details.Changed)
    def _recall(self) -> None:
        self.refresh_bindings()
        title, frame = ("", None) if self._is_demonstrating else self._details.picture
        self.post_message(self.Recalled(self, title, frame))


def _review_module() -> ModuleType:
    return import_module("aurora_tui.tui.panes.properties.review")


def _is_same(one: Property | InputError, other: Property | InputError) -> bool:
    """Whether two rows are for the same property.

    A broken file is known by its path, so it stays under the cursor as it breaks and is mended. Others go by
    name, since a file in Python may hold several.
    """
    if isinstance(one, InputError) or isinstance(other, InputError):
        return one.path == other.path
    return one.name == other.name


def _is_proposal(item: Property | InputError) -> bool:
    return not isinstance(item, InputError) and item.status == "proposed"


def _searched(item: Property | InputError) -> str:
    return (
        str(item) if isinstance(item, InputError) else f"{item.title} {item.name} {item.status}"
    ).casefold()
