"""The property under the cursor: its plain words, how it stands, its evidence and its file."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from aurora_tui.errors import InputError
from aurora_tui.events import PropertyChecked
from aurora_tui.reading import read_text
from aurora_tui.report.history import Timeline
from aurora_tui.tui.background import abandonable
from aurora_tui.tui.highlighting import highlighted
from aurora_tui.tui.narration import VERDICTS
from aurora_tui.tui.panes.facts import Facts
from aurora_tui.tui.picture.frame import Frame
from aurora_tui.tui.text import plain
from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.properties.language.model import Property

STANDINGS = {
    "untried": ("It holds on its evidence, and has had no fresh run.", "dim"),
    "held": ("It held on its evidence and on a fresh run.", "$text-success"),
    "suspect": ("It may have met a bug.", "$text-warning"),
}


@dataclass(frozen=True)
class EvidenceFrame:
    """One step of a proposal's evidence, in words and as a picture."""

    words: str
    frame: Frame


@dataclass(frozen=True)
class StoredDetails:
    """What is stored about a property: its file, its evidence and how it stands."""

    path: Path | None = None
    toml: str = ""
    frames: tuple[EvidenceFrame, ...] = ()
    standing: str = ""
    remark: str = ""
    refinement: str = ""
    """What its latest refinement changed."""


def _read_stored(path: Path, workspace: Workspace) -> StoredDetails:
    """What is stored about the property in a file.

    Blocks. Evidence that cannot be read becomes a remark, since the property works without it.
    """
    from aurora_tui.generate.store import Store
    from aurora_tui.refine.history import revisions_of

    if path.suffix.lower() != ".toml":
        return StoredDetails(path)
    toml = ""
    try:
        toml = read_text(path)
        refinement = "".join(each.remedy for each in revisions_of(path)[-1:])
        proposal = Store(workspace).proposal_at(path)
    except InputError as error:
        return StoredDetails(path, toml, remark=str(error))
    if proposal is None:
        return StoredDetails(path, toml, refinement=refinement)
    steps = proposal.evidence.steps
    frames = [
        *(
            EvidenceFrame(step.words, Frame(step.before, outline=step.target.box if step.target else None))
            for step in steps
        ),
        *(EvidenceFrame("the result", Frame(step.after)) for step in steps[-1:]),
    ]
    return StoredDetails(path, toml, tuple(frames), proposal.standing, proposal.remark, refinement)


class Details(Vertical):
    """The boxes that explain one property and show its file."""

    class Changed(Message):
        """`picture` has changed."""

    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        super().__init__()
        self._workspace, self._timeline = workspace, timeline
        self._item: Property | InputError | None = None
        self._stored, self._step = StoredDetails(), 0
        self._failed_checks: dict[str, PropertyChecked] = {}
        """The latest check of each property that did not pass, by the property's name."""
        self._facts, self._toml = Facts(classes=""), Static()
        self._words = VerticalScroll(self._facts, id="words", classes="box")
        self._file = VerticalScroll(self._toml, id="file", classes="box")

    @property
    def picture(self) -> tuple[str, Frame | None]:
        """The title and frame of the step of evidence in view, or "" and None if there is no evidence."""
        frames = self._stored.frames
        return (
            (f"Evidence {self._step + 1}/{len(frames)}", frames[self._step].frame) if frames else ("", None)
        )

    def compose(self) -> ComposeResult:
        yield from (self._words, self._file)

    def explain(self, item: Property | InputError | None) -> None:
        """Show a property, or the error of a file that cannot be read."""
        self._item = item
        self._show_words()
        self._read()

    def hear(self, check: PropertyChecked) -> None:
        """Take note of a check's verdict."""
        if check.verdict != "passed":
            self._failed_checks[check.name] = check
        self._show_words()

    def slide(self, by: int) -> None:
        """Go on or back through the steps of the evidence."""
        self._step = max(min(self._step + by, len(self._stored.frames) - 1), 0)
        self._show_words()
        self.post_message(self.Changed())

    @work(exclusive=True)
    async def _read(self) -> None:
        path = self._item.path if self._item else None
        stored = await abandonable(lambda: _read_stored(path, self._workspace)) if path else StoredDetails()
        is_another = (path, len(stored.frames)) != (self._stored.path, len(self._stored.frames))
        self._stored = stored
        self._file.border_title = plain(path.name if path else "")
        self._toml.update(highlighted(stored.toml))
        if is_another:
            self._step = 0
            self._file.scroll_home(animate=False)
            self.post_message(self.Changed())
        self._show_words()

    def _show_words(self) -> None:
        item = self._item
        if isinstance(item, InputError):
            self._words.border_title, self._words.border_subtitle = "This file cannot be read", ""
            self._facts.show({"": plain(str(item))})
        elif item:
            required = "required · " if item.required else ""
            self._words.border_title = plain(item.title)
            self._words.border_subtitle = plain(f"{required}origin: {item.origin}")
            self._facts.show(
                {
                    "When": plain(item.precondition.words or ("" if item.code else "On any screen.")),
                    "Do": plain(item.interaction.words),
                    "Then": plain(item.postcondition.words),
                    "Run": self._standing(item),
                    **(self._provenance(item) if self._stored.path == item.path else {}),
                }
            )

    def _provenance(self, item: Property) -> dict[str, Content]:
        stored = self._stored
        words, colour = STANDINGS.get(stored.standing, ("", "$text-warning"))
        steps = (
            plain(each.words, "bold" if at == self._step else "dim") for at, each in enumerate(stored.frames)
        )
        return {
            "Trust": plain(stored.remark or (words if item.status == "proposed" else ""), colour),
            "Seen": Content.styled(" → ", "dim").join(steps),
            "Refined": plain(stored.refinement),
        }

    def _standing(self, item: Property) -> Content:
        stats = self._timeline.stats
        if failed := self._failed_checks.get(item.name):
            return plain(f"{failed.verdict.title()}: {failed.detail}", VERDICTS[failed.verdict][1])
        if (counts := stats.verdicts.get(item.name)) and counts["passed"]:
            return plain("Passed every time.", "$text-success")
        if stats.properties is None or item.status != "accepted":
            return Content()
        if item.name not in stats.properties.titles:
            is_due = (
                not (stats.ended or item.code) and stats.started and item.app in (None, stats.started.app)
            )
            return plain(
                "The run reads it as it goes on." if is_due else "This run does not check it.", "dim"
            )
        if stats.refused_login:
            return plain("It has not applied yet, and the log-in was refused.", "$text-warning")
        return plain("It has not applied yet.", "dim")
