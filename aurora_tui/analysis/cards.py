"""Which widgets are built alike, and which of them are the cards of a list that the toolkit does not name."""

from collections import defaultdict
from collections.abc import Sequence

from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import takes_touches
from aurora_tui.text import steady

WIDTH_STEPS = 24
"""Widgets without an id are of one family if their widths agree, to this fraction of the screen's."""
TOUCHED_CARDS, PLAIN_CARDS = 2, 3
"""So many like siblings are a list: if each takes touches, and otherwise."""
CARD_WIDTHS = 2
"""How many widths the cards of one list may have, give or take a pixel. One may be cut off at the side."""

Build = frozenset[str]
"""The class and id of everything inside a widget."""


def family_of(widget: Widget, screen: Screen) -> str:
    """A name shared by widgets that are built alike, on this visit and the next."""
    if widget.lasting_id:
        return f"{widget.kind}#{steady_name(widget)}"
    # Compose, Flutter and web pages build everything of nameless views, so there the width must tell.
    width = round(widget.box.width / screen.size.width * WIDTH_STEPS)
    return f"{widget.kind}/{width}/checkable" if widget.checkable else f"{widget.kind}/{width}"


def steady_name(widget: Widget) -> str:
    """A widget's id without its package and its numbers, or nothing if the id is made up."""
    return steady(widget.name) if widget.lasting_id else ""


def repeated_cards(front: Sequence[Widget], screen: Screen) -> dict[Widget, str]:
    """The family of each widget that has siblings built like it, whatever their own ids say."""
    cards: dict[Widget, str] = {}
    for siblings in _siblings_built_alike(front, screen):
        if _are_list(siblings, screen):
            families = {family_of(each, screen) for each in siblings}
            family = families.pop() if len(families) == 1 else f"{siblings[0].kind}/card"
            cards |= dict.fromkeys(siblings, family)
    return cards


def _siblings_built_alike(front: Sequence[Widget], screen: Screen) -> list[list[Widget]]:
    """The widgets that may be cards, grouped by their parent, their class and their build."""
    builds: dict[Widget, Build] = {}
    alike: defaultdict[tuple[int | None, str, Build], list[Widget]] = defaultdict(list)
    for widget in reversed(front):
        children = [child for child in screen.children(widget) if child in builds]
        own = (f"{child.kind}#{steady_name(child)}" for child in children)
        build = builds[widget] = frozenset(own).union(*(builds[child] for child in children))
        has_several_parts = len(children) > 1 or len(build) > 1
        if has_several_parts and not widget.scrollable and not _has_field(build):
            alike[widget.parent, widget.kind, build].append(widget)
    return list(alike.values())


def _has_field(build: Build) -> bool:
    return any(part.startswith("EditText") for part in build)


def _are_list(siblings: list[Widget], screen: Screen) -> bool:
    """Whether there are enough like siblings, and they are equally wide."""
    fewest = TOUCHED_CARDS if all(takes_touches(each, screen) for each in siblings) else PLAIN_CARDS
    return len(siblings) >= fewest and len({each.box.width // 2 for each in siblings}) <= CARD_WIDTHS
