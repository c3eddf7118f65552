"""The stories of one item: it is made, changed and deleted, and totals follow it."""

from collections.abc import Iterator
from functools import partial

from aurora_tui.analysis.screen import QUESTION_MARKS
from aurora_tui.generate.lifecycle.collection import (
    OTHER,
    Collection,
    ItemControls,
    is_about,
    need,
    undo_swipe,
)
from aurora_tui.generate.lifecycle.entries import AMOUNT, NAME
from aurora_tui.generate.lifecycle.forms import FormFinisher
from aurora_tui.generate.lifecycle.pilot import Steps, prefixed
from aurora_tui.generate.lifecycle.places import Place, is_in_site, is_overlay, title_of
from aurora_tui.generate.lifecycle.selectors import is_wordless_button, number_selectors
from aurora_tui.generate.lifecycle.stage import Stage, Take
from aurora_tui.generate.patterns.intents import lone_button, positive_button
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Selector

NEW, NEWER = "new_", "newer_"
"""The prefixes of the variables of a first change, and of a second."""
CONFIRMATIONS = 2
AGREEING = frozenset({"confirm", "delete", "accept"})
LONGEST_FORM = 9
"""How many viewports of an item's page are searched for the button that deletes it."""
MOST_TOTALS = 24
ROSE, FELL = "> {}", "< {}"


def story_of_creating(stage: Stage, items: Collection) -> None:
    """A new item is listed and counted, also after a restart."""
    title = f"A new {items.noun} is listed" if items.form else f"What is added shows in {items.place.name}"
    title = f"A new {items.noun} shows in {items.place.name}" if items.first else title
    with stage.take("create", items.source, title, f"Add {items.one}.") as take:
        if items.numbers and not _are_always_shown(items):
            items.create(stage, OTHER)
        take.remember(items.numbers)
        items.create(stage)
        take.expect(str(items.shown()), f"The list has that {items.noun}.")
        items.numbers = take.compare(items.numbers, _changes(items, "+"), "Its count or total has risen.")
        take.title += (" and counted" if items.form else " and in its total") if items.numbers else ""
        if not items.first and survives_restart(stage, items.place):
            take.notice(str(items.shown()), "It is still there after a restart.")


def story_of_editing(stage: Stage, items: Collection) -> None:
    """What is changed in an item's form is kept."""
    pilot, title = stage.pilot, f"Changes to {items.one} are kept"
    says = f"Add {items.one}, change it, save it, and open it again."
    with stage.take("edit", items.source, title, says) as take:
        items.create(stage)
        found: list[s.Step] = []
        with pilot.instead(found):
            found += next(_ways_to_form(stage, items), ())
        need(found, "form for an item")
        items.edit = tuple(found)
        keeps_changes(stage, take, items.place, items.edit, items)


def keeps_changes(
    stage: Stage, take: Take, place: Place, way: Steps, items: Collection | None = None
) -> None:
    """Change the form in front, which `way` opened from a place, and expect the changes when it is reopened.

    Blank fields are written twice, since replacing a text is another matter than writing the first.
    """
    pilot, earlier = stage.pilot, items.form if items else None
    for prefix in (NEW, NEWER):
        form = FormFinisher(stage, None if stage.atlas.here is place else place).change(prefix, earlier)
        need(form.texts, "field for any word")
        need(form.is_submitted or not is_in_site(pilot.screen), "button that saves")
        stage.atlas.go(place)
        if items and any(entry.variable == prefix + NAME for entry in form.texts):
            take.expect(str(items.shown(prefix)), "The list has the new name.")
            way = prefixed(way, prefix)
        pilot.do(*way)
        if form.replaces_text:
            break
        earlier = form
    says = "The form has the new values."
    for entry in form.texts:
        if entry.replaces_own:
            take.expect(entry.kept, says)
        else:
            # A field such as a comment on the change is blank each time.
            take.notice(entry.kept, says)
    if number := form.number:
        take.notice(f"number in {number.target} == ${number.variable}")


