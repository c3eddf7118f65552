"""Selectors that find a widget again with other data: by the app's own words and ids, never by position."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from aurora_tui.analysis.screen import analyse
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import LISTS, is_web_view, label_of
from aurora_tui.screen.selector import Match, Relation, Selector, Template, Variable, by_id
from aurora_tui.screen.selector_index import Link, TextField

TITLE_WORD = "Test"
"""What a made-up name begins with, so that it has a capital and two words, as real names do."""
BLANK_OPTION = "-"
"""What the option begins with that stands for no choice, as in "- select one -"."""
WITH_DIGIT = r"\S*\d\S*"
ICON = "[\ue000-\uf8ff]"
"""A character that an icon font draws."""
WORD = re.compile(r"[^\W\d_]{3,}")
CURRENCY = re.compile(r"[^\w\s.,:()/+-]")
LABEL_LENGTH = 40
HINT_WORDS = 4
STEM_LETTERS = 4
"""How much of a counter's noun is matched: little enough to be the same in the singular and the plural."""
NUMBER_TEXT_LENGTH = 30
CAPTION_LEVELS = 2
"""How far up the holder may be that a number shares with its caption."""
CAPTIONS_TRIED = 3
UNDER_NAME, TALLEST_ROW, TALLEST_CARD = 1 / 6, 1 / 3, 2 / 3
"""How far under its name an item's control may be, how tall its row, and how tall a card of a known list.
They are shares of the screen's height."""
LINKS_IN_ITEM: tuple[Link, ...] = ("has", "near", "right of", "left of", "below")


def is_picker(widget: Widget) -> bool:
    """Whether a widget shows a value that is chosen from a list or a calendar."""
    is_named = bool(widget.hint) or widget.text.startswith(BLANK_OPTION)
    is_select = widget.kind == "View" and is_named and not widget.description and widget.focusable
    return widget.clickable and (widget.kind.endswith("Spinner") or is_select)


def is_editor(widget: Widget, screen: Screen) -> bool:
    """Whether a field is for a whole text, as that of a wiki's page is."""
    return widget.editable and widget.box.height > TALLEST_ROW * screen.size.height


def is_wordless_button(widget: Widget, screen: Screen) -> bool:
    """Whether a widget is a button that only shows an icon, as that of a site's menu may."""
    return "Button" in widget.kind and widget.clickable and not re.sub(ICON, "", label_of(widget, screen))


def selector_of(widget: Widget, screen: Screen, typed: Collection[str] = ()) -> Selector | None:
    """The selector for a control or a field, or None if only its position tells it from others.

    Numbers and the `typed` words are left out of it.
    """
    own = list(descriptions(widget, screen, typed))
    for choice in (*own, *_narrowed(own, widget, screen, typed)):
        if _are_one(choice.find(screen), widget, screen):
            return choice
    return next((each for each in own if each.find(screen)[:1] == [widget]), None)


def descriptions(widget: Widget, screen: Screen, typed: Collection[str] = ()) -> Iterator[Selector]:
    """The selectors for what a widget says and is, which may find others too. The most telling is first."""
    has_value = widget.editable or is_picker(widget)
    if has_value and _has_steady_id(widget):
        yield by_id(widget)
    if has_value and (hint := _start_of_hint(widget, typed)):
        yield Selector(matches=(Match("hint", hint, partly=True),))
    parts = () if has_value else (widget,) if widget.label else screen.descendants(widget)
    if label := next(filter(None, (_by_label(part, typed) for part in parts)), None):
        # Compose keeps a switch's state on the holder of its label.
        is_apart = widget.checkable and not widget.label
        yield _related(Selector(states=("checkable",)), "has", label) if is_apart else label
    if _has_steady_id(widget) and not has_value:
        yield by_id(widget)
    if widget.editable:
        yield Selector(states=("editable",))
    elif widget.checkable or is_picker(widget):
        yield Selector(class_name=widget.kind, states=("clickable",) if widget.kind == "View" else ())
    elif is_wordless_button(widget, screen) and not _has_steady_id(widget):
        yield Selector(class_name=widget.kind, matches=(Match("text", ""), Match("description", "")))


