"""Maestro's hierarchies: a JSON tree, its compact CSV, and the tree in a failed flow's commands."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from aurora_tui.errors import InputError
from aurora_tui.screen.readers.hierarchy import Hierarchy, check_limits
from aurora_tui.screen.readers.json_fields import JsonObject, list_of, object_of, text_of
from aurora_tui.screen.readers.uiautomator import widget_of
from aurora_tui.screen.widget import Widget
from aurora_tui.screen.windows import SYSTEM_UI, Window, split_windows

CSV_HEADER = re.compile(r"^element_num,depth,attributes,parent_num\r?$", re.MULTILINE)
NEXT_ATTRIBUTE = re.compile(
    r"; (?=(?:text|accessibilityText|hintText|ignoreBoundsFiltering|resource-id|class|bounds|error"
    r"|important-for-accessibility|clickable|enabled|focused|checked|selected|scrollable)=)"
)
"""What parts two attributes in the CSV. A text may hold `; ` too, and it is not escaped."""
CHECKABLE_CLASSES = ("CheckBox", "RadioButton", "Switch", "ToggleButton", "CheckedTextView", "CompoundButton")
TOAST = "android.widget.Toast"
BULLETS = re.compile("•+")

Node = tuple[int, dict[str, str], int | None]
"""A node's depth, its attributes, and its line if that is known."""


def read_maestro(tree: JsonObject, source: str) -> Hierarchy:
    """The widgets in the JSON that `maestro hierarchy` prints. `source` names it in errors."""
    return _hierarchy(_json_nodes(tree), source)


def read_maestro_commands(commands: Sequence[object], source: str) -> Hierarchy:
    """The widgets at a flow's first failure, which is the one that Maestro takes a picture of."""
    notes = (object_of(object_of(command).get("metadata")) for command in commands)
    failed = [note for note in notes if _failure_tree(note)]
    if not failed:
        raise InputError.at(source, 'the list has no failed Maestro command with a "hierarchyRoot"')
    return read_maestro(_failure_tree(min(failed, key=_end)), source)


def read_maestro_csv(text: str, source: str) -> Hierarchy:
    """The widgets in the CSV that `maestro hierarchy --compact` prints. `source` names it in errors."""
    return _hierarchy(_csv_nodes(text, source), source)


def _failure_tree(note: JsonObject) -> JsonObject:
    return object_of(object_of(note.get("error")).get("hierarchyRoot"))


def _end(note: JsonObject) -> int:
    """When a command ended. The file does not list them in order."""
    return sum(value for value in map(note.get, ("timestamp", "duration")) if isinstance(value, int))


def _json_nodes(tree: JsonObject) -> Iterator[Node]:
    waiting = [(0, tree)]
    while waiting:
        depth, node = waiting.pop()
        yield depth, {name: text_of(value) for name, value in object_of(node.get("attributes")).items()}, None
        waiting += ((depth + 1, object_of(child)) for child in reversed(list_of(node.get("children"))))


def _csv_nodes(text: str, source: str) -> Iterator[Node]:
    """The rows as nodes. Their depth gives the tree, since equal nodes share one `element_num`."""
    header = CSV_HEADER.search(text)
    if not header:
        raise InputError.at(source, "the CSV lacks Maestro's header element_num,depth,attributes,parent_num")
    skipped = text.count("\n", 0, header.end())
    rows = csv.reader(io.StringIO(text[header.end() :], newline=None), strict=True)
    try:
        for row in filter(any, rows):
            line = skipped + rows.line_num
            match row:
                case [_, depth, cell, _] if re.fullmatch(r"[0-9]{1,9}", depth):
                    pairs = (pair.partition("=") for pair in NEXT_ATTRIBUTE.split(cell))
                    yield int(depth), {"enabled": "false"} | {name: value for name, _, value in pairs}, line
                case _:
                    raise InputError.at(source, "a row needs four cells, with a depth in the second", line)
    except csv.Error as error:
        raise InputError.at(
            source, f"the CSV is not well formed ({error})", skipped + rows.line_num
        ) from None


def _hierarchy(nodes: Iterable[Node], source: str) -> Hierarchy:
    widgets: list[Widget] = []
    lineage: list[tuple[int, int]] = []
    is_android = False
    for count, (depth, attributes, line) in enumerate(nodes, start=1):
        while lineage and lineage[-1][0] >= depth:
            lineage.pop()
        check_limits(source, count, len(lineage) + 1)
        # Blank nodes only wrap the windows. A toast takes no touch, and other dumps leave it out.
        if ("bounds" in attributes or "class" in attributes) and attributes.get("class") != TOAST:
            is_android = is_android or "class" in attributes or "clickable" in attributes
            parent = lineage[-1][1] if lineage else None
            lineage.append((depth, len(widgets)))
            widgets.append(widget_of(_accessible_attributes(attributes), len(widgets), parent, source, line))
    if widgets and not is_android:
        raise InputError.at(source, "no node has a class, so this is of iOS or the web, and not of Android")
    return Hierarchy(_with_packages(split_windows(widgets)))


def _accessible_attributes(node: dict[str, str]) -> dict[str, str]:
    """A node's attributes by uiautomator's names, with the flags that Maestro drops worked out."""
    class_name, text = node.get("class", ""), node.get("text", "")
    return node | {
        "content-desc": node.get("accessibilityText", ""),
        "hint": node.get("hintText", ""),
        "checkable": str(node.get("checked") == "true" or class_name.endswith(CHECKABLE_CLASSES)),
        "password": str(class_name.endswith("EditText") and bool(BULLETS.fullmatch(text))),
    }


def _with_packages(windows: Sequence[Window]) -> tuple[Widget, ...]:
    """The widgets, each with the package that its window's ids name. Maestro drops the packages.

    A window with none but Android's own ids, such as a dialog, is taken for the largest app's.
    """
    named = [(window, _package_in_ids(window)) for window in windows]
    apps = ((window[0].box.area, package) for window, package in named if package not in ("", SYSTEM_UI))
    _, app = max(apps, default=(0, ""))
    return tuple(replace(widget, package=package or app) for window, package in named for widget in window)


def _package_in_ids(window: Window) -> str:
    packages = Counter(widget.resource_id.partition(":")[0] for widget in window if widget.has_compiled_id)
    return next((package for package, _ in packages.most_common() if package != "android"), "")
