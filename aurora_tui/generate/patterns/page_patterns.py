"""Patterns about a page's own widgets: toggle, there-and-back, attach, and surviving rotation."""

from collections.abc import Iterator

from aurora_tui.analysis.lists import ICON_WIDTH
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.app_model import ITEM
from aurora_tui.generate.patterns.forms import submit_button
from aurora_tui.generate.patterns.naming import outline, saying
from aurora_tui.generate.patterns.segment import Claim, TraceSegment
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector, quoted

KEPT = 5
CHANGING = frozenset({"delete", "delete_all", "move", "search", "mark", "submit", "confirm", "next"})
SCREENS_FOR_A_RULE = 4
NEARLY_ALWAYS = 0.7
MAIN = frozenset({"add", "add_to_cart"})


def toggled(segment: TraceSegment) -> Iterator[Claim]:
    """A switch flips, a choice is marked, or a button's words turn into their opposite."""
    start, page = segment.start, segment.app_model.page(segment.before.screen)
    stays = segment.app_model.page(start.before) is page is segment.app_model.page(start.after)
    if not (stays and start.target and segment.flip):
        return
    if not segment.item and _is_later_chip(start.target, segment.before):
        return
    was, now = segment.flip
    lasting = " after a restart" if segment.did("restart") else " for good" * (len(segment.steps) > 1)
    way = "on" if "checked" in now.states else "off" if "unchecked" in now.states else "over"
    says = f"It is {now.states[-1]}." if now.states else f"It now says {now.matches[0].value}."
    title = f"{segment.label} on {segment.place} switches {way}{lasting}"
    yield Claim(title, says, [str(now)], [str(was)])


def chosen(segment: TraceSegment) -> Iterator[Claim]:
    """The page shows what was chosen in its menu."""
    start = segment.start
    if segment.item or not start.target or not segment.app_model.structure(start.before).is_overlay:
        return
    choice = segment.naming.labelled(start.target, start.before)
    if choice and choice.exists(segment.after.screen) and not choice.exists(segment.before.screen):
        title = f"{segment.place} shows {segment.label} once it is chosen"
        yield Claim(title, "The page shows the choice.", [str(choice)], [f"no {choice}"])


def led(segment: TraceSegment) -> Iterator[Claim]:
    """A control opens the page or the dialog that bears its name."""
    app_model, start, title = segment.app_model, segment.start, segment.after.title
    if segment.item or not (title and start.target) or start.target in segment.before.tabs:
        return
    is_new = (
        app_model.page(start.after) is not app_model.page(segment.before.screen)
        and start.after.package == app_model.app
    )
    if is_new and title.text.casefold() == segment.label.casefold() and not segment.after.counters:
        says, holds = f"The title is {title.text}.", [quoted(title.text)]
        yield Claim(f"{segment.label} opens from {segment.place}", says, holds, proves_page=True)


def kept(segment: TraceSegment) -> Iterator[Claim]:
    """There and back: a page still has its buttons and pictures after a visit to another, or a choice."""
    app_model, before, after, steps = segment.app_model, segment.before, segment.after, segment.steps
    page, passed = app_model.page(before.screen), [app_model.page(step.after) for step in steps]
    start = app_model.page(segment.start.before)
    is_on_item = segment.item and segment.evidence.start > segment.first
    is_deeper = is_on_item or (start is not page and not start.is_overlay)
    if is_deeper or segment.meanings & CHANGING or not all(map(app_model.is_own, passed)):
        return
    has_left = any(not each.is_overlay for each in passed[:-1] if each is not page)
    is_visit = has_left and segment.goes_back(steps[-1]) and not segment.did("type")
    is_choice = steps[-1].move.gesture == "tap" and len(steps) > 1 and segment.meanings <= {"edit"}
    things = {w: each for w in _furniture(segment, before) if (each := _fixture(segment, w, before))}
    pictures, buttons = {}, {}
    for widget, thing in reversed(things.items()):
        shown = [thing.exists(each.screen) for each in page.screens]
        if _is_picture(widget, before) and not all(shown):
            pictures[str(thing)] = thing
        elif not _is_picture(widget, before) and shown[0]:
            buttons[str(thing)] = thing
    for what, group, applies in (
        ("buttons", buttons, is_visit),
        ("pictures", pictures, is_visit or is_choice),
    ):
        lost = [name for name, each in group.items() if not each.exists(after.screen)]
        if applies and (names := sorted(list(dict.fromkeys([*lost, *group]))[:KEPT])):
            yield Claim(
                f"{segment.place} keeps its {what} after {'a visit to ' * is_visit}{segment.label}",
                "It shows what it showed before.",
                names,
                names,
                doubt=f"{lost[0]} was gone afterwards" if lost else "",
            )