def fixed_part(text: str, typed: Collection[str] = ()) -> str:
    """The first piece of a text that has words, and no number, icon or typed word, or "" if none has."""
    data = [
        WITH_DIGIT,
        ICON,
        *(rf"(?:{TITLE_WORD} )?\S*{re.escape(word)}\S*" for word in typed if word in text),
    ]
    pieces = (piece.strip() for piece in re.split("|".join(data), text))
    return next((piece for piece in pieces if any(map(str.isalpha, piece))), "")


@dataclass(frozen=True)
class ItemName:
    """The selectors for the item whose name is in a variable."""

    shown: Selector
    """It finds whatever shows the name in the item's list, and no notice or search field."""
    handle: Selector
    """It finds the one widget to tap for the item."""


def item_name(word: str, variable: str, screen: Screen) -> ItemName | None:
    """The selectors for the item that shows a word, or None if none does."""
    front = [w for w in analyse(screen).structure.front if not (w.editable or is_web_view(w))]
    showing = [w for w in front if word in w.text] or [w for w in front if word in w.description]
    # A notice quotes the name, and comes before the list.
    widget = min(reversed(showing), key=lambda each: len(each.label), default=None)
    if widget is None:
        return None
    match = Match("text" if word in widget.text else "description", Template((Variable(variable),)), True)
    inside = tuple(Relation("inside", holder) for holder in _holders(widget, screen))[:1]
    handle = replace(_outline(widget), matches=(match,), relations=inside)
    holders = (holder for relation in inside for holder in relation.other.find(screen))
    is_enough = inside and not any(part.editable for each in holders for part in screen.descendants(each))
    return ItemName(Selector(matches=(match,), relations=inside) if is_enough else handle, handle)


def part_of_item(widget: Widget, item: Selector, word: str, screen: Screen) -> Selector | None:
    """The selector for a widget by way of the item that it belongs to, or None if it is not that item's.

    `word` is the item's name, for which the one variable in `item` stands.
    """
    names = {variable.name: word for variable in item.variables()}
    named = item.filled(names)
    plain = [] if word in widget.label else list(descriptions(widget, screen, [word]))[:1]
    if word in widget.label and (label := _by_label(widget, [word])):
        plain = [label]
    # A tall card's control may be out of view, and the nearest is then that of the card above.
    is_far = all(
        widget.box.top - name.box.bottom > UNDER_NAME * screen.size.height for name in named.find(screen)
    )
    for kind in plain or [_outline(widget)]:
        for link in reversed(LINKS_IN_ITEM) if is_far else LINKS_IN_ITEM:
            choice = replace(kind, relations=(Relation(link, item),))
            found = choice.filled(names).find(screen)
            # Compose puts a control's label on a child of the widget that takes the tap.
            is_own = len(found) == 1 and found[0] in (widget, *screen.descendants(widget))
            if is_own and (link == "has" or _is_close(widget, named, screen)):
                return choice
    return None


def scrolled_by(widget: Widget, screen: Screen) -> Selector | None:
    """The selector for the innermost holder of a widget that scrolls, if one does and can be named."""
    holder = next((each for each in screen.ancestors(widget) if each.scrollable), None)
    return _outline(holder) if holder and (_has_steady_id(holder) or is_web_view(holder)) else None


def number_selectors(screen: Screen, typed: Collection[str] = ()) -> dict[Selector, Widget]:
    """A selector for each count or sum on a screen that words or an id tell from the other numbers."""
    found = {}
    for widget in analyse(screen).structure.front:
        text = widget.text or widget.description
        is_number = number_in(text) is not None and len(text) <= NUMBER_TEXT_LENGTH
        is_repeat = (parent := screen.parent(widget)) is not None and parent.label == text
        if (
            is_number
            and not is_repeat
            and not (widget.editable or is_web_view(widget) or any(word in text for word in typed))
        ):
            choices = _for_number(widget, screen, typed)
            if choice := next((each for each in choices if _reads(each.find(screen), widget, screen)), None):
                found[choice] = widget
    return found


@dataclass(frozen=True)
class Column:
    """The like part of each item of a list, such as its name or its price."""

    selector: Selector
    field: TextField
    values: tuple[str, ...]
    """What it says in each item, from the top down."""


def columns_of(screens: Sequence[Screen]) -> list[Column]:
    """The columns of the lists on some screens of one page, which are scrolled further and further down."""
    members: defaultdict[object, list[tuple[Widget, Screen]]] = defaultdict(list)
    for screen in screens:
        for widget in analyse(screen).structure.front:
            if widget.label and not (widget.editable or is_web_view(widget)):
                members[shape_of(widget, screen), number_in(widget.label) is None].append((widget, screen))
    return [column for group in members.values() if (column := _column(group, screens))]


