"""Which widgets are built alike, and which of them are the cards of a list that the toolkit does not name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import takes_touches
from aurora_tui.text import steady

WIDTH_STEPS = 24
"""Widgets without an id are of one family if their widths agree, to this fraction of the screen's."""
ITEM_CARDS, PLAIN_CARDS = 2, 3
"""The fewest like siblings in a list: of those that take touches or are tall items, and of others."""
TALL_CARD = 0.25
"""Of cards that are taller than this share of the screen, a page seldom shows three whole."""
CARD_WIDTHS = 2
"""How many widths the cards of one list may have, give or take a pixel. One may be cut off at the side."""

ID_WORD = re.compile(r"[^\W\d_]{2,}|\d+")
"""A word or a number in an id."""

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
    by_stem: dict[tuple[int | None, str], str] = {}
    for siblings in _siblings_built_alike(front, screen):
        stems = _shared_stems(siblings)
        if _are_list(siblings, screen, have_items_ids=bool(stems)):
            families = {family_of(each, screen) for each in siblings}
            family = families.pop() if len(families) == 1 else f"{siblings[0].kind}/card"
            cards |= dict.fromkeys(siblings, family)
            by_stem |= {(siblings[0].parent, stem): family for stem in stems}
    # A card that is cut off lacks some parts, so only its id tells that it is one of them.
    cut = {
        w: by_stem[w.parent, stem] for w in front for stem in sorted(_stems(w)) if (w.parent, stem) in by_stem
    }
    return cut | cards


def _stems(widget: Widget) -> set[str]:
    """The first and the last word of an id that may name an item, as `price-apple` and `apple-price` do."""
    if widget.has_compiled_id or len(words := ID_WORD.findall(widget.name)) < 2:
        return set()
    return {f"{widget.kind} {words[0]}…", f"{widget.kind} …{words[-1]}"}


def _shared_stems(siblings: list[Widget]) -> set[str]:
    """The stems that all their ids have, if each has an id of its own."""
    if len({each.name for each in siblings}) < len(siblings):
        return set()
    return set.intersection(*map(_stems, siblings))


def _named_after_items(front: Sequence[Widget]) -> set[Widget]:
    """The widgets whose id is the only one of its name, and shares a stem with another's."""
    stems = {widget: own for widget in front if (own := _stems(widget))}
    names = Counter(map(steady_name, stems))
    counts = Counter(stem for own in stems.values() for stem in own)
    return {w for w, own in stems.items() if names[steady_name(w)] == 1 and any(counts[s] > 1 for s in own)}


def _siblings_built_alike(front: Sequence[Widget], screen: Screen) -> list[list[Widget]]:
    """The widgets that may be cards, grouped by their parent, their class and their build."""
    nameless = _named_after_items(front)
    builds: dict[Widget, Build] = {}
    alike: defaultdict[tuple[int | None, str, Build], list[Widget]] = defaultdict(list)
    for widget in reversed(front):
        children = [child for child in screen.children(widget) if child in builds]
        own = (f"{child.kind}#{'' if child in nameless else steady_name(child)}" for child in children)
        build = builds[widget] = frozenset(own).union(*(builds[child] for child in children))
        has_several_parts = len(children) > 1 or len(build) > 1
        if has_several_parts and not widget.scrollable and not _has_field(build):
            alike[widget.parent, widget.kind, build].append(widget)
    return list(alike.values())


def _has_field(build: Build) -> bool:
    return any(part.startswith("EditText") for part in build)


def _are_list(siblings: list[Widget], screen: Screen, *, have_items_ids: bool) -> bool:
    """Whether there are enough like siblings, and they are equally wide."""
    are_tall = all(each.box.height > TALL_CARD * screen.size.height for each in siblings)
    are_items = (have_items_ids and are_tall) or all(takes_touches(each, screen) for each in siblings)
    fewest = ITEM_CARDS if are_items else PLAIN_CARDS
    return len(siblings) >= fewest and len({each.box.width // 2 for each in siblings}) <= CARD_WIDTHS
