"""Edit a property's file, with the selectors of the phone's screen, and try it before it is saved."""

import re
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.text_area import Location

from aurora_tui.errors import AuroraError
from aurora_tui.generate.requests import try_now
from aurora_tui.properties.language.loading import parse_property, problem_in, toml_literal
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen
from aurora_tui.screen.roles import namer_of
from aurora_tui.screen.selector import selector_for
from aurora_tui.tui.background import abandonable
from aurora_tui.tui.dialogs.choose import Chooser, ChooserItem
from aurora_tui.tui.dialogs.editor import Editor
from aurora_tui.tui.jobs import JobRunner
from aurora_tui.tui.panes.live.widget_list import shown_label
from aurora_tui.tui.pointing import notable_widgets
from aurora_tui.tui.text import plain
from aurora_tui.workspace.files import save_edit

LIST_KEY = re.compile(r"\b(holds|steps|route)\s*=")
UNSAVED_NAME = "draft"
"""The name under which an edit is tried, so that its verdict is not put down to the saved property."""


async def trial_of(subject: Property, jobs: JobRunner) -> tuple[bool, str]:
    """Check a property on the phone. Returns whether it passed, and the verdict in words."""
    result = await jobs.run("Trying the property", lambda context, driver: try_now(context, driver, subject))
    if result is None:
        return (
            False,
            f"It does not apply here. Drive the phone to where it does: {subject.precondition.words}",
        )
    if result.verdict == "passed":
        return True, f"Passed: {subject.title}"
    return False, f"{result.verdict.title()}: {result.detail}."


class PropertyEditor(Editor):
    """The dialog that edits a property's file."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+l", "selector", "selectors", priority=True),
        Binding("ctrl+t", "try", "tries", priority=True),
    ]

    def __init__(
        self, path: Path, original: str, text: str, jobs: JobRunner, cursor: Location = (0, 0)
    ) -> None:
        super().__init__(path, original, text, cursor)
        self.jobs = jobs

    def problem_in(self, text: str) -> str:
        return problem_in(text, self.path)

    def save(self, text: str) -> Path:
        save_edit(self.path, self.original, text)
        return self.path

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("selector", "try", "drive"):
            return self.jobs.has_phone and not self.jobs.steering.job_title
        return True

    def insert_selector(self, selector: str) -> None:
        """Put a selector at the cursor: as it is within quotes, and elsewhere as a condition or a tap."""
        before = self.source.get_text_range((0, 0), self.source.cursor_location)
        is_quoted = before.rpartition("\n")[2].count("'") % 2
        is_step = LIST_KEY.findall(before)[-1:] in (["steps"], ["route"])
        line = f"tap {selector}" if is_step else selector
        self.source.insert(selector if is_quoted else f"{toml_literal(line)}, ")

    @work(exclusive=True, group="selector")
    async def action_selector(self) -> None:
        steering = self.jobs.steering
        steering.pause()
        screen = steering.screen
        items = await abandonable(lambda: _selectors_on(screen)) if screen else []
        chooser = Chooser("Selectors of the phone's screen", items, hint="Type to filter", new="as typed")
        if selector := await self.app.push_screen_wait(chooser):
            self.insert_selector(selector)

    @work(group="try")
    async def action_try(self) -> None:
        text = self.source.text
        if not await self.is_valid(text):
            return
        self.say(Content.styled("Trying it on the phone…", "dim"))
        try:
            has_passed, words = await trial_of(parse_property(text, UNSAVED_NAME), self.jobs)
        except AuroraError as error:
            has_passed, words = False, str(error)
        if self.source.text != text:
            has_passed, words = False, f"You have edited it since, so press ^t again. {words}"
        self.say(plain(words, "$text-success" if has_passed else "$text-warning"))


def _selectors_on(screen: Screen) -> list[ChooserItem]:
    widgets = (widget for widget in notable_widgets(screen) if widget in screen.top)
    return [
        ChooserItem(str(selector_for(widget, screen)), shown_label(namer_of(widget, screen)) or widget.kind)
        for widget in widgets
    ]
