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
from textual.message import Message
from textual.widgets import Input

from aurora_tui.errors import InputError
from aurora_tui.events import Entry, PropertiesLoaded, PropertyChecked
from aurora_tui.report.history import Timeline
from aurora_tui.text import counted
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.dialogs.consent import offer_to_trust
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.panes.filter import Filter
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.properties.decisions import Decisions
from aurora_tui.tui.panes.properties.details import Details
from aurora_tui.tui.panes.properties.listing import PropertyList
from aurora_tui.tui.panes.properties.order import Footing, Footings
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.properties.language.model import Property, PropertyStatus
    from aurora_tui.tui.panes.properties.review import Review

DRIVING = "Drive the phone, and point at a widget. Then p goes back to the draft, with its selector."
DEMONSTRATING = "Show the feature on the phone: click here, or use the keys of Live. Then press d here again."
NEED_THE_PHONE = ("try", "describe", "demonstrate")


class PropertiesPane(Pane):
    """The Properties tab."""

    TITLE = "Properties"
    ABOUT = (
        "The workspace's properties folder. The run checks the accepted ones wherever they apply, "
        "and counts how often each passed ✓, was violated ✗ or was inconclusive ?. Edits reach the run. "
        "Proposals come first, by page and strongest first. Each shows the pictures of its evidence, and "
        "waits for you to accept or reject it. Mark several to decide them at once."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "decide('accepted')", "Accept", tooltip="Have runs check it, or all that are marked"),
        Binding("r", "decide('rejected')", "Reject", tooltip="Keep it from being checked or proposed again"),
        Binding("m", "mark", "Mark", tooltip="Mark it or unmark it, and go on; esc unmarks all"),
        Binding("M", "mark_group", "Mark page", show=False, tooltip="Mark all under its heading"),
        Binding("ctrl+a", "mark_all", "Mark all", show=False, tooltip="Mark all that are listed"),
        Binding("z", "undecide", "Undo", tooltip="Take back the latest accepting or rejecting"),
        Binding("e", "edit", "Edit", tooltip="Edit its file here"),
        Binding("E", "edit_outside", "Edit in $EDITOR", show=False, tooltip="Edit its file in your editor"),
        Binding("t", "try", "Try", tooltip="Pause the run, and check it on the phone now"),
        Binding("right", "slide(1)", "Evidence", key_display="←→", tooltip="Go through its evidence"),
        Binding("left", "slide(-1)", show=False),
        Binding("w", "write", "Write", tooltip="Write a new property, with the phone's selectors"),
        Binding("n", "describe", "New", tooltip="Get a proposal from a feature or a rule in plain words"),
        Binding("d", "demonstrate", "Demonstrate", tooltip="Get a proposal from what you do on the phone"),
        Binding(
            "v", "flip", "File or words", show=False, tooltip="In a low window, see its file or its words"
        ),
        Binding("h", "history", "Refinements", show=False, tooltip="Read how it has been refined"),
        Binding("u", "undo", "Undo refinement", show=False, tooltip="Take back its latest refinement"),
        Binding("slash", "filter", "Filter", tooltip="Find properties by title, status or page"),
        Binding("escape", "unfilter", show=False),
        Binding("x", "next_violated", "Next violated", tooltip="Go to the next property that was violated"),
        Binding("ctrl+r", "reread", "Reload", show=False, tooltip="Read the folder again; review new code"),
    ]

    class PhoneWanted(Message):
        """The tester has put a draft aside, to drive the phone."""

    def __init__(self, workspace: Workspace, timeline: Timeline, jobs: JobRunner) -> None:
        super().__init__()
        self._workspace, self._timeline, self._jobs = workspace, timeline, jobs
        self._rows = PropertyList(workspace, timeline)
        self._filter = Filter("Title, name, status, page, or held, suspect or untried", self._rows)
        self._details = Details(workspace, timeline)
        self._footings, self._decisions = Footings(workspace), Decisions()
        self._regroup = False
        """Whether the proposals that were decided at an earlier visit are yet to leave their pages."""
        self._draft_cursor: tuple[int, int] | None = None
        self._is_demonstrating = False

    def parts(self) -> ComposeResult:
        self.add_class("-empty")
        yield from (self._filter, self._rows, self._details)

    def enter(self) -> None:
        self.put_focus(self._rows)
        self._recall()
        self._regroup = True
        self.call_after_refresh(self.action_reload)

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
        if action in ("try", "decide", "mark", "mark_group") and self._rows.subject is None:
            return False
        if action == "undecide":
            return self._decisions.can_undo
        if action == "next_violated":
            return any(counts["violated"] for counts in self._timeline.stats.verdicts.values())
        if action == "slide":
            return self._details.picture[1] is not None
        return action not in ("edit", "edit_outside", "history", "undo") or bool(item and item.path)

    def action_decide(self, status: PropertyStatus) -> None:
        """Set the status of the marked properties, or else of the one under the cursor.

        The cursor goes on to the next proposal, so that each takes one key.
        """
        subject = self._rows.subject
        chosen = self._rows.marked or ([subject] if subject else [])
        self._write_statuses({each.path: status for each in chosen if each.path}, status)
        self._rows.unmark_all()
        if names := {each.name for each in chosen if each.status == "proposed"}:
            self._rows.move_to_next(lambda each: each.status == "proposed" and each.name not in names)

    @work(group="review")
    async def _write_statuses(self, statuses: dict[Path, PropertyStatus], status: PropertyStatus) -> None:
        replaced, errors = await self._decisions.decide(statuses)
        if len(statuses) > 1:
            tell(self, f"{status.title()} {counted(len(replaced), 'property', 'properties')}; z undoes.")
        for error in errors[:1]:
            tell(self, str(error), "error")
        self.action_reload()

    @work(group="review")
    async def action_undecide(self) -> None:
        replaced, errors = await self._decisions.undo()
        for error in errors[:1]:
            tell(self, str(error), "error")
        if replaced:
            tell(self, f"Took back the decision on {counted(len(replaced), 'property', 'properties')}.")
            self._rows.move_to(
                next((at for at, each in enumerate(self._rows.items) if each.path in replaced), 0)
            )
        self.action_reload()

    def action_mark(self) -> None:
        self._rows.mark(self._rows.items[self._rows.place :][:1])
        self._rows.action_move(1)

    def action_mark_group(self) -> None:
        self._rows.mark(self._rows.group_at_cursor())

    def action_mark_all(self) -> None:
        self._rows.mark(self._rows.items)

    def action_write(self, selector: str = "") -> None:
        """Write a new property, or go on with the draft. `selector` goes into it."""
        started = self._timeline.stats.started

        async def write(review: Review) -> list[Path]:
            app = started.app if started else ""
            outcome = await review.write(self._workspace, app, selector, self._draft_cursor)
            if isinstance(outcome, tuple):
                self._draft_cursor = outcome
                self.post_message(self.PhoneWanted())
                tell(self, DRIVING)
            return [outcome] if isinstance(outcome, Path) else []

        self._review(write)

    def action_edit(self) -> None:
        self._review_file(lambda review, path: review.edit(path))

    def action_edit_outside(self) -> None:
        self._review_file(lambda review, path: review.edit_outside(path))

    def action_history(self) -> None:
        self._review_file(lambda review, path: review.show_history(path))

    def action_undo(self) -> None:
        self._review_file(lambda review, path: review.undo(path))

    def action_try(self) -> None:
        if item := self._rows.subject:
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
        found, footings = await abandonable(self._read)
        if self._rows.take(found, footings, regroup=self._regroup):
            self._list()
        self._regroup = False
        if fresh:
            self._filter.close()
            self._list()
            self._rows.move_to(
                next((at for at, item in enumerate(self._rows.items) if item.path == fresh), 0)
            )
        self.refresh_bindings()
        self._explain()
        # Loaded before it is needed, or keys meant for a dialog could reach this tab first.
        await abandonable(_review_module)

    def action_reread(self) -> None:
        self._review(lambda _review: offer_to_trust(self, self._workspace))

    def action_filter(self) -> None:
        self._filter.open()

    def action_unfilter(self) -> None:
        """Take away the marks or, if there are none, the filter."""
        if self._rows.marked and not self._filter.has_focus:
            self._rows.unmark_all()
        else:
            self._filter.close()

    def action_next_violated(self) -> None:
        self._rows.move_to_next(lambda each: bool(self._rows.count(each, "violated")))

    def _review_file(self, task: Callable[[Review, Path], Awaitable[None]]) -> None:
        if (item := self._rows.item) and (path := item.path):
            self._review(lambda review: task(review, path))

    @work(group="review")
    async def _review(self, task: Callable[[Review], Awaitable[list[Path] | None]]) -> None:
        module = await abandonable(_review_module)
        with telling_errors(self):
            proposed = await task(module.Review(self, self._jobs))
            self.action_reload(proposed[0] if proposed else None)

    def _read(self) -> tuple[list[Property | InputError], dict[str, Footing]]:
        from aurora_tui.properties.language.loading import read_folder

        try:
            folder = read_folder(self._workspace.properties)
        except InputError as error:
            return [error], {}
        return [*folder.errors, *folder.properties], self._footings.of(folder.properties)

    @on(Input.Changed)
    def _list(self) -> None:
        self._rows.list_those(self._filter.admits)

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
