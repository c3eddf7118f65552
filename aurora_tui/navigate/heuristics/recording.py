"""Turn what the tester did by hand into a heuristic for that app."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

import tomlkit

from aurora_tui.analysis.fields.forms import Field
from aurora_tui.analysis.identity import same_page
from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.analysis.screen import ScreenAnalysis, analyse
from aurora_tui.built_in import shipped_path
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.navigate.heuristics.parser import FORMAT, HeuristicsSource, parse_heuristics
from aurora_tui.navigate.heuristics.verbs import KEYS
from aurora_tui.recognize.motifs import motif_slug
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Action, Key, LongPress, Swipe, Tap, Type, direction_of
from aurora_tui.screen.captions import takes_secret
from aurora_tui.screen.masking import mask_text
from aurora_tui.workspace.files import locked, write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.toml import Node, with_addition
from aurora_tui.workspace.values.columns import KEY_COLUMNS, column_name, is_secret_column
from aurora_tui.workspace.values.form_values import NEXT_CODE, FormValues
from aurora_tui.workspace.values.sheet import ValueSheet

NEW_PAGE_WAIT = "wait 2"
"""The step put before the first on each new page, where the tester waited without noticing."""
LONGEST_STEM = 24
WORD_STARTS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
WRITABLE_TARGET = re.compile(r'#[^\s,"]+|"[^"\n]+"')


@dataclass
class RecordedHeuristic:
    """A heuristic made from what the tester did, with the form values that it needs."""

    app: str
    persona: str
    motif: str
    """The motif that it is saved under, named after the screen where it begins."""
    steps: list[str] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict, repr=False)
    """By column: what was typed and is not yet in the form values."""


@dataclass(frozen=True)
class ManualAction:
    """One thing that the tester did by hand."""

    screen: Screen
    """The screen that was acted on."""
    action: Action

    @property
    def words(self) -> str:
        """The reason to log for the action. It names the control, and never what was typed."""
        aimed = isinstance(self.action, Tap | LongPress | Type) and WidgetLocator.at(
            self.screen, self.action.at, ()
        )
        return f"{aimed.name}, by hand" if aimed else "by hand"


def record_heuristic(
    moves: Sequence[ManualAction], workspace: Workspace, app: str, persona: str
) -> RecordedHeuristic:
    """Turn the tester's actions into the steps of a new motif, without saving it."""
    heuristics = HeuristicsSource(workspace.heuristics, app).current
    values = FormValues.load(workspace, app, persona)
    values.secrets.add(*values.sources.evident())
    for move in moves:
        values.secrets.learn_from(move.screen)
        if isinstance(move.action, Type) and move.action.secret:
            values.secrets.add(move.action.text)
    finder = WidgetFinder(heuristics, values.columns, lambda: None)
    recorded = RecordedHeuristic(
        app, persona, next(name for name in _names(moves[0].screen) if name not in heuristics.motifs)
    )
    for before, move in zip([moves[0], *moves], moves, strict=False):
        if step := _step(move, finder, values, recorded):
            recorded.steps += [step] if same_page(before.screen, move.screen) else [NEW_PAGE_WAIT, step]
    return recorded


def save_heuristic(recorded: RecordedHeuristic, workspace: Workspace) -> RecordedHeuristic:
    """Save the steps as the motif's first attempt in this app, and the typed values in the sheet.

    The rest of each file stays as it is. Returns the heuristic under the name that it was saved with.
    """
    recorded = replace(recorded, motif=motif_slug(recorded.motif))
    workspace.create()
    path = workspace.heuristics
    with locked(path):
        HeuristicsSource(path, recorded.app)  # A broken file is refused with its own line numbers.
        text = with_addition(path, FORMAT, partial(_add_attempt, recorded))
        parse_heuristics([Node.read(shipped_path("heuristics.toml")), Node.parse(text, path)], recorded.app)
        _save_cells(recorded, workspace)
        write_atomically(path, text)
    return recorded


