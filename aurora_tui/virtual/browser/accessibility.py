"""Chromium's accessibility tree, as an Android WebView reports it.

The rules follow Chromium's `browser_accessibility_android.cc`, `ax_role_properties.cc` and
`ax_assistant_structure.cc`. Roles are spelled as DevTools spells them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from aurora_tui.screen import Box, Widget
from aurora_tui.virtual.browser.layout import Element, Json

TEXTS = frozenset({"StaticText", "LineBreak"})
IMAGES = frozenset({"image", "Canvas", "SvgRoot", "graphics-symbol"})
DATES = frozenset({"Date", "DateTime", "InputTime"})
FIELDS = frozenset({"textbox", "searchbox", "spinbutton"})
RANGES = frozenset({"slider", "progressbar", "meter", "scrollbar"})
MENU_ITEMS = frozenset({"menuitem", "menuitemcheckbox", "menuitemradio"})
TABLE_PARTS = frozenset(
    {"table", "row", "cell", "gridcell", "LayoutTable", "LayoutTableRow", "LayoutTableCell"}
)
PRESSED = MENU_ITEMS | {"button", "link", "checkbox", "radio", "switch", "tab", "option", "treeitem"}
CONTROLS = PRESSED | DATES | FIELDS | {"combobox", "listbox", "slider", "ColorWell", "DisclosureTriangle"}
NAMED_BY_CONTENT = PRESSED | {"heading", "cell", "gridcell", "columnheader", "rowheader", "row", "tooltip"}
LEAVES = TEXTS | DATES | RANGES | {"button", "image", "separator", "ColorWell"}
BRANCHES = frozenset({"RootWebArea", "Iframe", "link", "listbox", "tablist", "tabpanel"})
TEXT_VIEWS = frozenset({"generic", "paragraph", "heading"})
"""The roles that count as a TextView while they hold only text."""
CLASSES = {
    **dict.fromkeys(IMAGES, "android.widget.Image"),
    **dict.fromkeys((*DATES, "ColorWell"), "android.widget.Spinner"),
    **dict.fromkeys(MENU_ITEMS, "android.view.MenuItem"),
    **dict.fromkeys(("meter", "progressbar"), "android.widget.ProgressBar"),
    **dict.fromkeys(("grid", "treegrid", "table"), "android.widget.GridView"),
    **dict.fromkeys(("list", "listbox", "DescriptionList"), "android.widget.ListView"),
    "StaticText": "android.widget.TextView",
    "button": "android.widget.Button",
    "checkbox": "android.widget.CheckBox",
    "dialog": "android.app.Dialog",
    "radio": "android.widget.RadioButton",
    "radiogroup": "android.widget.RadioGroup",
    "slider": "android.widget.SeekBar",
    "switch": "android.widget.ToggleButton",
    "tablist": "android.widget.TabWidget",
}
WEB_VIEW = "android.webkit.WebView"
DEEPEST = 100
"""The greatest depth of a container. Deeper ones are left out, and what they hold moves up."""

Trees = Mapping[str, Sequence[Json]]
"""The nodes from `Accessibility.getFullAXTree`, by frame id. The page's own are under the empty id."""


@dataclass(frozen=True)
class Node:
    """One node of Chromium's accessibility tree, with the element that it stands for."""

    role: str
    name: str
    name_from: str
    """The source of its name: `attribute`, `contents`, `placeholder`, `relatedElement` or `title`."""
    value: str
    description: str
    states: Mapping[str, Any]
    element: Element
    children: Sequence["Node"]

    @property
    def focusable(self) -> bool:
        """Whether it can take the focus."""
        return bool(self.states.get("focusable"))

    @property
    def is_field(self) -> bool:
        """Whether text can be typed into it."""
        is_editable_root = "editable" in self.states and self.focusable and self.role not in PRESSED
        return is_editable_root or (self.role in FIELDS and "editable" in self.states)

    @property
    def is_select(self) -> bool:
        """Whether it is a `<select>`."""
        return self.element.tag == "SELECT"

    @property
    def shows_value(self) -> bool:
        """Whether its text is its value, which moves its name to the hint."""
        return self.is_field or self.is_select or self.role in DATES or self.role in FIELDS | {"combobox"}

    @property
    def has_only_text(self) -> bool:
        """Whether all its children, if it has any, are plain text."""
        return all(child.role in TEXTS for child in self.children)

    @cached_property
    def holds_controls(self) -> bool:
        """Whether any descendant is focusable or part of a table."""
        return any(
            child.focusable or child.role in TABLE_PARTS or child.holds_controls for child in self.children
        )

    @property
    def is_leaf(self) -> bool:
        """Whether Android reports it without its children."""
        if self.is_field or self.is_select or self.role in LEAVES:
            return True
        if self.role in BRANCHES or (
            self.focusable and self.name_from == "attribute" and self.role != "menuitem"
        ):
            return False
        if self.text and (self.focusable or self.role == "heading"):
            return not self.holds_controls
        return self.has_only_text

    @property
    def is_named_apart(self) -> bool:
        """Whether its name is a content description, and no text."""
        return self.name_from == "attribute" and self.role in IMAGES | NAMED_BY_CONTENT

    @cached_property
    def text(self) -> str:
        """The text that Android reports for it."""
        if self.shows_value:
            return self.value
        if self.is_named_apart:
            return ""
        if self.name or self.role in ("RootWebArea", "Iframe", "separator"):
            return self.name
        parts = TEXTS | IMAGES if self.focusable else TEXTS
        if self.role not in NAMED_BY_CONTENT and self.children and {c.role for c in self.children} <= parts:
            return "".join(child.text for child in self.children)
        if self.role in ("link", "image") and self.element.attribute("alt") != "":
            return _file_name(self.states.get("url", ""))
        return ""

    @property
    def hint(self) -> str:
        """The hint that Android reports: a field's name, its placeholder and its description."""
        placeholder = "" if self.name_from == "placeholder" else self.element.attribute("placeholder")
        description = "" if self.description == self.element.attribute("title") else self.description
        name = self.name.strip() if self.shows_value else ""
        return " ".join(filter(None, (name, placeholder, description)))

    @property
    def clickable(self) -> bool:
        """Whether Android reports that it takes a tap."""
        if self.role == "heading" and [child.role for child in self.children] == ["link"]:
            return True
        # DevTools says that a label responds to clicks; Chromium gives it no action of its own.
        return (
            self.is_field or self.role in CONTROLS or (self.element.listens and self.element.tag != "LABEL")
        )

    @property
    def class_name(self) -> str:
        """The Android class that stands for its role."""
        if self.is_field or self.role in FIELDS:
            return "android.widget.EditText"
        if self.role in IMAGES and self.clickable:
            return "android.widget.ImageButton"
        if self.role == "button" and "pressed" in self.states:
            return "android.widget.ToggleButton"
        if self.role in TEXT_VIEWS and self.has_only_text:
            return "android.widget.TextView"
        return "android.view.View" if self.is_select else CLASSES.get(self.role, "android.view.View")

    @cached_property
    def box(self) -> Box:
        """The part of it that is in view.

        A node with no size of its own, such as the parent of floats, takes that of its children.
        """
        boxes = [child.box for child in self.children if child.box.area]
        if self.element.box.area or not boxes:
            return self.element.box
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))


