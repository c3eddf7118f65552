"""Write a new property. Its draft is put aside while the tester drives the phone."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.widgets.text_area import Location

from aurora_tui.generate.store import slug
from aurora_tui.properties.language.loading import free_path, parse_property, toml_literal
from aurora_tui.reading import read_text
from aurora_tui.tui.background import telling_errors
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.panes.properties.editor import UNSAVED_NAME, PropertyEditor
from aurora_tui.workspace.files import locked, write_atomically
from aurora_tui.workspace.paths import Workspace

DRAFT = "_draft.toml"
"""The file of a draft that is put aside. Runs pass over it for its underscore."""
TEMPLATE = """\
title = ""
{app}
[precondition]
holds = [{selector}]

[interaction]
steps = []

[postcondition]
holds = []
"""
IN_TITLE = (0, len('title = "'))


class DraftEditor(PropertyEditor):
    """The dialog that writes a new property. It answers with `path` if the draft is put aside."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+o", "drive", "phone", priority=True)]
    HINT = (
        "holds: '#save', 'no \"Error\"', 'count #row > 0', 'text of #title == $name'\n"
        "steps: 'tap #save', 'let name = random text', 'type $name into #title'"
    )

    def __init__(
        self,
        workspace: Workspace,
        jobs: JobRunner,
        app: str,
        aside: str,
        selector: str,
        cursor: Location | None,
    ) -> None:
        """Begin with the draft that was put `aside`, if any. `selector` goes into it at the cursor."""
        blank = TEMPLATE.format(
            app=f'app = "{app}"\n' if app else "", selector=toml_literal(selector) if selector else ""
        )
        place = cursor if aside and cursor else IN_TITLE
        super().__init__(workspace.properties / DRAFT, blank, aside or blank, jobs, place)
        self.heading, self.discarding = "New property", "The new property is not saved."
        self._workspace, self._selector = workspace, selector if aside else ""

    def on_mount(self) -> None:
        if self._selector:
            self.insert_selector(self._selector)

    def save(self, text: str) -> Path:
        folder = self._workspace.properties
        self._workspace.create()
        with locked(folder):
            path = free_path(folder, slug(parse_property(text, UNSAVED_NAME).title))
            write_atomically(path, text)
        return path

    @work(exclusive=True, group="drive")
    async def action_drive(self) -> None:
        with telling_errors(self):
            await asyncio.to_thread(write_atomically, self.path, self.source.text)
            self.answer(self.path)


def draft_aside(workspace: Workspace) -> str:
    """The text of the draft that was put aside, or "". Blocks."""
    path = workspace.properties / DRAFT
    return read_text(path) if path.exists() else ""


def drop_draft(workspace: Workspace) -> None:
    """Delete the draft that was put aside. Blocks."""
    with suppress(OSError):
        (workspace.properties / DRAFT).unlink()
