"""The XML of `uiautomator dump`, uiautomator2 and Appium, which is also how we store hierarchies."""

import re
import sys
from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from typing import cast

from lxml import etree

from aurora_tui.errors import InputError
from aurora_tui.screen.box import Box, Size
from aurora_tui.screen.readers.espresso import accessible_attributes
from aurora_tui.screen.readers.hierarchy import MAX_DEPTH, Hierarchy, check_limits
from aurora_tui.screen.screen import Screen
from aurora_tui.screen.widget import Widget

BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
SIZE = re.compile(r"(\d{1,5})x(\d{1,5})")
DECLARATION = re.compile(r"<\?xml[^<>]*>")
REFERENCES = re.compile(r"(?:&#\d{1,7};)+")
END = "</hierarchy>"
NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
REMEMBERED_NODES = 2048
"""How many written nodes are cached, since most nodes of a screen were in an earlier one."""
TEXTS = {
    "class_name": "class",
    "text": "text",
    "description": "content-desc",
    "hint": "hint",
    "resource_id": "resource-id",
    "package": "package",
}
FLAGS = {
    "enabled": "enabled",
    "clickable": "clickable",
    "long_clickable": "long-clickable",
    "scrollable": "scrollable",
    "checkable": "checkable",
    "checked": "checked",
    "selected": "selected",
    "focusable": "focusable",
    "focused": "focused",
    "password": "password",
}


def read_uiautomator(text: str, source: str) -> Hierarchy:
    """The widgets and the activity in a dump or a page source. `source` names it in errors."""
    root = _parse(text, source)
    # Espresso's page source is a single view, with no <hierarchy> around it.
    is_espresso = root.tag != "hierarchy"
    if is_espresso and root.get("bounds") is None:
        cause = f"the root is <{root.tag}>, not uiautomator's <hierarchy> or an Android view with bounds"
        raise InputError.at(source, cause, _line(root))
    widgets: list[Widget] = []

    def add(nodes: Iterable[etree._Element], parent: int | None, depth: int) -> None:
        for node in nodes:
            check_limits(source, len(widgets) + 1, depth)
            attributes = cast("dict[str, str]", dict(node.items()))
            if is_espresso:
                attributes = accessible_attributes(attributes)
            holder = parent
            if parent is None or attributes.get("displayed") != "false":
                holder = len(widgets)
                widgets.append(widget_of(attributes, holder, parent, source, _line(node)))
            add(node.iterchildren(etree.Element), holder, depth + 1)

    add([root] if is_espresso else root.iterchildren(etree.Element), None, 1)
    size = SIZE.fullmatch(f"{root.get('width')}x{root.get('height')}")
    usable = Size(*map(int, size.groups())) if size else None
    return Hierarchy(tuple(widgets), root.get("activity", ""), usable=usable)


def write_uiautomator(screen: Screen) -> bytes:
    """The screen's hierarchy as uiautomator would dump it, with its activity on the root.

    Empty texts and the flags that are off are left out, which halves it. `enabled` is always written.
    """
    root = etree.Element("hierarchy", activity=NOT_XML.sub(".", screen.activity))
    nodes: list[etree._Element] = []
    for widget in screen.widgets:
        nodes.append(copy(_node(widget)))
        (root if widget.parent is None else nodes[widget.parent]).append(nodes[-1])
    etree.indent(root, space="")
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)


@lru_cache(REMEMBERED_NODES)
def _node(widget: Widget) -> etree._Element:
    texts = {name: getattr(widget, field) for field, name in TEXTS.items()}
    attributes = {name: NOT_XML.sub(".", text) for name, text in texts.items() if text}
    attributes |= {name: "true" for field, name in FLAGS.items() if getattr(widget, field)}
    attributes["enabled"] = str(widget.enabled).lower()
    return etree.Element("node", attributes, bounds="[{},{}][{},{}]".format(*widget.box))


def _parse(text: str, source: str) -> etree._Element:
    # A phone may print warnings before the XML, and `uiautomator dump /dev/tty` a sentence after it.
    before, start, rest = DECLARATION.sub("", text, count=1).partition("<")
    body, end, after = rest.rpartition(END)
    document = "\n" * before.count("\n") + start + (body + end or after)
    document = NOT_XML.sub(".", REFERENCES.sub(_legal_references, document))
    try:
        return etree.fromstring(document.encode(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            check_limits(source, 0, MAX_DEPTH + 1)
        cause = re.sub(r", line \d+, column \d+$", "", error.msg or "it is empty").strip()
        raise InputError.at(source, f"the XML is not well formed ({cause})", error.lineno) from None


def _legal_references(references: re.Match[str]) -> str:
    """Character references that XML allows.

    Java writes an emoji as two halves, and control characters as they are.
    """
    units = "".join(chr(min(int(code), sys.maxunicode)) for code in re.findall(r"\d+", references[0]))
    text = units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(f"&#{ord(character)};" for character in NOT_XML.sub(".", text))


def _line(element: etree._Element) -> int | None:
    return cast("int | None", element.sourceline)


def widget_of(
    attributes: Mapping[str, str], index: int, parent: int | None, source: str, line: int | None
) -> Widget:
    """The widget with a node's attributes. `source` and `line` name it in errors."""
    get = attributes.get
    bounds = BOUNDS.fullmatch(get("bounds", "").replace(" ", ""))
    if not bounds:
        raise InputError.at(source, "a node needs bounds such as [0,0][1080,1920]", line)
    return Widget(
        Box(*map(int, bounds.groups())),
        class_name=get("class", ""),
        text=get("text", ""),
        description=get("content-desc", ""),
        hint=get("hint", ""),
        resource_id=get("resource-id", ""),
        package=get("package", ""),
        index=index,
        parent=parent,
        **{field: get(name, str(field == "enabled")).lower() == "true" for field, name in FLAGS.items()},
    )
