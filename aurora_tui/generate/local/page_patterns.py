"""Patterns about a page's own widgets: toggle, there-and-back, attach, and surviving rotation."""

from collections.abc import Iterator

from aurora_tui.generate.anatomy import ICON, Anatomy
from aurora_tui.generate.chart import ITEM
from aurora_tui.generate.local.forms import submit_button
from aurora_tui.generate.local.naming import outline, saying
from aurora_tui.generate.local.script import Claim, Stretch
from aurora_tui.screen import Widget
from aurora_tui.screen.selector import Selector, quoted

KEPT = 5
CHANGING = frozenset({"delete", "delete_all", "move", "search", "mark", "submit", "confirm", "next"})
SCREENS_FOR_A_RULE = 4
NEARLY_ALWAYS = 0.7
MAIN = frozenset({"add", "add_to_cart"})


def toggled(stretch: Stretch) -> Iterator[Claim]:
    """A switch flips, a choice is marked, or a button's words turn into their opposite."""
    start, page = stretch.start, stretch.chart.page(stretch.before.screen)
    stays = stretch.chart.page(start.before) is page is stretch.chart.page(start.after)
    if not (stays and start.target and stretch.flip):
        return
    if not stretch.item and _is_later_chip(start.target, stretch.before):
        return
    was, now = stretch.flip
    lasting = " after a restart" if stretch.did("restart") else " for good" * (len(stretch.steps) > 1)
    way = "on" if "checked" in now.states else "off" if "unchecked" in now.states else "over"
    says = f"It is {now.states[-1]}." if now.states else f"It now says {now.matches[0].value}."
    title = f"{stretch.label} on {stretch.place} switches {way}{lasting}"
    yield Claim(title, says, [str(now)], [str(was)])


def chosen(stretch: Stretch) -> Iterator[Claim]:
    """The page shows what was chosen in its menu."""
    start = stretch.start
    if stretch.item or not start.target or not stretch.chart.anatomy(start.before).is_overlay:
        return
    choice = stretch.naming.labelled(start.target, start.before)
    if choice and choice.exists(stretch.after.screen) and not choice.exists(stretch.before.screen):
        title = f"{stretch.place} shows {stretch.label} once it is chosen"
        yield Claim(title, "The page shows the choice.", [str(choice)], [f"no {choice}"])


def led(stretch: Stretch) -> Iterator[Claim]:
    """A control opens the page or the dialog that bears its name."""
    chart, start, title = stretch.chart, stretch.start, stretch.after.title
    if stretch.item or not (title and start.target) or start.target in stretch.before.tabs:
        return
    is_new = (
        chart.page(start.after) is not chart.page(stretch.before.screen) and start.after.package == chart.app
    )
    if is_new and title.text.casefold() == stretch.label.casefold() and not stretch.after.counters:
        says, holds = f"The title is {title.text}.", [quoted(title.text)]
        yield Claim(f"{stretch.label} opens from {stretch.place}", says, holds, proves_page=True)


def kept(stretch: Stretch) -> Iterator[Claim]:
    """There and back: a page still has its buttons and pictures after a visit to another, or a choice."""
    chart, before, after, steps = stretch.chart, stretch.before, stretch.after, stretch.steps
    page, passed = chart.page(before.screen), [chart.page(step.after) for step in steps]
    start = chart.page(stretch.start.before)
    is_on_item = stretch.item and stretch.evidence.start > stretch.first
    is_deeper = is_on_item or (start is not page and not start.is_overlay)
    if is_deeper or stretch.meanings & CHANGING or not all(map(chart.is_own, passed)):
        return
    has_left = any(not each.is_overlay for each in passed[:-1] if each is not page)
    is_visit = has_left and stretch.goes_back(steps[-1]) and not stretch.did("type")
    is_choice = steps[-1].move.gesture == "tap" and len(steps) > 1 and stretch.meanings <= {"edit"}
    things = {w: each for w in _furniture(stretch, before) if (each := _fixture(stretch, w, before))}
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
                f"{stretch.place} keeps its {what} after {'a visit to ' * is_visit}{stretch.label}",
                "It shows what it showed before.",
                names,
                names,
                doubt=f"{lost[0]} was gone afterwards" if lost else "",
            )


