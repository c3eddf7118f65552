"""The Values tab: the form spreadsheet, turned on its side so that its many columns fit."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, OptionList, Static

from aurora_tui.errors import AuroraError
from aurora_tui.events import Entry, FieldUnmatched, RunStarted
from aurora_tui.screen.masking import MASK
from aurora_tui.tui.background import telling_errors
from aurora_tui.tui.dialogs.basic import Prompt, PromptField
from aurora_tui.tui.panes.focus import KeepsLook
from aurora_tui.tui.panes.pane import Pane
from aurora_tui.tui.text import one_line, plain
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.columns import KEY_COLUMNS, column_name, is_secret_column
from aurora_tui.workspace.values.form_values import VARIABLE
from aurora_tui.workspace.values.sheet import ValueSheet

WIDEST_CELL = 32


class _Table(KeepsLook, DataTable[Text]):
    pass


class ValuesPane(Pane):
    """The Values tab."""

    TITLE = "Values"
    ABOUT = (
        "What heuristics type into forms. The sheet lies on its side: each of its columns is a line here. "
        "A row for an app or a persona overrides the default row where its cells are filled. "
        "Edits are saved at once, and reach the run."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "e", "edit", "Edit", tooltip="Edit the cell (or Enter); ${NAME} reads an environment variable"
        ),
        Binding("c", "add_column", "Add column", tooltip="Add a column, for another kind of field"),
        Binding("r", "add_row", "Add row", tooltip="Add a row for an app or a persona"),
        Binding("f", "add_field", "Add field", tooltip="Add a column for the field that found none"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._app_package = ""
        self._workspace = workspace
        self._sheet: ValueSheet | None = None
        self._unmatched: dict[str, str] = {}
        """The labels of fields that found no column, by the name that their column would have."""
        self._table = _Table(classes="box", fixed_columns=1, cell_padding=1)
        self._fields = OptionList(classes="box")
        self._trouble = Static(classes="trouble")
        self._fields.display = self._trouble.display = False

    def parts(self) -> ComposeResult:
        self._fields.border_title = "Fields that found no column"
        self._fields.border_subtitle = "f adds it"
        yield self._trouble
        yield self._table
        yield self._fields

    def enter(self) -> None:
        self.put_focus(self._table)
        self.call_after_refresh(self._reload)

    def hear(self, entry: Entry) -> None:
        match entry.event:
            case RunStarted(app=app):
                self._app_package = app
            case FieldUnmatched(label) if (name := column_name(label)) and name not in self._unmatched:
                self._unmatched[name] = label
                self._list_unmatched()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self._unmatched) if action == "add_field" else True

    @on(DataTable.CellSelected)
    @work
    async def action_edit(self) -> None:
        if self._sheet and self._sheet.rows:
            line, place = self._table.cursor_coordinate
            await self._edit_cell(self._sheet, list(self._sheet.columns)[line], max(place - 1, 0))

    @work
    async def action_add_column(self) -> None:
        prompt = Prompt(
            "Add a column", PromptField("Name"), note="Fields find it by meaning, so name it as apps do."
        )
        if answers := await self.app.push_screen_wait(prompt):
            await self._add_column(answers[0])

    @on(OptionList.OptionSelected)
    @work
    async def action_add_field(self) -> None:
        if self._unmatched:
            await self._add_column(list(self._unmatched)[self._fields.highlighted or 0])

    @work
    async def action_add_row(self) -> None:
        fields = PromptField("App", self._app_package), PromptField("Persona")
        prompt = Prompt("Add a row", *fields, note="Leave either empty to mean all.")
        answers = await self.app.push_screen_wait(prompt)
        if answers and (sheet := await self._change(lambda sheet: sheet.add_row(*answers))):
            self._table.move_cursor(column=len(sheet.rows))

    async def _add_column(self, heading: str) -> None:
        if sheet := await self._change(lambda sheet: sheet.add_column(heading)):
            name = column_name(heading)
            self._unmatched.pop(name, None)
            self._list_unmatched()
            self._table.focus().move_cursor(row=list(sheet.columns).index(name))
            if sheet.rows:
                await self._edit_cell(sheet, name, max(self._table.cursor_column - 1, 0))

    async def _edit_cell(self, sheet: ValueSheet, column: str, place: int) -> None:
        row = sheet.rows[place]
        hidden = is_secret_column(column) and not VARIABLE.fullmatch(row.cells[column].strip())
        field = PromptField(column, row.cells[column], secret=hidden)
        prompt = Prompt(f"Edit row {place + 1}", field, note="${NAME} reads an environment variable.")
        answers = await self.app.push_screen_wait(prompt)
        if answers and answers[0] != field.value:
            await self._change(lambda sheet: sheet.set_cell(row, column, answers[0]))

    async def _change(self, change: Callable[[ValueSheet], ValueSheet]) -> ValueSheet | None:
        with telling_errors(self):
            sheet = await asyncio.shield(asyncio.to_thread(lambda: change(ValueSheet.load(self._workspace))))
            self._show(sheet)
            return sheet
        return None

    @work
    async def _reload(self) -> None:
        try:
            self._show(await asyncio.to_thread(ValueSheet.load, self._workspace))
        except AuroraError as error:
            self._trouble.update(plain(f"{error} Mend the file, then open this tab again."))
            self._trouble.display = True

    def _show(self, sheet: ValueSheet) -> None:
        self._trouble.display = False
        if sheet == self._sheet:
            return
        self._sheet = sheet
        self._unmatched = {
            name: label for name, label in self._unmatched.items() if name not in sheet.columns
        }
        self._list_unmatched()
        table = self._table
        line, place = table.cursor_coordinate
        table.clear(columns=True)
        table.border_title = self._workspace.values.name
        headings = [Text("Column"), *(Text(f"Row {number}") for number in range(1, len(sheet.rows) + 1))]
        lines = [
            [_shortened(column), *(_cell(column, row.cells[column]) for row in sheet.rows)]
            for column in sheet.columns
        ]
        # Left to measure them, the table may draw its cells as narrow as their headings, and keep them so.
        for cells in zip(headings, *lines, strict=True):
            table.add_column(cells[0], width=max(cell.cell_len for cell in cells))
        table.add_rows(lines)
        table.move_cursor(row=line, column=max(place, 1))

    def _list_unmatched(self) -> None:
        self._fields.set_options(map(plain, self._unmatched.values()))
        self._fields.highlighted = 0 if self._unmatched else None
        self._fields.display = bool(self._unmatched)
        self.refresh_bindings()
        self.badge(len(self._unmatched), "$text-warning")


def _cell(column: str, value: str) -> Text:
    if not value.strip():
        return Text("all" if column in KEY_COLUMNS else "–", "dim")
    if is_secret_column(column) and not VARIABLE.fullmatch(value.strip()):
        return Text(MASK)
    return _shortened(value, "bold" if column in KEY_COLUMNS else "")


def _shortened(words: str, style: str = "") -> Text:
    text = Text(one_line(words), style)
    text.truncate(WIDEST_CELL, overflow="ellipsis")
    return text
