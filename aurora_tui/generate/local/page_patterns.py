"""Patterns about a page's own widgets: toggle, there-and-back, attach, and surviving rotation."""

from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.generate.anatomy import TITLE_BAR, Anatomy
from aurora_tui.generate.local.naming import outline, saying, stating
from aurora_tui.generate.local.script import Claim, Stretch
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector

KEPT = 4
CHANGING = frozenset({"delete", "delete_all", "move", "search", "mark", "submit", "confirm", "next"})
SCREENS_FOR_A_RULE = 4
NEARLY_ALWAYS = 0.7
MAIN = frozenset({"add", "add_to_cart"})


def toggled(stretch: Stretch) -> Iterator[Claim]:
    """A switch flips, a choice is marked, or a button's words turn into their opposite."""
    start, before, after = stretch.start, stretch.before, stretch.after
    chart, button = stretch.chart, stretch.start.target
    if not button or start.move.gesture != "tap" or chart.page(start.after) is not chart.page(before.screen):
        return
    if chart.page(start.before) is not chart.page(before.screen):
        return
    lasting = " after a restart" if stretch.did("restart") else " for good" * (len(stretch.steps) > 1)
    title = f"{stretch.label[:1].upper()}{stretch.label[1:]} on {stretch.place} switches"
    switch = next((w for w in (button, *start.before.descendants(button)) if w.checkable), None)
    if switch:
        target, was = _state_holder(stretch, switch), "checked" if switch.checked else "unchecked"
        now = "unchecked" if switch.checked else "checked"
        title = f"{title} {'off' if switch.checked else 'on'}{lasting}"
        yield Claim(title, f"It is {now}.", [str(stating(target, now))], [str(stating(target, was))])
        return
    twin = next((w for w in after.controls if (w.box, w.name) == (button.box, button.name)), None)
    old = stretch.naming.labelled(button, start.before)
    new = twin and stretch.naming.labelled(twin, after.screen)
    row = before.row_of(button)
    if twin and old and new and new != old and not (row and row.widget == button):
        near = stretch.selector(button, start.before).relations if row else ()
        holds, given = replace(new, relations=near), replace(old, relations=near)
        yield Claim(f"{title} over{lasting}", f"It now says {after.label(twin)}.", [str(holds)], [str(given)])


def kept(stretch: Stretch) -> Iterator[Claim]:
    """There and back: a page still has its buttons and pictures after a visit to another, or to a menu."""
    chart, before, after = stretch.chart, stretch.before, stretch.after
    page, steps = chart.page(before.screen), stretch.steps
    if stretch.texts or stretch.meanings & CHANGING or all(chart.page(s.after) is page for s in steps):
        return
    if (
        (stretch.item and stretch.evidence.start > stretch.first)
        or stretch.did("restart")
        or stretch.did("type")
    ):
        return
    touched = {step.target for step in steps}
    is_visit = steps[-1].move.gesture == "back" and all(s.after.package == chart.app for s in steps)
    things = {
        str(each): each
        for w in _furniture(stretch, before)
        if (is_visit or w not in touched) and (each := _fixture(stretch, w, before))
    }
    lost = [name for name, each in things.items() if not each.exists(after.screen)]
    if (
        lost
        and not is_visit
        and (stretch.meanings or (len(lost) > 1 and not _only_pictures(stretch, lost, things)))
    ):
        return
    extras = [
        name for name, each in things.items() if not all(each.exists(a.screen) for a in page.screens[:1])
    ]
    if not (is_visit or lost or extras) or any(s.after.package != chart.app for s in steps):
        return
    names = list(dict.fromkeys([*lost, *extras, *reversed(things)]))[:KEPT]
    if names:
        yield Claim(
            f"{stretch.place} is still whole after {'a visit to ' * is_visit}{stretch.label}",
            "It shows what it showed before.",
            sorted(names),
            sorted(names),
            doubt=f"{lost[0]} was gone afterwards" if lost else "",
        )


def furnished(stretch: Stretch) -> Iterator[Claim]:
    """Adding gives the page something that it lacked, and removing takes it away."""
    adds, removes = "add" in stretch.meanings, "delete" in stretch.meanings
    if stretch.item or stretch.texts or adds == removes:
        return
    richer, poorer = (stretch.after, stretch.before) if adds else (stretch.before, stretch.after)
    things = (_fixture(stretch, widget, richer) for widget in _furniture(stretch, richer))
    thing = next((each for each in things if each and not each.exists(poorer.screen)), None)
    if thing and adds:
        yield Claim(
            f"{stretch.label} adds to {stretch.place}",
            "The page shows what was added.",
            [str(thing)],
            [f"no {thing}"],
        )
    elif thing:
        title = f"{stretch.label} takes away from {stretch.place}"
        yield Claim(title, "The page no longer shows it.", [f"no {thing}"], [f"count {thing} == 1"])


def offered(stretch: Stretch) -> Iterator[Claim]:
    """An invariant: a page that nearly always has its main button should always have it."""
    anatomy, page = stretch.before, stretch.chart.page(stretch.before.screen)
    screens = [each for each in page.screens if not each.screen.keyboard]
    for widget in anatomy.controls if len(screens) >= SCREENS_FOR_A_RULE else ():
        label = anatomy.label(widget)
        if anatomy.row_of(widget) or widget.editable or not stretch.intents.of(widget, label) & MAIN:
            continue
        button = stretch.naming.control(widget, anatomy.screen)
        lacking = [each for each in screens if not button.exists(each.screen)]
        is_replaced = any(
            len(each.controls) - len(each.rows) >= len(anatomy.controls) - len(anatomy.rows)
            for each in lacking
        )
        is_needed = any(other == str(button) for other in stretch.naming.anchors(anatomy.screen))
        if len(lacking) <= (1 - NEARLY_ALWAYS) * len(screens) and not (is_replaced or is_needed):
            yield Claim(f"{stretch.place} always offers {label}", f"{label} is there.", [str(button)])


def survived_rotation(stretch: Stretch) -> Iterator[Claim]:
    for text, variable in stretch.texts.items():
        if field := next((w for w in stretch.after.fields if w.text == text), None):
            title = f"What is typed for {stretch.label} on {stretch.place} survives rotation"
            yield Claim(title, "The field still has the text.", [str(saying(outline(field), variable))])


def _state_holder(stretch: Stretch, switch: Widget) -> Selector:
    return stretch.selector(switch, stretch.start.before)


def _furniture(stretch: Stretch, anatomy: Anatomy) -> list[Widget]:
    """Controls and described pictures that belong to no item and to no bar of tabs."""
    screen, found = anatomy.screen, []
    for widget in anatomy.front:
        control = anatomy.control_of(widget)
        is_picture = control is None and (widget.description or (widget.name and "Image" in widget.kind))
        is_button = control == widget and not (widget.editable or widget.checkable or anatomy.row_of(widget))
        is_bar = widget in anatomy.tabs or (
            widget.box.centre.y < TITLE_BAR * screen.size.height
            and "up" in stretch.intents.of(widget, anatomy.label(widget))
        )
        if (is_picture or is_button) and not (is_bar or stretch.chart.item_of(widget, screen)):
            found.append(widget)
    return found


def _fixture(stretch: Stretch, widget: Widget, anatomy: Anatomy) -> Selector | None:
    return outline(widget) if widget.resource_id else stretch.naming.labelled(widget, anatomy.screen)


def _only_pictures(stretch: Stretch, lost: list[str], things: dict[str, Selector]) -> bool:
    return all("Image" in w.kind for name in lost for w in things[name].find(stretch.before.screen))
