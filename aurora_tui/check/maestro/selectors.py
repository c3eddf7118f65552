"""A property's selectors as Maestro's, which know ids, texts and four states, but no classes."""

from collections.abc import Collection

from aurora_tui.check.maestro.commands import Element, pattern
from aurora_tui.properties.export.source import NoEquivalentError
from aurora_tui.screen.masking import MASK
from aurora_tui.screen.selector import STATES, Relation, Selector

FLAGS = ("checked", "selected", "enabled", "focused")
USUAL_STATES = {
    "unchecked": "checked",
    "unselected": "selected",
    "enabled": "disabled",
    "unfocused": "focused",
}
"""The states that nearly every widget is in, each with its opposite."""
SIDES = {"above": ("above", -1), "below": ("below", 0), "left of": ("leftOf", -1), "right of": ("rightOf", 0)}
"""For each direction, Maestro's word, and the index of the nearest of all that lie that way."""
EXACT_LINKS = ("has", "inside", "child of", "beside")


def element_of(selector: Selector, typed: Collection[str] = (), *, is_read: bool = False) -> Element:
    """The element that is most like a selector. Raises `NoEquivalentError` if none is like it at all.

    `typed` are the texts that may still stand in a field. One that `is_read` must have a text.
    """
    own = _plain(selector, typed)
    if not own and is_read and any(each.link in SIDES for each in selector.relations):
        own = {"text": ".+"}
    # Whatever else has the same widget inside it would be read in its place.
    if not own or (is_read and own.keys() == {"containsDescendants"}):
        raise NoEquivalentError(f"`{selector}`, which has no id or text")
    element = dict(own)
    for relation in selector.relations:
        element |= _related(own, relation)
    return element | ({"index": selector.position} if isinstance(selector.position, int) else {})


def sign_of(element: Element) -> Element:
    """An element that is there whenever this one is. Maestro waits for it, as it does not for a `childOf`."""
    holder = element.get("childOf")
    is_implied = (
        holder and "index" not in holder and element.keys().isdisjoint(("index", *dict(SIDES.values())))
    )
    return holder if holder and is_implied else element


def is_exact(selector: Selector) -> bool:
    """Whether its element says all that a selector does. An id stands for a class."""
    links = [each.link for each in selector.relations if each.link != "has"]
    return (
        bool(selector.id or not selector.class_name)
        and selector.position != "random"
        and all(STATES[state][0] in FLAGS for state in selector.states)
        and len(links) <= 1
        and all(each.link in EXACT_LINKS and _is_plain(each.other) for each in selector.relations)
    )


def row_holding(one: Element, other: Element) -> Element:
    """The smallest element that holds two others. Of all that do, it comes last by its place."""
    return {"containsDescendants": [one, other], "index": -1}


def _is_plain(selector: Selector) -> bool:
    """Whether a selector loses nothing inside a relation, where Maestro heeds no other but `has`."""
    has_only = all(each.link == "has" for each in selector.relations)
    return has_only and selector.position is None and is_exact(selector) and bool(_plain(selector))


def _plain(selector: Selector, typed: Collection[str] = ()) -> Element:
    """The element for a selector's own terms and what it has. It is empty if any widget would do."""
    element: Element = {"id": pattern(selector.id)} if selector.id else {}
    if selector.matches:
        element["text"] = _text_of(selector)
        if not selector.id and selector.class_name and selector.matches[0].value in typed:
            # Only the class tells it from the field into which its text was typed.
            element["focused"] = False
    # Maestro takes the deepest widget that is in a state, so a usual one alone would say nothing.
    states = [each for each in selector.states if element or each not in USUAL_STATES]
    element |= {flag: wanted for flag, wanted in map(STATES.__getitem__, states) if flag in FLAGS}
    inner = [_plain(each.other) for each in selector.relations if each.link == "has"]
    return element | ({"containsDescendants": list(filter(None, inner))} if any(inner) else {})


def _text_of(selector: Selector) -> str:
    match, *others = selector.matches
    if others or not match.value or not isinstance(match.value, str) or MASK in match.value:
        raise NoEquivalentError(f"the texts in `{selector}`")
    # Maestro ignores case unless it is told not to.
    return f".*{pattern(match.value)}.*" if match.partly else f"(?-i){pattern(match.value)}"


def _related(own: Element, relation: Relation) -> Element:
    """What a relation adds to an element."""
    if relation.link == "without":
        raise NoEquivalentError("`without`")
    other = _plain(relation.other)
    if not other or relation.link == "has":
        return {}
    match relation.link:
        case "inside" | "child of":
            key = "containsDescendants"
            return {"childOf": other | {key: [*other.get(key, ()), own]}}
        case "beside":
            # Some releases look only at the first match of `containsChild`, so that is the one with a text.
            first, second = (other, own) if "text" in other else (own, other)
            return {"childOf": {"containsChild": first, "containsDescendants": [second]}}
        case "near":
            return {"childOf": row_holding({"id": own["id"]} if "id" in own else own, other)}
        case _:
            side, nearest = SIDES[relation.link]
            in_line = {"childOf": row_holding(own, other)} if side.endswith("Of") else {}
            return {side: other, **in_line, "index": nearest}