def furnished(segment: TraceSegment) -> Iterator[Claim]:
    """Adding gives the page something that it lacked, and removing takes it away."""
    fetches = any(step.after.package != segment.app_model.app for step in segment.steps)
    adds, removes = fetches or "add" in segment.meanings, "delete" in segment.meanings
    if segment.item or segment.texts or adds == removes:
        return
    richer, poorer = (segment.after, segment.before) if adds else (segment.before, segment.after)
    things = (_fixture(segment, w, richer) for w in _furniture(segment, richer) if _is_picture(w, richer))
    thing = next((each for each in things if each and not each.exists(poorer.screen)), None)
    if thing and adds:
        yield Claim(
            f"{segment.label} adds to {segment.place}",
            "The page shows what was added.",
            [str(thing)],
            [f"no {thing}"],
        )
    elif thing:
        title = f"{segment.label} takes away from {segment.place}"
        yield Claim(title, "The page no longer shows it.", [f"no {thing}"], [f"count {thing} == 1"])


def offered(segment: TraceSegment) -> Iterator[Claim]:
    """An invariant: a page that nearly always has its main button should always have it."""
    structure, page = segment.before, segment.app_model.page(segment.before.screen)
    screens = [each for each in page.screens if not each.screen.keyboard]
    for widget in _main_buttons(segment) if len(screens) >= SCREENS_FOR_A_RULE else ():
        label, button = structure.label(widget), segment.naming.control(widget, structure.screen)
        lacking = [each for each in screens if not button.exists(each.screen)]
        is_replaced = any(
            len(each.controls) - len(each.rows) >= len(structure.controls) - len(structure.rows)
            for each in lacking
        )
        is_needed = str(button) in segment.naming.anchors(structure.screen)
        if len(lacking) <= (1 - NEARLY_ALWAYS) * len(screens) and not (is_replaced or is_needed):
            yield Claim(f"{segment.place} always offers {label}", f"{label} is there.", [str(button)])


def survived_rotation(segment: TraceSegment) -> Iterator[Claim]:
    for text, variable in segment.texts.items():
        if field := next((w for w in segment.after.fields if w.text == text), None):
            title = f"What is typed for {segment.label} on {segment.place} survives rotation"
            yield Claim(title, "The field still has the text.", [str(saying(outline(field), variable))])


def _main_buttons(segment: TraceSegment) -> Iterator[Widget]:
    structure, intents = segment.before, segment.intents
    submit = submit_button(structure, intents) if structure.fields else None
    for widget in _furniture(segment, structure):
        if widget in structure.controls and widget != submit and intents.of(widget, structure) & MAIN:
            yield widget


def _is_later_chip(widget: Widget, structure: Structure) -> bool:
    """Two of a group of chips speak for all."""
    chips = [w for w in structure.controls if w.checkable and w.box.width < structure.screen.size.width / 2]
    return widget in chips[2:]


def _furniture(segment: TraceSegment, structure: Structure) -> Iterator[Widget]:
    """Buttons and pictures that belong to no row, and are no way out of the page."""
    for widget in structure.front:
        is_button = structure.control_of(widget) == widget and not (widget.editable or widget.checkable)
        is_way_out = widget in structure.tabs or (is_button and "up" in segment.intents.of(widget, structure))
        is_in_row = structure.row_of(widget) or structure.may_be_cut(widget) or structure.is_docked(widget)
        is_of_item = is_in_row or segment.app_model.signature(widget, structure.screen).endswith(ITEM)
        if (is_button or _is_picture(widget, structure)) and not (is_way_out or is_of_item):
            yield widget


def _is_picture(widget: Widget, structure: Structure) -> bool:
    """Larger than an icon."""
    is_image = "Image" in widget.kind or bool(widget.description and not structure.control_of(widget))
    return is_image and widget.box.width > ICON_WIDTH * structure.screen.size.width


def _fixture(segment: TraceSegment, widget: Widget, structure: Structure) -> Selector | None:
    return outline(widget) if widget.resource_id else segment.naming.labelled(widget, structure.screen)
