"""Edit a motif's heuristic in the workspace's file."""

import asyncio
import re
from pathlib import Path

from textual.dom import DOMNode

from aurora_tui.built_in import shipped_path
from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import FORMAT, parse_heuristics
from aurora_tui.navigate.heuristics.verbs import VERBS
from aurora_tui.reading import read_text
from aurora_tui.tui.dialogs.editor import Editor
from aurora_tui.workspace.files import save_edit
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.toml import Node, locate

BLANK = '[motifs.{}]\nblocker = true\nattempts = [\n  {{ do = ["press back"] }},\n]\n'


class HeuristicEditor(Editor):
    """The dialog that edits the workspace's heuristics."""

    HINT = f"Steps: {', '.join(VERBS)}. Your attempts replace the built-in ones."

    def __init__(self, workspace: Workspace, shipped: Node, saved: str, text: str, row: int) -> None:
        """`saved` is what the file holds, and `text` the same with the motif's table at that `row`."""
        super().__init__(workspace.heuristics, text, text, (row, 0))
        self._workspace, self._shipped, self._saved = workspace, shipped, saved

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


async def edit_heuristic(node: DOMNode, workspace: Workspace, motif: str, app: str) -> bool:
    """Open the editor at the heuristic that a motif has in an app, and return whether it was saved."""

    def read() -> tuple[Node, str, str, int]:
        shipped, path = Node.read(shipped_path("heuristics.toml")), workspace.heuristics
        saved = read_text(path) if path.exists() else ""
        return shipped, saved, *_with_table(saved, motif, app, shipped)

    return bool(await node.app.push_screen_wait(HeuristicEditor(workspace, *await asyncio.to_thread(read))))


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