def shape_of(widget: Widget, screen: Screen) -> tuple[str, ...]:
    """What a widget shares with its like in the other rows: its class and id, and those of its holders."""
    line = (widget, *screen.ancestors(widget))
    return tuple(f"{each.kind}#{each.name if _has_steady_id(each) else ''}" for each in line)


def _column(group: list[tuple[Widget, Screen]], screens: Sequence[Screen]) -> Column | None:
    first, screen = group[0]
    values = tuple(dict.fromkeys(widget.label for widget, _ in group))
    signs = [_containing("text", sign) for sign in CURRENCY.findall(first.text)[:1]]
    kinds = [*signs, _outline(first)]
    holders = list(_holders(first, screen))
    choices = [kind for kind in kinds if kind.id]
    choices += [_related(kind, "inside", holder) for kind in kinds for holder in holders]
    for choice in choices if len(values) > 1 else ():
        if {w.label for each in screens for w in choice.find(each)} == set(values):
            return Column(choice, "text" if first.text else "description", values)
    return None


def _for_number(widget: Widget, screen: Screen, typed: Collection[str]) -> Iterator[Selector]:
    field: TextField = "text" if widget.text else "description"
    holders = list(_holders(widget, screen))[:2]
    if _has_steady_id(widget):
        yield by_id(widget)
    if words := fixed_part(widget.label, typed):
        counts = widget.label[0].isdigit() and WORD.match(words)
        worded = _containing(field, f" {words[:STEM_LETTERS]}" if counts else words)
        worded = replace(worded, class_name=widget.kind) if counts else worded
        # Such words are also in notices and headings, which come and go.
        yield from (_related(worded, "inside", holder) for holder in holders if counts and holder.id)
        yield worded
        return
    kind = Selector(class_name=widget.kind)
    if (parent := screen.parent(widget)) and _has_steady_id(parent):
        yield _related(kind, "inside", by_id(parent))
    labels = [
        label for w in screen.top if w.text and (label := _by_label(w, typed)) and not label.matches[0].partly
    ]
    # Two tables may have a heading in common.
    in_table = next((_related(kind, "inside", holder) for holder in holders[:1] if holder.id), kind)
    # A row is as near to a heading as its cells are.
    in_table = in_table if screen.children(widget) else _related(in_table, "without", kind)
    for link in ("right of", "left of", "below"):
        yield from (
            _related(in_table if link == "below" else kind, link, label)
            for label in labels
            if _names_sum(label, link, widget, screen)
        )
    yield from (_related(kind, "inside", holder) for holder in holders if holder.id)


def _names_sum(label: Selector, link: Link, number: Widget, screen: Screen) -> bool:
    """Whether a label is the caption of a number: in its row, or right over it at the head of its column."""
    own, holders = number.box, list(screen.ancestors(number))[:CAPTION_LEVELS]
    boxes = [
        each.box for each in label.find(screen) if any(holder in holders for holder in screen.ancestors(each))
    ]
    if link == "below":
        return any(
            0 <= own.top - box.bottom < own.height and box.left <= own.centre.x <= box.right for box in boxes
        )
    return any(box.top <= own.centre.y <= box.bottom for box in boxes)


def _narrowed(
    plain: Sequence[Selector], widget: Widget, screen: Screen, typed: Collection[str]
) -> Iterator[Selector]:
    siblings = screen.children(parent) if (parent := screen.parent(widget)) else ()
    for choice in plain[:1]:
        if (widget.editable or is_picker(widget)) and not (choice.id or choice.matches):
            yield from _by_caption(choice, widget, screen, typed)
        if not choice.class_name and choice.matches and widget.label:
            yield replace(choice, class_name=widget.kind)
        yield from (_related(choice, "inside", holder) for holder in _holders(widget, screen))
        for sibling in (each for each in siblings if each != widget and not each.editable):
            # A neighbour's label may gain a number, as a basket's does.
            if word := WORD.search(fixed_part(sibling.label, typed)):
                yield _related(
                    choice, "beside", _containing("text" if sibling.text else "description", word[0])
                )