def story_of_deleting(stage: Stage, items: Collection) -> None:
    """A deleted item is gone for good, and the next one stays."""
    need(items.may_be_deleted, "control of an item")
    title = f"Deleting {items.one} removes it, and no other"
    title = title if items.form else f"Removing an item from {items.place.name} removes it, and no other"
    with stage.take("delete", items.source, title, "Add two, and delete the first.") as take:
        items.create_two(stage)
        take.remember(items.numbers[-1:])
        delete(stage, items)
        take.expect(f"no {items.shown()}", f"That {items.noun} is gone.")
        take.expect(str(items.shown(OTHER)), "The other is still listed.")
        take.compare(items.numbers, _changes(items, "-"), "The count or total has fallen.")


def delete(stage: Stage, items: Collection) -> None:
    """Delete the item in `NAME`, and end on the list. The way is looked for if it is not known."""
    pilot = stage.pilot
    if items.delete:
        pilot.do(*items.delete)
        return
    found: list[s.Step] = []
    with pilot.instead(found):
        way, control = next(_ways_to_delete(stage, items), ((), None))
        need(control, "way to delete an item")
        with pilot.noting() as rest:
            before = pilot.screen
            pilot.do(f"tap {control}")
            confirm(stage, before)
            stage.atlas.go(items.place)
            undo_swipe(stage, items.place, way)
        found += [*way, *rest]
    items.delete = tuple(found)


def confirm(stage: Stage, before: Screen) -> None:
    """Say yes to whatever the app asks about the last tap, which was made on the screen `before`."""
    pilot = stage.pilot
    for _ in range(CONFIRMATIONS):
        is_new_page = not stage.atlas.here and is_in_site(pilot.screen)
        if is_new_page and title_of(pilot.screen).endswith(QUESTION_MARKS):
            # A page that asks may have its button far down, under the site's menus.
            button = next(filter(None, (_yes(stage, before) for _ in pilot.viewports())), None)
            need(button, "button that says yes")
        else:
            button = _yes(stage, before)
        if not button:
            return
        before = pilot.screen
        pilot.tap(button)


def _yes(stage: Stage, before: Screen) -> Widget | None:
    """The button that agrees: in a dialog, in the list itself, or on a page about the item in `NAME`."""
    pilot = stage.pilot
    screen, structure, is_list = pilot.screen, pilot.structure, stage.atlas.here is not None
    if structure.is_overlay and (button := positive_button(structure, stage.intents)):
        return button
    is_page = not (is_list or is_overlay(screen))
    if is_page and not is_about(str(pilot.value_of(NAME)), screen):
        return None
    old = {label_of(widget, before) for widget in before.top} if is_list else set()
    labels = {w: label_of(w, screen) for w in structure.controls if "Button" in w.kind and not w.checkable}
    agreeing = [
        button
        for button, label in labels.items()
        if label not in old and (stage.meanings(button) & AGREEING or label.endswith("?"))
    ]
    if not agreeing:
        return lone_button(structure, pilot.driver.vocabulary) if is_page else None
    # Several alike belong to the rows of some other list.
    return agreeing[0] if [*labels.values()].count(labels[agreeing[0]]) == 1 else None


def story_of_quantity(stage: Stage, items: Collection) -> None:
    """A larger quantity of an item raises the totals."""
    pilot, controls = stage.pilot, ItemControls(stage, items)
    title = f"A larger quantity raises the totals of {items.place.name}"
    with stage.take("total", items.source, title, "Add an item, and raise its quantity by one.") as take:
        items.create(stage)
        with pilot.instead():
            controls.show()
        fields = controls.in_row(lambda widget: widget.editable and text_of(widget).isdecimal())
        need(fields and items.numbers, "quantity")
        pilot.do(f"let quantity = number in {fields[0]}")
        take.remember(items.numbers)
        pilot.do(f"type $quantity + 1 into {fields[0]}", "press enter", "hide keyboard")
        take.compare(items.numbers, [ROSE], "Each total is larger than before.")


