"""Evidence in the words of the property language, so that a model can copy its selectors."""

from collections import Counter
from collections.abc import Iterable

from aurora_tui.generate.evidence import Evidence, EvidenceStep
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Match, Relation, Selector, by_id, quoted, selector_for
from aurora_tui.screen.selector_index import TextField

MAX_WIDGETS = 40
MAX_CHANGES = 15
TEXT_LENGTH = 60
FIELDS: tuple[TextField, ...] = ("text", "description", "hint")


def transcript(evidence: Evidence, detailed: int) -> list[dict[str, object]]:
    """Each step, and what the last `detailed` of them changed."""
    plain = len(evidence.steps) - detailed
    return [
        {"step": _line(step) if step.before.package == evidence.app else "in another app"}
        | (_changes(step, evidence.app) if number >= plain else {})
        for number, step in enumerate(evidence.steps)
    ]


def widgets_of(screen: Screen, app: str) -> list[str]:
    """A selector for each of a screen's first widgets that says or does something."""
    return _first(_selectors(screen, app), MAX_WIDGETS)


def _line(step: EvidenceStep) -> str:
    move, target = step.move, step.target and selector_for(step.target, step.before)
    if move.gesture == "type":
        return f"type {f'form {move.column}' if move.column else quoted(move.text)} into {target}"
    if move.gesture in ("back", "enter"):
        return f"press {move.gesture}"
    if target and move.gesture.startswith("swipe"):
        return f"{move.gesture} on {target}"
    return f"{move.gesture} {target or ''}".strip()


def _changes(step: EvidenceStep, app: str) -> dict[str, object]:
    was, now = Counter(_selectors(step.before, app)), Counter(_selectors(step.after, app))
    return {
        "appeared": _first((now - was).elements(), MAX_CHANGES),
        "vanished": _first((was - now).elements(), MAX_CHANGES),
    }


def _selectors(screen: Screen, app: str) -> list[str]:
    if screen.package != app:
        return ["(another app)"]
    telling = (w for w in screen.top if w.box.area and (w.label or w.checkable or (w.name and w.interactive)))
    return [str(_selector(widget, screen)) for widget in telling]


def _selector(widget: Widget, screen: Screen) -> Selector:
    texts = ((field, getattr(widget, field)) for field in FIELDS)
    matches = tuple(
        Match(field, text[:TEXT_LENGTH], len(text) > TEXT_LENGTH) for field, text in texts if text
    )
    states = _states(widget)
    inner = "" if matches or widget.name else label_of(widget, screen)[:TEXT_LENGTH]
    relations = (Relation("has", Selector(matches=(Match("text", inner, partly=True),))),) if inner else ()
    return Selector(by_id(widget).id, "", matches, states, relations)


def _states(widget: Widget) -> tuple[str, ...]:
    holding = {
        "checked": widget.checkable and widget.checked,
        "unchecked": widget.checkable and not widget.checked,
        "selected": widget.selected,
        "disabled": not widget.enabled,
    }
    return tuple(state for state, holds in holding.items() if holds)


def _first(lines: Iterable[str], limit: int) -> list[str]:
    listed = list(lines)
    return listed[:limit] + ([f"({len(listed) - limit} more)"] if len(listed) > limit else [])