def web_widgets(trees: Trees, elements: Mapping[int, Element]) -> tuple[Widget, ...]:
    """A page's nodes that are in view, its root first."""
    widgets: list[Widget] = []
    pending: list[tuple[Node, int | None]] = [(root, None) for root in _frame("", trees, elements)]
    while pending:
        node, parent = pending.pop()
        if node.box.area and (node.role not in TEXTS or node.name.strip()):
            widgets.append(_widget(node, len(widgets), parent))
            if not node.is_leaf:
                pending += ((child, len(widgets) - 1) for child in reversed(node.children))
    return (replace(widgets[0], class_name=WEB_VIEW), *widgets[1:]) if widgets else ()


def _widget(node: Node, index: int, parent: int | None) -> Widget:
    text = node.text if node.is_field else node.text.strip()
    description = node.name.strip() if node.is_named_apart else ""
    if node.role == "link":
        text, description = "", description or text
    checked = node.states.get("checked", node.states.get("pressed"))
    return Widget(
        node.box,
        node.class_name,
        text,
        description,
        node.hint,
        resource_id=node.element.attribute("id") or "",
        index=index,
        parent=parent,
        enabled=not node.states.get("disabled"),
        clickable=node.clickable,
        scrollable=node.element.scrollable,
        checkable=checked is not None,
        checked=checked == "true",
        selected=bool(node.states.get("selected")),
        focusable=node.focusable,
        focused=bool(node.states.get("focused")) and node.role != "RootWebArea",
        password=(node.element.attribute("type") or "").lower() == "password",
    )


def _frame(frame: str, trees: Trees, elements: Mapping[int, Element]) -> list[Node]:
    """A frame's root, if it has one."""
    entries = {entry["nodeId"]: entry for entry in trees.get(frame, ())}
    # In place of recursion, which a page's depth could exhaust, parents are listed first and built last.
    listed = [(entry, 0) for entry in trees.get(frame, ())[:1]]
    for entry, depth in listed:
        listed += ((child, depth + (not entry["ignored"])) for child in _children(entry, entries))
    built: dict[str, list[Node]] = {}
    for entry, depth in reversed(listed):
        element = elements.get(entry.get("backendDOMNodeId", 0), Element())
        children = [node for child in _children(entry, entries) for node in built.pop(child["nodeId"], ())]
        children += _frame(element.frame, trees, elements) if element.frame else []
        is_surplus = depth > DEEPEST and children and _value(entry, "role") not in CONTROLS
        built[entry["nodeId"]] = (
            children if entry["ignored"] or is_surplus else [_node(entry, element, children)]
        )
    return next(iter(built.values()), [])


def _children(entry: Json, entries: Mapping[str, Json]) -> Iterator[Json]:
    if _value(entry, "role") not in TEXTS:
        yield from filter(None, map(entries.get, entry.get("childIds", ())))


def _node(entry: Json, element: Element, children: Sequence[Node]) -> Node:
    states = {state["name"]: state["value"].get("value") for state in entry.get("properties", ())}
    role, name, value, description = (_value(entry, key) for key in ("role", "name", "value", "description"))
    return Node(role, name, _name_source(entry), value, description, states, element, children)


def _value(entry: Json, key: str) -> str:
    return str(entry.get(key, {}).get("value", ""))


def _name_source(entry: Json) -> str:
    for source in entry.get("name", {}).get("sources", ()):
        if _value(source, "value") and not source.get("superseded"):
            attribute = source.get("attribute")
            return {"title": "title", "value": "contents", "type": "contents"}.get(attribute, source["type"])
    return ""


def _file_name(url: str) -> str:
    """What Chromium calls a link or a picture that has no name."""
    return PurePosixPath(urlsplit(url).path).stem if url.startswith("http") else ""
