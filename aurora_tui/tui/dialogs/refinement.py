"""The changes that would cure a false alarm, as diffs to choose from."""

import asyncio
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from aurora_tui.errors import AuroraError
from aurora_tui.refine.false_alarm import Advice, FalseAlarm, Suggestion
from aurora_tui.refine.history import apply
from aurora_tui.tui.background import abandonable, tell, telling_errors
from aurora_tui.tui.dialogs.basic import Dialog
from aurora_tui.tui.highlighting import highlighted_diff
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.panes.facts import Facts
from aurora_tui.tui.text import plain
from aurora_tui.workspace.paths import Workspace


class RefinementDialog(Dialog[bool]):
    """The dialog that offers changes to a false alarm's property, and answers True once one is applied."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "apply", show=False),
        Binding("right", "choose(1)", show=False, priority=True),
        Binding("left", "choose(-1)", show=False, priority=True),
        Binding("t", "replay", show=False),
    ]

    def __init__(self, folder: Path, workspace: Workspace, jobs: JobRunner) -> None:
        super().__init__()
        self._folder, self._workspace, self._jobs = folder, workspace, jobs
        self._alarm: FalseAlarm | None = None
        self._advice, self._place = Advice([], []), 0
        self._is_busy = True
        self._box = self.frame("False alarm", "")
        self._facts, self._diff = Facts(classes=""), Static()

    @property
    def _offer(self) -> Suggestion | None:
        return self._advice.offers[self._place] if self._advice.offers else None

    def compose(self) -> ComposeResult:
        with self._box, VerticalScroll():
            yield self._facts
            yield self._diff

    @work
    async def on_mount(self) -> None:
        self._say(plain("Comparing it with the checks that passed…", "dim"))
        try:
            alarm = await abandonable(lambda: FalseAlarm(self._folder, self._workspace))
            self._alarm, self._advice = alarm, await abandonable(alarm.advise)
        except AuroraError as error:
            self._say(plain(str(error), "$text-error"))
        else:
            self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "replay":
            return not self._is_busy and self._jobs.has_phone
        return action not in ("apply", "choose") or (not self._is_busy and self._offer is not None)

    def action_choose(self, by: int) -> None:
        self._place = (self._place + by) % len(self._advice.offers)
        self._show()

    @work(exclusive=True, group="apply")
    async def action_apply(self) -> None:
        if self._alarm and (offer := self._offer):
            with telling_errors(self):
                await asyncio.to_thread(apply, offer.revision, self._alarm.path)
                tell(self, f"Refined {self._alarm.path.name}. In Properties, u takes it back.")
                self.answer(True)

    @work
    async def action_replay(self) -> None:
        if self._alarm:
            self._say(plain("Replaying it on the phone, from a fresh start…", "dim"))
            with telling_errors(self):
                self._advice = await self._jobs.run("Replaying", self._alarm.advise_on_phone)
                self._place = 0
            self._show()

    def _say(self, news: Content) -> None:
        self._is_busy = True
        self._facts.show({"": news})
        self._diff.update()
        self._box.border_subtitle = "esc closes"

    def _show(self) -> None:
        assert self._alarm
        self._is_busy, offer, count = False, self._offer, len(self._advice.offers)
        self._facts.show(
            {
                "Property": plain(self._alarm.subject.title, "bold"),
                "Meant": plain(self._alarm.subject.postcondition.words),
                "Seen": plain(self._alarm.bug.actual, "$text-error"),
                "Cause": plain(offer.blame if offer else ""),
                "Change": plain(offer.revision.remedy if offer else "", "bold"),
                "Proof": plain(offer.proof, "$text-success" if offer.is_tried else "$text-warning")
                if offer
                else Content(),
                "Note": plain(" ".join(self._advice.remarks), "$text-warning"),
            }
        )
        self._diff.update(highlighted_diff(offer.revision.diff(self._alarm.path)) if offer else "")
        self._box.border_title = (
            f"False alarm · change {self._place + 1} of {count}" if count else "False alarm"
        )
        keys = {
            "enter applies": offer is not None,
            "←→ other changes": count > 1,
            "t replays on the phone": self._jobs.has_phone,
            "esc closes": True,
        }
        self._box.border_subtitle = " · ".join(key for key, is_offered in keys.items() if is_offered)
