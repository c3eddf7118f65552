"""Ask what a run is to do, and for how long."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input, Label

from aurora_tui.errors import InputError
from aurora_tui.launch.request import DEFAULT_MINUTES
from aurora_tui.report.bug_list import list_bugs
from aurora_tui.report.outline import RunOutline, outlines_in
from aurora_tui.runs.options import RunOptions, actions_from, minutes_from
from aurora_tui.tui.background import abandonable
from aurora_tui.tui.dialogs.basic import Dialog
from aurora_tui.tui.dialogs.form import Choice, FormRow
from aurora_tui.tui.purposes import Check, Explore, Generate, Purpose, Replay
from aurora_tui.tui.setup import Setup
from aurora_tui.tui.text import minute_of, plain

ABOUT: dict[type[Purpose], str] = {
    Explore: "Explore the app, and look only for crashes.",
    Check: "Explore the app, and check its properties.",
    Generate: "Try the app's features, and propose properties.",
    Replay: "See whether a saved bug is still there.",
}
ROWS: dict[type[Purpose], tuple[str, ...]] = {
    Explore: ("Minutes", "Actions", "Baseline"),
    Check: ("Minutes", "Actions", "Baseline", "Properties"),
    Generate: ("Minutes", "Actions", "Goal"),
    Replay: ("Bug",),
}
STOPS = "The run under way will be stopped."
Offers = list[tuple[str, Path | None]]


class StartDialog(Dialog[tuple[Purpose, RunOptions]]):
    """The form that answers with a run's purpose and options."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", show=False, priority=True),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
    ]

    def __init__(self, setup: Setup, options: RunOptions, package: str, *, stops: bool = False) -> None:
        """`options` are those to begin with. `stops` says that a run is under way."""
        super().__init__()
        self._setup, self._options, self._package, self._stops = setup, options, package, stops
        self._kind = Choice([(kind.__name__, kind) for kind in ABOUT], list(ABOUT).index(Check))
        self._minutes = Input(f"{options.minutes:g}" if options.minutes else "", compact=True)
        self._actions = Input(str(options.actions or ""), "no limit", compact=True)
        self._baseline = Choice[Path | None]([("Looking…", None)])
        self._proposed = Choice([("Accepted", False), ("Proposed too", True)])
        self._goal = Input(placeholder="every feature, or one rule in plain words", compact=True)
        self._bug = Choice[Path | None]([("Looking…", None)])
        self._rows = {
            "Minutes": FormRow("Minutes", self._minutes),
            "Actions": FormRow("Actions", self._actions),
            "Baseline": FormRow("Baseline", self._baseline),
            "Properties": FormRow("Properties", self._proposed),
            "Goal": FormRow("Goal", self._goal),
            "Bug": FormRow("Bug", self._bug),
        }
        self._about, self._remark = Label(id="about", classes="note"), Label(id="remark")
        self._is_read = asyncio.Event()

    def compose(self) -> ComposeResult:
        title = f"Start a run of {self._package}" if self._package else "Start a run"
        with self.frame(title, "↑↓ rows · ←→ choose · enter starts · esc cancels"):
            yield FormRow("Do", self._kind)
            yield self._about
            yield from self._rows.values()
            yield self._remark

    @work
    async def on_mount(self) -> None:
        self._arrange()
        (baselines, usual), bugs = await abandonable(lambda: (self._baselines(), self._bugs()))
        self._baseline.offer(baselines, usual)
        self._bug.offer(bugs or [("No bug of this app is saved", None)])
        self._is_read.set()

    def action_move(self, by: int) -> None:
        # Textual's own order goes by the layout, which lags behind a quick key.
        fields: list[Widget] = [self._kind, *(self._rows[name].field for name in ROWS[self._kind.value])]
        here = fields.index(self.focused) if self.focused in fields else 0
        self.set_focus(fields[(here + by) % len(fields)])

    @work(exclusive=True, group="start")
    async def action_start(self) -> None:
        await self._is_read.wait()
        try:
            self.answer(self._filled_in())
        except InputError as error:
            self._remark.update(plain(str(error), "$text-error"))

    @on(Choice.Changed)
    def _arrange(self) -> None:
        kind, llm = self._kind.value, self._setup.llm
        self._about.update(ABOUT[kind])
        for name, row in self._rows.items():
            row.display = name in ROWS[kind]
        self._minutes.placeholder = (
            f"{DEFAULT_MINUTES} if there is no budget" if kind is Generate else "no limit"
        )
        remarks = STOPS if self._stops else "", llm.disclosure if llm and kind is Generate else ""
        self._remark.update(plain(" ".join(remarks), "$text-warning"))

    def _filled_in(self) -> tuple[Purpose, RunOptions]:
        kind = self._kind.value
        if kind is Replay:
            if (folder := self._bug.value) is None:
                raise InputError("There is no bug to replay. Explore or check first.")
            return Replay(folder), self._options
        minutes, actions = self._minutes.value.strip(), self._actions.value.strip()
        options = replace(
            self._options,
            minutes=minutes_from(minutes) if minutes else None,
            actions=actions_from(actions) if actions else None,
            baseline=(self._baseline.value,) if self._baseline.value else (),
            resume=None,
        )
        if kind is Generate:
            return Generate(self._goal.value.strip(), self._setup.llm), options
        return Check(self._proposed.value) if kind is Check else Explore(), options

    def _baselines(self) -> tuple[Offers, int]:
        """The app's runs, newest first, and the place of the one to begin with. Blocks.

        That is the last with a whole budget or a baseline, since another that was stopped knows few bugs.
        """
        runs = [
            run
            for run in reversed(outlines_in(self._setup.workspace))
            if run.started and run.started.app == self._package and run.ended and not run.is_replay
        ]
        usual = max(
            runs,
            key=lambda run: (run.is_complete or bool(run.baseline), run.checks or bool(run.baseline)),
            default=None,
        )
        offers: Offers = [("None", None), *((_name_of(run), run.folder.path) for run in runs)]
        return offers, runs.index(usual) + 1 if usual else 0

    def _bugs(self) -> Offers:
        bugs, _problems = list_bugs(self._setup.workspace)
        return [(each.bug.title, each.folder) for each in bugs if each.bug.app == self._package]


def _name_of(run: RunOutline) -> str:
    assert run.started
    return f"{minute_of(run.started.started)}, build {run.started.build.name}"