def story_of_total(stage: Stage, items: Collection, page: Place) -> None:
    """A total on another page follows the amount of an item, as that is added and changed."""
    pilot, atlas = stage.pilot, stage.atlas
    title = f"The total in {page.name} follows the amount of {items.one}"
    with stage.take(
        "total",
        items.source if page.is_late else page,
        title,
        f"Add {items.one}, and look at the total before and after.",
        afresh=False,
    ) as take:
        if page.is_late:
            items.create(stage, OTHER)
        atlas.go(page)
        totals: list[Selector] = []
        for screen in pilot.viewports():
            seen = [each for each in number_selectors(screen, pilot.typed) if each not in totals]
            for each in seen[: MOST_TOTALS - len(totals)]:
                pilot.do(s.ScrollTo(each))
                take.remember([each])
                totals.append(each)
        items.create(stage)
        atlas.go(page)
        # Each further total would be one more way for a check to end without a verdict.
        totals = take.compare(totals, [f"== {{}} + ${AMOUNT}"], "It has risen by the amount.", most=1)
        need(totals, "total")
        if items.edit:
            atlas.go(items.place)
            pilot.do(*items.edit)
            form = FormFinisher(stage).change(NEW, items.form)
            if form.number:
                atlas.go(page)
                take.compare(totals, [f"== {{}} + ${NEW}{AMOUNT}"], "It follows a change of the amount.")


def survives_restart(stage: Stage, place: Place) -> bool:
    """Restart the app and go to a place, unless that takes a log-in. Return whether it was done."""
    if stage.atlas.restart_logs_out:
        return False
    stage.atlas.restart_to(place)
    return True


def _are_always_shown(items: Collection) -> bool:
    """Whether the list's numbers were there before an item was added, and are seen where one is added."""
    screens = items.place.screens
    return items.source is items.place and all(any(map(each.exists, screens)) for each in items.numbers)


def _changes(items: Collection, sign: str) -> list[str]:
    """How a number may follow the coming or going of an item."""
    if not items.form:
        return [ROSE if sign == "+" else FELL]
    return [f"== {{}} {sign} {step}" for step in ("1", *([f"${AMOUNT}"] if items.form.number else []))]


def _ways_to_form(stage: Stage, items: Collection) -> Iterator[Steps]:
    """The steps to each form of the item. The form is in front when they are given."""
    pilot, controls = stage.pilot, ItemControls(stage, items)
    assert items.form
    name, word = items.form.texts[0], pilot.value_of(NAME)
    has_more = False
    for way, is_list in controls.surfaces():
        has_more = has_more or not is_list or bool(controls.in_row(lambda widget: not widget.checkable))
        if not is_list and any(name.is_held_by(field, word) for field in stage.entry_fields()):
            yield way
        for control in _controls(stage, controls, "edit", is_list=is_list, viewports=1):
            if pilot.tries(s.Touch(control)) and any(map(stage.entry_fields, pilot.viewports(2))):
                yield (*way, s.Touch(control))
    items.may_be_deleted = has_more


def _ways_to_delete(stage: Stage, items: Collection) -> Iterator[tuple[Steps, Selector]]:
    """The steps to each control that deletes the item, with that control, which is then in view."""
    controls = ItemControls(stage, items)
    for way, is_list in controls.surfaces():
        found = _controls(stage, controls, "delete", is_list=is_list, viewports=LONGEST_FORM)
        if is_list and not found:
            found = controls.in_row(partial(_is_cross, stage, is_revealed=bool(way)))
        yield from ((way, control) for control in found[:1])


def _controls(
    stage: Stage, controls: ItemControls, meaning: str, *, is_list: bool, viewports: int
) -> list[Selector]:
    """The item's control with a meaning: in its row, or anywhere on a page of its own."""
    if is_list:
        return controls.in_row(lambda widget: not widget.editable and meaning in stage.meanings(widget))[:1]
    found = None
    for screen in stage.pilot.viewports(viewports):
        control = stage.control_for([meaning])
        found = stage.pilot.selector(control) if control else None
        # A form has buttons that remove its parts.
        if control and found and (is_overlay(screen) or stage.intents.is_bare(label_of(control, screen))):
            return [found]
    return [found] if found else []


def _is_cross(stage: Stage, widget: Widget, *, is_revealed: bool) -> bool:
    """Whether a control of a row only shows a cross. One that `is_revealed` by a swipe may say nothing."""
    screen = stage.pilot.screen
    is_symbol = not any(map(str.isalpha, label_of(widget, screen).strip("xX")))
    return (is_symbol and "close" in stage.meanings(widget)) or (
        is_revealed and is_wordless_button(widget, screen)
    )
