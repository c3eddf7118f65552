"""What the tester does with a property. Its imports are heavy, so the tab loads it at the first key."""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path

import click
from textual.app import SuspendNotSupported
from textual.dom import DOMNode
from textual.widgets.text_area import Location

from aurora_tui.driver import AppDriver
from aurora_tui.errors import InputError
from aurora_tui.generate.evidence import demonstrated
from aurora_tui.generate.reasoning import reasoner_for_request
from aurora_tui.generate.recordings.proposing import TaskReport
from aurora_tui.generate.requests import propose_from_demonstration, propose_from_words
from aurora_tui.navigate.heuristics.recording import ManualAction
from aurora_tui.properties.language.loading import problem_in
from aurora_tui.properties.language.model import Property
from aurora_tui.reading import read_text
from aurora_tui.refine.history import revisions_of, undo
from aurora_tui.runs.context import RunContext
from aurora_tui.text import counted
from aurora_tui.tui.background import tell
from aurora_tui.tui.dialogs.basic import Prompt, PromptField, Reader
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.panes.properties.drafting import DraftEditor, draft_aside, drop_draft
from aurora_tui.tui.panes.properties.editor import PropertyEditor, trial_of
from aurora_tui.workspace.files import save_edit
from aurora_tui.workspace.paths import Workspace

WORDS_NOTE = "It is looked for and carried out on the phone, from the screen that is there now."


@dataclass(frozen=True)
class Review:
    """The Properties tab's commands. Its methods raise `AuroraError`."""

    _node: DOMNode
    _jobs: JobRunner

    async def write(
        self, workspace: Workspace, app: str, selector: str, cursor: Location | None
    ) -> Path | Location | None:
        """Write a new property, or go on with the draft that was put aside at `cursor`.

        Returns the file that was saved, or the cursor if the draft is put aside, or None.
        """
        aside = await asyncio.to_thread(draft_aside, workspace)
        editor = DraftEditor(workspace, self._jobs, app, aside, selector, cursor)
        if (path := await self._node.app.push_screen_wait(editor)) == editor.path:
            return editor.source.cursor_location
        await asyncio.to_thread(drop_draft, workspace)
        return path

    async def edit(self, path: Path) -> None:
        """Open a property's file in the desk's editor."""
        text = await asyncio.to_thread(_toml_of, path)
        await self._node.app.push_screen_wait(PropertyEditor(path, text, text, self._jobs))

    async def edit_outside(self, path: Path) -> None:
        """Open a copy of a property's file in the tester's editor, and save it if it is valid.

        With a copy, the run never reads half an edit. One that cannot be saved opens in the desk's editor.
        """
        if not (os.environ.get("VISUAL") or os.environ.get("EDITOR")):
            raise InputError("Set $EDITOR to your editor's command, or press e to edit here.")
        original = await asyncio.to_thread(_toml_of, path)
        text = self._through_editor(original)
        if text == original:
            return
        if not problem_in(text, path) and await asyncio.to_thread(read_text, path) == original:
            await asyncio.to_thread(save_edit, path, original, text)
        else:
            await self._node.app.push_screen_wait(PropertyEditor(path, original, text, self._jobs))

    async def try_now(self, subject: Property) -> None:
        """Check a property on the screen that the phone shows, and tell the verdict."""
        has_passed, words = await trial_of(subject, self._jobs)
        tell(self._node, words, "information" if has_passed else "warning")

    async def describe(self) -> list[Path]:
        """Ask for a feature in plain words, try it on the phone, and return the files proposed."""
        self._jobs.steering.pause()
        prompt = Prompt(
            "Propose from plain words",
            PromptField("A feature, or a rule"),
            note=f"{WORDS_NOTE} {self._disclosure}".strip(),
        )
        answers = await self._node.app.push_screen_wait(prompt)
        if not (answers and (words := answers[0].strip())):
            return []

        def propose(context: RunContext, driver: AppDriver) -> tuple[list[Path], str]:
            with reasoner_for_request(context, self._jobs.llm) as reasoner:
                return propose_from_words(context, driver, words, reasoner)

        paths, reason = await self._jobs.run("Trying the feature", propose)
        return self._told(paths, f"No new rule. {reason}".strip())

    async def conclude(self, moves: list[ManualAction]) -> list[Path]:
        """Ask what a demonstration showed, and return the files proposed from it.

        The run's thread may still be adding to `moves`.
        """
        prompt = Prompt("What did you show?", PromptField("The feature"), note=self._disclosure)
        answers = await self._node.app.push_screen_wait(prompt)
        if answers is None:
            return []
        goal = answers[0].strip() or "A demonstration"

        def propose(context: RunContext, driver: AppDriver) -> list[TaskReport]:
            evidence = demonstrated(
                driver.app, goal, ((each.screen, each.action) for each in moves), driver.screen
            )
            with reasoner_for_request(context, self._jobs.llm) as reasoner:
                return propose_from_demonstration(context, evidence, reasoner)

        tasks = await self._jobs.run("Looking for a rule", propose)
        paths = [path for task in tasks for path in task.proposals]
        reasons = " ".join(f"No rule for {task.place}: {task.reason}." for task in tasks if task.reason)
        if paths and reasons:
            tell(self._node, reasons, "warning")
        return self._told(paths, reasons or "No rule: nothing was done on the phone.")

    async def undo(self, path: Path) -> None:
        """Take back a property's latest refinement."""
        revision = await asyncio.to_thread(undo, path)
        tell(self._node, f"Took back: {revision.remedy}")

    async def show_history(self, path: Path) -> None:
        """Show a property's refinements, newest first."""
        revisions = await asyncio.to_thread(revisions_of, path)
        lines = [line for each in reversed(revisions) for line in (*each.story(path), "")]
        self._node.app.push_screen(Reader("Refinements", "\n".join(lines) or "It has not been refined."))

    @property
    def _disclosure(self) -> str:
        llm = self._jobs.llm
        return llm.disclosure if llm else ""

    def _through_editor(self, text: str) -> str:
        try:
            # Textual takes the terminal back only if the block ends without an exception.
            with self._node.app.suspend():
                try:
                    edited: bytes | click.ClickException | None = click.edit(
                        text.encode(), extension=".toml", require_save=False
                    )
                except click.ClickException as error:
                    edited = error
        except SuspendNotSupported:
            raise InputError("This terminal cannot be handed to an editor; press e to edit here.") from None
        if isinstance(edited, click.ClickException):
            raise InputError(f"{edited.message}.")
        return edited.decode("utf-8-sig", errors="replace") if edited else text

    def _told(self, paths: list[Path], otherwise: str) -> list[Path]:
        if paths:
            tell(self._node, f"Proposed {counted(len(paths), 'property', 'properties')}.")
        else:
            tell(self._node, otherwise, "warning")
        return paths


def _toml_of(path: Path) -> str:
    if path.suffix.lower() != ".toml":
        raise InputError.at(path, "a property in Python is edited there")
    return read_text(path)
