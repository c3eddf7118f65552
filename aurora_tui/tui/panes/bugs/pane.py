"""The Bugs tab: what was found, and the steps that show it."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Input

from aurora_tui.check.bug import as_markdown
from aurora_tui.check.folder import Ruling, logcat_of, picture_of, rule
from aurora_tui.check.notes import write_note
from aurora_tui.events import BugReplayed, BugSaved, Entry, RunEnded
from aurora_tui.report.bug_list import ListedBug, list_bugs
from aurora_tui.report.history import Timeline
from aurora_tui.screen.files import load_screen
from aurora_tui.text import counted
from aurora_tui.tui.background import abandonable, copy, tell, telling_errors
from aurora_tui.tui.dialogs.basic import Prompt, PromptField, Reader
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.panes.bugs.wording import StepRow, facts_of, row_of, steps_of, words_of
from aurora_tui.tui.panes.facts import Facts
from aurora_tui.tui.panes.filter import Filter
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.panes.rows import Rows
from aurora_tui.tui.picture.frame import Frame
from aurora_tui.tui.pointing import touched_by
from aurora_tui.tui.text import plain
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.run_log import RunFolder

EMPTY = "No bugs so far. Crashes and violated properties appear here, with the few steps that show them."


class BugsPane(Pane):
    """The Bugs tab."""

    TITLE = "Bugs"
    ABOUT = (
        "The bugs of every run in the workspace, each as it was last found. A bug is new, or back after a "
        "fix, until a later run finds it again or spends its budget. It is fixed once a replay has taken its "
        "steps and it has not shown. The picture shows the screen of each step. Calling a violation a false "
        "alarm brings changes to its property, none of which hides a violation that you have called a real "
        "bug."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "right", "move(1)", "Steps", key_display="←→", tooltip="Go through the steps and their pictures"
        ),
        Binding("left", "move(-1)", show=False),
        Binding("r", "real_bug", "Real bug", tooltip="Mark it as a real bug"),
        Binding(
            "f", "false_alarm", "False alarm", tooltip="Mark it as a false alarm, and refine its property"
        ),
        Binding("n", "note", "Note", tooltip="Keep a note on it, such as its ticket"),
        Binding("p", "replay", "Replay", tooltip="Start a run that replays it"),
        Binding("c", "copy", "Copy", tooltip="Copy the bug as Markdown, for a tracker"),
        Binding("l", "logcat", "Logcat", tooltip="Read the app's log"),
        Binding("slash", "filter", "Filter", tooltip="Find bugs by title, state, ruling, note or build"),
        Binding("escape", "unfilter", show=False),
    ]

    @dataclass
    class ReplayWanted(Message):
        """The tester wants this bug replayed."""

        found: ListedBug

    def __init__(self, workspace: Workspace, timeline: Timeline, jobs: JobRunner) -> None:
        super().__init__()
        self._workspace, self._timeline, self._jobs = workspace, timeline, jobs
        self._all: list[ListedBug] = []
        self._explained: ListedBug | None = None
        self._told_of = ""
        """The last problem with a file that the tester was told of."""
        self._bugs: Rows[ListedBug] = Rows("Bugs", row_of)
        self._filter = Filter("Title, state, ruling, note or build", self._bugs)
        self._lines: Rows[StepRow] = Rows("Steps", lambda line, _width: line.words)
        self._facts = Facts(classes="")
        self._about = VerticalScroll(self._facts, classes="box details")

    def parts(self) -> ComposeResult:
        self.add_class("-empty")
        yield from (self._filter, self._bugs, self._about, self._lines)

    def enter(self) -> None:
        self.put_focus(self._bugs)
        self._reload()

    def hear(self, entry: Entry) -> None:
        if isinstance(entry.event, BugSaved):
            self.badge(len(self._timeline.stats.bugs), "bold $text-error")
        if self.display and isinstance(entry.event, BugSaved | BugReplayed | RunEnded):
            self._reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        found = self._bugs.item
        if action in ("filter", "unfilter"):
            return bool(self._all)
        return found is not None and (action != "false_alarm" or found.bug.kind == "violation")

    @work
    async def action_real_bug(self) -> None:
        if found := self._bugs.item:
            with telling_errors(self):
                await self._rule(found, "real bug")

    @work(exclusive=True, group="false alarm")
    async def action_false_alarm(self) -> None:
        if found := self._bugs.item:
            with telling_errors(self):
                await self._rule(found, "false alarm")
                dialogs = await abandonable(lambda: import_module("aurora_tui.tui.dialogs.refinement"))
                self.app.push_screen(dialogs.RefinementDialog(found.folder, self._workspace, self._jobs))

    @work
    async def action_note(self) -> None:
        if found := self._bugs.item:
            field = PromptField(found.bug.title, found.note)
            prompt = Prompt("Note", field, note="It stays with this bug in every run.")
            if answers := await self.app.push_screen_wait(prompt):
                with telling_errors(self):
                    bug = found.bug
                    await asyncio.to_thread(
                        write_note, self._workspace, bug.app, bug.name, answers[0].strip()
                    )
                    self._reload()

    def action_replay(self) -> None:
        if found := self._bugs.item:
            self.post_message(self.ReplayWanted(found))

    def action_filter(self) -> None:
        self._filter.open()

    def action_unfilter(self) -> None:
        self._filter.close()

    def action_move(self, by: int) -> None:
        self._lines.action_move(by)

    def action_copy(self) -> None:
        if found := self._bugs.item:
            copy(self, as_markdown(found.bug), "the bug as Markdown.")

    @work
    async def action_logcat(self) -> None:
        if found := self._bugs.item:
            with telling_errors(self):
                text = await asyncio.to_thread(logcat_of, found.folder)
                self.app.push_screen(Reader("Logcat", text or "The app logged nothing."))

    async def _rule(self, found: ListedBug, ruling: Ruling) -> None:
        for folder in found.folders:
            await asyncio.to_thread(rule, folder, ruling)
        self._reload()

    @work(exclusive=True, group="bugs")
    async def _reload(self) -> None:
        self._all, problems = await abandonable(lambda: list_bugs(self._workspace))
        self._list()
        if problems and str(problems[0]) != self._told_of:
            self._told_of = str(problems[0])
            tell(self, f"Left out {counted(len(problems), 'file')}. {problems[0]}", "warning")

    @on(Input.Changed)
    def _list(self) -> None:
        current = self._bugs.item
        found = [each for each in self._all if self._filter.admits(words_of(each))]
        same = (at for at, each in enumerate(found) if current and _is_same(each, current))
        states = Counter(each.state for each in self._all)
        self._bugs.border_title = " · ".join(
            ["Bugs", *(f"{count} {state}" for state, count in states.items())]
        )
        self.set_class(not found, "-empty")
        self._bugs.show(found, next(same, 0), empty="None fits. Esc shows them all." if self._all else EMPTY)

    @on(Rows.Moved, "#bugs")
    def _explain(self) -> None:
        found = self._bugs.item
        self.refresh_bindings()
        if found is None or found == self._explained:
            self._recall()
            return
        self._explained, bug = found, found.bug
        seen = f"in {found.runs} runs" if found.runs > 1 else counted(bug.times, "time")
        self._about.border_title = plain(f"{bug.name} · seen {seen}")
        self._about.border_subtitle = plain(f"run {found.folder.relative_to(self._workspace.runs).parts[0]}")
        self._facts.show(facts_of(found))
        lines = steps_of(bug)
        self._lines.show(lines, len(lines) - 1)

    @on(Rows.Moved, "#steps")
    @work(exclusive=True, group="picture")
    async def _recall(self) -> None:
        found, line = self._bugs.item, self._lines.item
        if found and line:
            with telling_errors(self):
                frame = await asyncio.to_thread(_frame_of, found.folder, line)
                self.post_message(self.Recalled(self, line.title if frame else "No picture", frame))


def _is_same(one: ListedBug, other: ListedBug) -> bool:
    return (one.bug.app, one.bug.name) == (other.bug.app, other.bug.name)


def _frame_of(folder: Path, line: StepRow) -> Frame | None:
    own, in_run = picture_of(folder, line.screen), RunFolder(folder.parents[1]).picture_of(line.screen)
    if (path := in_run or own) is None:
        return None
    # The run's copy has the hierarchy, which gives half-blocks their words, but may picture another item.
    screen = load_screen(path)
    if own and own != path:
        screen = replace(screen, picture=load_screen(own).picture)
    return Frame(screen, outline=touched_by(line.action or {}, screen))
