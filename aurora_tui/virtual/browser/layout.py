"""Where each node of a page is drawn, read from DevTools' `DOMSnapshot.captureSnapshot`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from aurora_tui.screen import Box, Point
from aurora_tui.virtual.kit.glyphs import SCALE

Json = Mapping[str, Any]

STYLES = ("overflow-x", "overflow-y", "position", "visibility")
SNAPSHOT = {"computedStyles": list(STYLES), "includeDOMRects": True}
PAGE_TAGS = ("#document", "HTML", "BODY")
"""The tags that stand for the whole page.

Their listeners hear every tap, and their overflow is the viewport's.
"""
ELEMENT_NODE = 1
NOWHERE = Box(0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Element:
    """What the accessibility tree of DevTools leaves out about a node."""

    tag: str = ""
    attributes: tuple[tuple[str, str], ...] = ()
    box: Box = NOWHERE
    """The part that is in view, in the phone's pixels from the WebView's corner."""
    listens: bool = False
    """Whether it responds to a click."""
    scrollable: bool = False
    frame: str = ""
    """For an iframe, the id of the frame in it."""

    def attribute(self, name: str) -> str | None:
        """The value of an HTML attribute; None if it is absent."""
        return next((value for key, value in self.attributes if key == name), None)


class _Clips(NamedTuple):
    """What is in view of a node's descendants, by their CSS `position`."""

    in_flow: Box
    absolute: Box
    fixed: Box


def read_elements(snapshot: Json, view: Box) -> dict[int, Element]:
    """The nodes of a page and its frames, by their backend ids."""
    elements: dict[int, Element] = {}
    _Document(snapshot, 0, Point(view.left, view.top)).read(view, elements)
    return elements


def content_of(snapshot: Json) -> object:
    """All of a snapshot that the accessibility tree depends on. Scrolling leaves it equal."""
    parts = [
        (document["nodes"], document["layout"]["nodeIndex"], document["layout"]["styles"])
        for document in snapshot["documents"]
    ]
    return snapshot["strings"], parts


class _Document:
    def __init__(self, snapshot: Json, number: int, corner: Point) -> None:
        self._snapshot = snapshot
        self._document = document = snapshot["documents"][number]
        self._nodes, self._layout = document["nodes"], document["layout"]
        self._left = corner.x - document["scrollOffsetX"] * SCALE
        self._top = corner.y - document["scrollOffsetY"] * SCALE
        # A node's first layout object is its own.
        self._places = {node: place for place, node in reversed(list(enumerate(self._layout["nodeIndex"])))}

    def read(self, view: Box, elements: dict[int, Element]) -> None:
        nodes = self._nodes
        listening = set(nodes["isClickable"]["index"])
        frames = dict(zip(*(nodes["contentDocumentIndex"][key] for key in ("index", "value")), strict=True))
        clips = {-1: _Clips(view, view, view)}
        for node, backend_id in enumerate(nodes["backendNodeId"]):
            tag, words = self._text(nodes["nodeName"][node]), list(map(self._text, nodes["attributes"][node]))
            box, clips[node] = self._place(node, tag, clips[nodes["parentIndex"][node]])
            elements[backend_id] = Element(
                tag,
                tuple(zip(words[::2], words[1::2], strict=True)),
                view if node == 0 else box,
                listens=node in listening and tag not in PAGE_TAGS,
                scrollable=self._scrolls(node, tag),
                frame=self._read_frame(node, frames[node], box, elements) if node in frames else "",
            )

    def _place(self, node: int, tag: str, outer: _Clips) -> tuple[Box, _Clips]:
        """The part of a node that is in view, and what it leaves in view of its descendants."""
        if node not in self._places:
            return NOWHERE, outer
        whole, style = self._whole(node), self._style(node)
        position = style.get("position", "static")
        clip = {"absolute": outer.absolute, "fixed": outer.fixed}.get(position, outer.in_flow)
        shown = inner = whole.intersection(clip)
        if tag in PAGE_TAGS or style.get("overflow-x", "visible") == "visible":
            inner = inner._replace(left=clip.left, right=clip.right)
        if tag in PAGE_TAGS or style.get("overflow-y", "visible") == "visible":
            inner = inner._replace(top=clip.top, bottom=clip.bottom)
        return shown, _Clips(inner, outer.absolute if position == "static" else inner, outer.fixed)

    def _scrolls(self, node: int, tag: str) -> bool:
        if node == 0:
            # The document's own layout object is its viewport.
            *_, width, height = self._layout["bounds"][0]
            return bool(
                self._document["contentWidth"] > width + 1 or self._document["contentHeight"] > height + 1
            )
        style = self._style(node)
        if tag == "HTML" or not style:
            return False
        content, client = (
            self._layout[rects][self._places[node]] for rects in ("scrollRects", "clientRects")
        )
        return bool(content and client) and any(
            style[overflow] in ("auto", "scroll") and content[side] > client[side] + 1
            for overflow, side in (("overflow-x", 2), ("overflow-y", 3))
        )

    def _read_frame(self, node: int, number: int, box: Box, elements: dict[int, Element]) -> str:
        """Add the nodes of an iframe's document, and return its frame's id."""
        if not box.area:
            return ""
        whole, (border_left, border_top, *_) = (
            self._whole(node),
            self._layout["clientRects"][self._places[node]],
        )
        corner = Point(whole.left + border_left * SCALE, whole.top + border_top * SCALE)
        _Document(self._snapshot, number, corner).read(box, elements)
        return self._text(self._snapshot["documents"][number]["frameId"])

    def _whole(self, node: int) -> Box:
        x, y, width, height = (length * SCALE for length in self._layout["bounds"][self._places[node]])
        left, top = self._left + x, self._top + y
        return Box(round(left), round(top), round(left + width), round(top + height))

    def _style(self, node: int) -> dict[str, str]:
        """An element's computed style.

        It is empty for a text, which the snapshot gives its parent's style.
        """
        if node not in self._places or self._nodes["nodeType"][node] != ELEMENT_NODE:
            return {}
        return dict(zip(STYLES, map(self._text, self._layout["styles"][self._places[node]]), strict=False))

    def _text(self, index: int) -> str:
        return str(self._snapshot["strings"][index]) if index >= 0 else ""