def _by_caption(kind: Selector, field: Widget, screen: Screen, typed: Collection[str]) -> Iterator[Selector]:
    """The selectors for a field with no id or hint by the words before it, or else after it."""
    texts = [
        w for w in analyse(screen).structure.front if w.text and w not in (field, *screen.ancestors(field))
    ]
    sides: list[tuple[list[Widget], tuple[Link, ...]]] = [
        ([w for w in reversed(texts) if w.index < field.index], ("right of", "below")),
        ([w for w in texts if w.index > field.index], ("above",)),
    ]
    for nearest_first, links in sides:
        captions = filter(None, (_by_label(each, typed) for each in nearest_first))
        yield from (_related(kind, link, each) for each in islice(captions, CAPTIONS_TRIED) for link in links)


def _start_of_hint(field: Widget, typed: Collection[str]) -> str:
    """The first words of a hint. On a web page the placeholder follows the label, and often repeats it."""
    first = fixed_part(field.hint, typed).split()[:HINT_WORDS]
    return " ".join(first[: first.index(first[0], 1)] if first[:1] and first[0] in first[1:] else first)


def _by_label(widget: Widget, typed: Collection[str]) -> Selector | None:
    field: TextField = "text" if widget.text else "description"
    text = widget.text or widget.description
    words = text if text and not any(map(str.isalnum, text)) else fixed_part(text, typed)[:LABEL_LENGTH]
    if not words or widget.editable:
        return None
    # A form's heading often says what its button does.
    kind = "Button" if widget.kind == "Button" and widget.text else ""
    parts = [words]
    if re.search(rf"\d {re.escape(words)}", text):
        # The word after a count may be in the singular or the plural.
        noun, _, rest = words.partition(" ")
        parts = [noun.removesuffix("s"), *filter(None, [rest])]
    return Selector(class_name=kind, matches=tuple(Match(field, part, part != text) for part in parts))


def _holders(widget: Widget, screen: Screen) -> Iterator[Selector]:
    """The selectors for the lists and the named containers that a widget is in, the innermost first."""
    for holder in screen.ancestors(widget):
        if is_web_view(holder) or holder.name == "content":
            return
        if _has_steady_id(holder):
            yield by_id(holder)
        elif holder.class_name.endswith(LISTS):
            yield Selector(class_name=holder.kind)


def _is_close(widget: Widget, item: Selector, screen: Screen) -> bool:
    """Whether a widget lies in an item's row: in a small holder with its name, or right under the name."""
    lists = {each for relation in item.relations for each in relation.other.find(screen)}
    for name in item.find(screen):
        holder = next((each for each in screen.ancestors(name) if each in screen.ancestors(widget)), None)
        if holder is None or holder.scrollable or holder.class_name.endswith(LISTS):
            continue
        if lists and lists.isdisjoint((holder, *screen.ancestors(holder))):
            continue
        is_level = max(name.box.top, widget.box.top) < min(name.box.bottom, widget.box.bottom)
        is_under = 0 <= widget.box.top - name.box.bottom < UNDER_NAME * screen.size.height
        tallest = TALLEST_CARD if lists and holder not in lists else TALLEST_ROW
        if is_level or is_under or holder.box.height < tallest * screen.size.height:
            return True
    return False


def _reads(found: Sequence[Widget], widget: Widget, screen: Screen) -> bool:
    """Whether some widgets are all one with this, and the first says what it says."""
    return _are_one(found, widget, screen) and found[0].label == widget.label


def _are_one(found: Iterable[Widget], widget: Widget, screen: Screen) -> bool:
    """Whether some widgets are this one, its holders and its parts, and no others."""
    found = set(found)
    return bool(found) and found <= {widget, *screen.ancestors(widget), *screen.descendants(widget)}


def _has_steady_id(widget: Widget) -> bool:
    return bool(widget.lasting_id) and (widget.has_compiled_id or not any(map(str.isdigit, widget.name)))


def _outline(widget: Widget) -> Selector:
    return by_id(widget) if _has_steady_id(widget) else Selector(class_name=widget.kind)


def _containing(field: TextField, text: str) -> Selector:
    return Selector(matches=(Match(field, text, partly=True),))


def _related(selector: Selector, link: Link, other: Selector) -> Selector:
    return replace(selector, relations=(*selector.relations, Relation(link, other)))
