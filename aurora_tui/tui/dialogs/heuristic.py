"""Edit a motif's heuristic in the workspace's file."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.dom import DOMNode

from aurora_tui.built_in import shipped_path
from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import FORMAT, parse_heuristics
from aurora_tui.navigate.heuristics.verbs import VERBS
from aurora_tui.properties.language.loading import toml_literal
from aurora_tui.reading import read_text
from aurora_tui.tui.background import abandonable, telling_errors
from aurora_tui.tui.dialogs.choose import Chooser, ChooserItem
from aurora_tui.tui.dialogs.editor import Editor
from aurora_tui.workspace.files import save_edit
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.toml import Node, locate

BLANK = '[motifs.{}]\nblocker = true\nattempts = [\n  {{ do = ["press back"] }},\n]\n'
BEFORE_ATTEMPTS = re.compile(r"(?:.*\n(?!\[))*?attempts *= *\[")
"""From the start of a line to the opening of the same table's attempts."""

Taps = Callable[[], list[ChooserItem]]
"""A function that gives a step for each control on the phone. It blocks."""


class HeuristicEditor(Editor):
    """The dialog that edits the workspace's heuristics."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+l", "tap", "adds a tap", priority=True)]
    HINT = (
        f"Steps: {', '.join(VERBS)}. Name a control as in 'tap \"Save\"' or 'tap #save'. "
        "Your attempts replace the built-in ones."
    )

    def __init__(
        self, workspace: Workspace, taps: Taps | None, shipped: Node, saved: str, text: str, row: int
    ) -> None:
        """`saved` is what the file holds, and `text` the same with the motif's table at that `row`."""
        super().__init__(workspace.heuristics, text, text, (row, 0))
        self._workspace, self._shipped, self._saved, self._taps = workspace, shipped, saved, taps

    def problem_in(self, text: str) -> str:
        try:
            parse_heuristics([self._shipped, Node.parse(text, Path(self.path.name))], "")
        except InputError as error:
            return str(error).removeprefix(self.path.name).lstrip(",: ")
        return ""

    def save(self, text: str) -> Path:
        self._workspace.create()
        save_edit(self.path, self._saved, text)
        return self.path

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "tap" or self._taps is not None

    @work(exclusive=True, group="tap")
    async def action_tap(self) -> None:
        assert self._taps
        with telling_errors(self):
            taps = await abandonable(self._taps)
            chooser = Chooser("Controls on the phone's screen", taps, hint="Type to filter", new="as typed")
            if step := await self.app.push_screen_wait(chooser):
                self._insert(toml_literal(step))

    def _insert(self, step: str) -> None:
        """Put a step at the cursor or, if that has not reached the attempts, make it the first of them."""
        row = self.source.cursor_location[0]
        if ahead := BEFORE_ATTEMPTS.match("\n".join(self.source.document.lines[row:])):
            lines = ahead[0].split("\n")
            opening = row + len(lines) - 1, len(lines[-1])
            if self.source.cursor_location <= opening:
                self.source.move_cursor(opening)
                self.source.insert(f"\n  {step},")
                return
        self.source.insert(f"{step}, ")


async def edit_heuristic(
    node: DOMNode, workspace: Workspace, motif: str, app: str, taps: Taps | None
) -> bool:
    """Open the editor at the heuristic that a motif has in an app, and return whether it was saved."""

    def read() -> tuple[Node, str, str, int]:
        shipped, path = Node.read(shipped_path("heuristics.toml")), workspace.heuristics
        saved = read_text(path) if path.exists() else ""
        return shipped, saved, *_with_table(saved, motif, app, shipped)

    editor = HeuristicEditor(workspace, taps, *await asyncio.to_thread(read))
    return bool(await node.app.push_screen_wait(editor))


def _with_table(text: str, motif: str, app: str, shipped: Node) -> tuple[str, int]:
    """A file's text and the row of a motif's table. If it has none, a copy of the built-in one is added."""
    try:
        places = locate(Node.parse(text, Path()).source)
    except InputError:
        return text, 0
    if line := places.get(("apps", app, "motifs", motif)) or places.get(("motifs", motif)):
        return text, line - 1
    built_in = re.search(rf"^\[motifs\.{re.escape(motif)}\]\n(?:.+\n)+", shipped.source, re.MULTILINE)
    head = (text.replace("\r\n", "\n").rstrip() or f"format = {FORMAT}") + "\n\n"
    key = motif if re.fullmatch(r"[\w-]+", motif, re.ASCII) else f'"{motif}"'
    whole = head + (built_in[0] if built_in else BLANK.format(key))
    return whole.replace("\n", "\r\n") if "\r\n" in text else whole, head.count("\n")