def furnished(stretch: Stretch) -> Iterator[Claim]:
    """Adding gives the page something that it lacked, and removing takes it away."""
    fetches = any(step.after.package != stretch.chart.app for step in stretch.steps)
    adds, removes = fetches or "add" in stretch.meanings, "delete" in stretch.meanings
    if stretch.item or stretch.texts or adds == removes:
        return
    richer, poorer = (stretch.after, stretch.before) if adds else (stretch.before, stretch.after)
    things = (_fixture(stretch, w, richer) for w in _furniture(stretch, richer) if _is_picture(w, richer))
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
    for widget in _main_buttons(stretch) if len(screens) >= SCREENS_FOR_A_RULE else ():
        label, button = anatomy.label(widget), stretch.naming.control(widget, anatomy.screen)
        lacking = [each for each in screens if not button.exists(each.screen)]
        is_replaced = any(
            len(each.controls) - len(each.rows) >= len(anatomy.controls) - len(anatomy.rows)
            for each in lacking
        )
        is_needed = str(button) in stretch.naming.anchors(anatomy.screen)
        if len(lacking) <= (1 - NEARLY_ALWAYS) * len(screens) and not (is_replaced or is_needed):
            yield Claim(f"{stretch.place} always offers {label}", f"{label} is there.", [str(button)])


def survived_rotation(stretch: Stretch) -> Iterator[Claim]:
    for text, variable in stretch.texts.items():
        if field := next((w for w in stretch.after.fields if w.text == text), None):
            title = f"What is typed for {stretch.label} on {stretch.place} survives rotation"
            yield Claim(title, "The field still has the text.", [str(saying(outline(field), variable))])


def _main_buttons(stretch: Stretch) -> Iterator[Widget]:
    anatomy, intents = stretch.before, stretch.intents
    submit = submit_button(anatomy, intents) if anatomy.fields else None
    for widget in _furniture(stretch, anatomy):
        if widget in anatomy.controls and widget != submit and intents.of(widget, anatomy) & MAIN:
            yield widget


def _is_later_chip(widget: Widget, anatomy: Anatomy) -> bool:
    """Two of a group of chips speak for all."""
    chips = [w for w in anatomy.controls if w.checkable and w.box.width < anatomy.screen.size.width / 2]
    return widget in chips[2:]


def _furniture(stretch: Stretch, anatomy: Anatomy) -> Iterator[Widget]:
    """Buttons and pictures that belong to no row, and are no way out of the page."""
    for widget in anatomy.front:
        is_button = anatomy.control_of(widget) == widget and not (widget.editable or widget.checkable)
        is_way_out = widget in anatomy.tabs or (is_button and "up" in stretch.intents.of(widget, anatomy))
        is_in_row = anatomy.row_of(widget) or anatomy.may_be_cut(widget) or anatomy.is_docked(widget)
        is_of_item = is_in_row or stretch.chart.signature(widget, anatomy.screen).endswith(ITEM)
        if (is_button or _is_picture(widget, anatomy)) and not (is_way_out or is_of_item):
            yield widget


def _is_picture(widget: Widget, anatomy: Anatomy) -> bool:
    """Larger than an icon."""
    is_image = "Image" in widget.kind or bool(widget.description and not anatomy.control_of(widget))
    return is_image and widget.box.width > ICON * anatomy.screen.size.width


def _fixture(stretch: Stretch, widget: Widget, anatomy: Anatomy) -> Selector | None:
    return outline(widget) if widget.resource_id else stretch.naming.labelled(widget, anatomy.screen)
