"""Selectors that tell one screen from others by its furniture, and not by its data."""

from collections.abc import Iterator

from aurora_tui.generate.anatomy import Anatomy
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.selector import Match, Selector

LONGEST_LABEL = 40


def landmarks(screen: Screen, *, loose_texts: bool = True) -> list[Selector]:
    """The steadiest first: the ids of controls, the title, other ids, states, and then other labels."""
    anatomy = Anatomy(screen)
    named = [widget for widget in anatomy.front if widget.resource_id]
    fixed = [widget for widget in anatomy.front if anatomy.row_of(widget) is None]
    if not loose_texts:
        fixed = [widget for widget in fixed if widget not in anatomy.loose_texts]
    controls = [widget for widget in fixed if widget.resource_id and widget in anatomy.controls]
    found = [
        *map(by_id, controls),
        *(by_label(anatomy.title) if anatomy.title else ()),
        *map(by_id, sorted(named, key=lambda widget: not widget.label)),
        *(selector for widget in anatomy.front for selector in _by_state(widget, anatomy)),
        *(selector for widget in fixed for selector in by_label(widget)),
        *(each for widget in anatomy.front if not widget.text for each in by_label(widget)),
    ]
    return list(dict.fromkeys(found))


def by_id(widget: Widget) -> Selector:
    own = widget.resource_id.startswith(f"{widget.package}:id/") and widget.package != "android"
    return Selector(id=widget.name if own else widget.resource_id)


def by_label(widget: Widget) -> Iterator[Selector]:
    """What a field holds, numbers and long texts are data."""
    for match in (
        Match("text", "" if widget.editable else widget.text),
        Match("description", widget.description),
    ):
        label = str(match.value)
        if 0 < len(label) <= LONGEST_LABEL and not any(map(str.isdigit, label)):
            yield Selector(matches=(match,))


def _by_state(widget: Widget, anatomy: Anatomy) -> Iterator[Selector]:
    if widget.resource_id and widget in anatomy.controls:
        checked = ["checked" if widget.checked else "unchecked"] if widget.checkable else []
        for state in (*checked, "enabled" if widget.enabled else "disabled"):
            yield Selector(id=by_id(widget).id, states=(state,))
