"""What the tester does with a property. Its imports are heavy, so the tab loads it at the first key."""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path

import click
from textual.app import SuspendNotSupported
from textual.dom import DOMNode

from aurora_tui.device.hands import Hands
from aurora_tui.errors import InputError
from aurora_tui.generate.evidence import demonstrated
from aurora_tui.generate.refinement.revisions import revisions_of, undo
from aurora_tui.properties.language.loading import set_status
from aurora_tui.properties.language.model import Property, Status
from aurora_tui.runs.bench import Bench
from aurora_tui.runs.by_hand import Move
from aurora_tui.runs.generating import propose_from_demonstration, propose_from_words
from aurora_tui.runs.reasoning import reasoner_for_request
from aurora_tui.runs.reviewing import try_now
from aurora_tui.screen.reading import read_text
from aurora_tui.text import counted
from aurora_tui.tui.background import tell
from aurora_tui.tui.dialogs.prompt import Field, Prompt
from aurora_tui.tui.dialogs.reader import Reader
from aurora_tui.tui.errands import Errands
from aurora_tui.tui.panes.properties.editor import Editor, problem_in, save_edit

WORDS_NOTE = "It is carried out on the phone, from the screen that is there now."


@dataclass(frozen=True)
class Review:
    """Its methods raise `AuroraError`."""

    _node: DOMNode
    _errands: Errands

    async def decide(self, path: Path, status: Status) -> None:
        await asyncio.to_thread(set_status, path, status)

    async def edit(self, path: Path) -> None:
        text = await asyncio.to_thread(_toml_of, path)
        await self._node.app.push_screen_wait(Editor(path, text, text))

    async def edit_outside(self, path: Path) -> None:
        """On a copy, so that the run never reads half an edit. One that is not valid goes on in the desk."""
        if not (os.environ.get("VISUAL") or os.environ.get("EDITOR")):
            raise InputError("Set $EDITOR to your editor's command, or press e to edit here.")
        original = await asyncio.to_thread(_toml_of, path)
        text = self._through_editor(original)
        if text == original:
            return
        if not problem_in(text, path) and await asyncio.to_thread(read_text, path) == original:
            await asyncio.to_thread(save_edit, path, original, text)
        else:
            await self._node.app.push_screen_wait(Editor(path, original, text))

    async def try_now(self, subject: Property) -> None:
        result = await self._errands.run(
            "Trying the property", lambda bench, hands: try_now(bench, hands, subject)
        )
        if result is None:
            advice = f"It does not apply here. Drive the phone to where it does: {subject.precondition.words}"
            tell(self._node, advice, "warning")
        elif result.verdict == "passed":
            tell(self._node, f"Passed: {subject.title}")
        else:
            tell(self._node, f"{result.verdict.title()}: {result.detail}.", "warning")

    async def describe(self) -> list[Path]:
        self._errands.steering.pause()
        prompt = Prompt(
            "Propose from plain words",
            Field("A feature, or a rule"),
            note=f"{WORDS_NOTE} {self._disclosure}".strip(),
        )
        answers = await self._node.app.push_screen_wait(prompt)
        if not (answers and (words := answers[0].strip())):
            return []

        def propose(bench: Bench, hands: Hands) -> list[Path]:
            with reasoner_for_request(bench) as reasoner:
                return propose_from_words(bench, hands, words, reasoner)

        paths = await self._errands.run("Trying the feature", propose)
        return self._told(
            paths, "Nothing new came of that. Name a control on this screen, or press d to show it."
        )

    async def conclude(self, moves: list[Move]) -> list[Path]:
        """Of a demonstration. The run's thread may still be adding to `moves`."""
        prompt = Prompt("What did you show?", Field("The feature"), note=self._disclosure)
        answers = await self._node.app.push_screen_wait(prompt)
        if answers is None:
            return []
        goal = answers[0].strip() or "A demonstration"

        def propose(bench: Bench, hands: Hands) -> list[Path]:
            evidence = demonstrated(
                hands.app, goal, ((each.screen, each.action) for each in moves), hands.screen
            )
            with reasoner_for_request(bench) as reasoner:
                return propose_from_demonstration(bench, evidence, reasoner) if evidence.steps else []

        paths = await self._errands.run("Looking for a rule", propose)
        return self._told(
            paths, "Those steps show no new rule. End on a screen where their effect can be seen."
        )

    async def undo(self, path: Path) -> None:
        revision = await asyncio.to_thread(undo, path)
        tell(self._node, f"Took back: {revision.remedy}")

    async def show_history(self, path: Path) -> None:
        revisions = await asyncio.to_thread(revisions_of, path)
        lines = [line for each in reversed(revisions) for line in (*each.story(path), "")]
        self._node.app.push_screen(Reader("Refinements", "\n".join(lines) or "It has not been refined."))

    @property
    def _disclosure(self) -> str:
        bench = self._errands.bench
        llm = bench.driver.options.llm if bench else None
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