def _names(screen: Screen) -> Iterator[str]:
    """Endless names for a new motif, after the activity of a screen."""
    page = screen.activity.rpartition(".")[2].removesuffix("Activity")
    stem = "-".join(re.findall(r"[a-z0-9]+", WORD_STARTS.sub(" ", page).lower()))[:LONGEST_STEM].strip("-")
    name = f"{stem or 'screen'}-by-hand"
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def _step(
    move: ManualAction, finder: WidgetFinder, values: FormValues, recorded: RecordedHeuristic
) -> str | None:
    """The step that repeats an action, or None for what heuristics cannot do, such as turning the phone."""
    analysis = analyse(move.screen)
    match move.action:
        case Tap(at):
            return f"tap {_target(analysis, at, finder, values)}"
        case LongPress(at):
            return f"hold {_target(analysis, at, finder, values)}"
        case Swipe() as swipe:
            return f"swipe {direction_of(swipe)}"
        case Key(name) if name in KEYS:
            return f"press {name}"
        case Type(at, text) as typed if text:
            asked = next((each for each in finder.fields(analysis) if each.box.contains(at)), None)
            column = _column(asked, typed, values, recorded)
            if column not in values.columns or values.value(column) not in (text, NEXT_CODE):
                recorded.cells[column] = text
            return f"type {column}"
    return None


def _target(analysis: ScreenAnalysis, at: Point, finder: WidgetFinder, values: FormValues) -> str:
    """A name that leads the interpreter back to the same control, or else the place."""
    under = sorted((c for c in analysis.in_front if c.box.contains(at)), key=lambda control: control.box.area)
    for control in under[:1]:
        for name in (f"#{control.widget.name}", *(f'"{text}"' for text in control.texts)):
            if WRITABLE_TARGET.fullmatch(name) and mask_text(name, values.secrets) == name:
                found = [candidate.control for candidate in finder.candidates(analysis, [name])]
                if found == [control]:
                    return name
    width, height = analysis.screen.size
    return f"@{at.x * 100 // width}/{at.y * 100 // height}"


def _column(asked: Field | None, typed: Type, values: FormValues, recorded: RecordedHeuristic) -> str:
    """The column that the field asks for, or a new one named so that the field will find it."""
    stem = (asked and (asked.column or column_name(asked.label))) or "text"
    if stem in KEY_COLUMNS:
        stem = f"{stem}_value"
    if typed.secret and not (is_secret_column(stem) or typed.column == stem):
        stem = typed.column if typed.column and values.is_secret(typed.column) else f"{stem}_secret"
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if recorded.cells.get(name, typed.text) == typed.text)


def _add_attempt(recorded: RecordedHeuristic, document: tomlkit.TOMLDocument) -> None:
    table = document
    for key in ("apps", recorded.app, "motifs"):
        table = table.setdefault(key, tomlkit.table(is_super_table=True))
    motif = table.setdefault(recorded.motif, {"about": "Do what the tester did."})
    steps = tomlkit.array().multiline(True)
    steps.extend(
        tomlkit.string(step, literal=step.isprintable() and "'" not in step) for step in recorded.steps
    )
    attempt = tomlkit.inline_table()
    attempt["do"] = steps
    motif["blocker"] = True
    if isinstance(earlier := motif.get("attempts"), list):
        earlier.insert(0, attempt if isinstance(earlier, tomlkit.items.Array) else {"do": recorded.steps})
    else:
        motif["attempts"] = tomlkit.array()
        motif["attempts"].extend([attempt, earlier] if earlier else [attempt])


def _save_cells(recorded: RecordedHeuristic, workspace: Workspace) -> None:
    key = recorded.app.casefold(), recorded.persona.casefold()
    for column, text in recorded.cells.items():
        sheet = ValueSheet.load(workspace).add_column(column)
        if all((row.app, row.persona) != key for row in sheet.rows):
            sheet = sheet.add_row(recorded.app, recorded.persona)
        sheet.set_cell(next(row for row in sheet.rows if (row.app, row.persona) == key), column, text)


def typing_by_hand(screen: Screen, at: Point, text: str, values: FormValues) -> Type:
    """The action for text that the tester typed, marked secret if the field or the form values say it is."""
    column = next((column for column in values.columns if values.value(column) == text), None)
    secret = takes_secret(screen, at) or mask_text(text, values.secrets) != text
    return Type(at, text, column, secret)
