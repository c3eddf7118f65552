"""The stories of items that can be ticked or marked, and of the views and buttons that go by their ticks."""

from dataclasses import dataclass, replace

from aurora_tui.generate.lifecycle.collection import OTHER, Collection, ItemControls, need, undo_swipe
from aurora_tui.generate.lifecycle.item_stories import confirm, delete, survives_restart
from aurora_tui.generate.lifecycle.pilot import Steps, prefixed
from aurora_tui.generate.lifecycle.places import is_overlay
from aurora_tui.generate.lifecycle.selectors import fixed_part, scrolled_by, selector_of, shape_of
from aurora_tui.generate.lifecycle.stage import Stage, Take
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import is_in_web_view, label_of
from aurora_tui.screen.selector import Selector

MOST_VIEWS = 4
BY_ONE = ("== {} - 1", "== {} + 1")


@dataclass(frozen=True)
class View:
    """A control that narrows a list to the items that are ticked, or to those that are not."""

    label: str
    control: Selector
    shows_ticked: bool


@dataclass(frozen=True)
class Marks:
    """The tick of a collection's items, and the views of its list."""

    items: Collection
    tick: Selector
    everything: Selector | None
    """The view of all items."""
    views: list[View]

    def state(self, state: str, prefix: str = "") -> str:
        """The condition that an item's tick is in a state."""
        return str(prefixed(replace(self.tick, states=(state,)), prefix))


def marks_of(stage: Stage, items: Collection) -> Marks:
    """Tell the story of ticking an item, and return what it showed. A tick that only selects has none."""
    pilot, controls = stage.pilot, ItemControls(stage, items)
    title, says = f"A tick on {items.one} is kept", "Add two, tick the second, and restart the app."
    with stage.take("mark", items.source, title, says) as take:
        items.create(stage, OTHER)
        items.create(stage)
        with pilot.instead():
            controls.show()
        ticks = controls.in_row(lambda widget: widget.checkable and not widget.checked)
        need(ticks, "tick")
        marks = Marks(items, ticks[0], None, [])
        take.remember(items.numbers)
        pilot.do(s.Touch(marks.tick))
        take.compare(items.numbers, BY_ONE, "The count follows the tick.")
        need(survives_restart(stage, items.place) and take.notice(marks.state("checked")), "lasting tick")
        take.promises.append("It is still ticked.")
        take.notice(marks.state("unchecked", OTHER), "The other is not.")
    return _with_views(stage, marks)


def story_of_button(stage: Stage, items: Collection, label: str) -> None:
    """A button in an item's row takes that item off the list or turns into another, and leaves the next."""
    pilot, controls, button = stage.pilot, ItemControls(stage, items), items.buttons[label]
    title = f"{label} takes {items.one} off {items.place.name}, and no other"
    with stage.take("mark", items.source, title, f"Add two, and tap {label} for one.") as take:
        items.create_two(stage)
        with pilot.instead():
            controls.show()
        old, before = controls.in_row(lambda widget: not widget.editable), pilot.screen
        pilot.do(s.Touch(button))
        if is_overlay(pilot.screen):
            confirm(stage, before)
        stage.atlas.go(items.place)
        if not pilot.checker.holds(parse_condition(str(items.shown()))):
            take.expect(f"no {items.shown()}", "That one is gone.")
            take.expect(str(items.shown(OTHER)), "The other is still listed.")
            return
        with pilot.instead():
            controls.show()
        new = [each for each in controls.in_row(lambda widget: bool(widget.label)) if each not in old]
        need(new, "change in the item's row")
        take.title = f"{label} on {items.one} is kept, and changes no other"
        take.expect(str(new[0]), "Its button has turned into another.")
        take.notice(str(prefixed(button, OTHER)), "The other's has not.")
        if survives_restart(stage, items.place):
            take.notice(str(new[0]), "It is still so after a restart.")


def story_of_view(stage: Stage, marks: Marks, view: View) -> None:
    """A view lists the items that it is for, and no others. A tick that was taken off counts as none."""
    items, pilot = marks.items, stage.pilot
    which = "ticked" if view.shows_ticked else "unticked again"
    title = f"{view.label} lists {items.one} that is {which}, and no other"
    with stage.take("filter", items.source, title, f"Add two, tick one, and tap {view.label}.") as take:
        items.create(stage, OTHER)
        items.create(stage)
        pilot.do(s.Touch(marks.tick))
        if not view.shows_ticked:
            pilot.do(s.Touch(prefixed(marks.tick, OTHER)), s.Touch(marks.tick))
        pilot.do(s.Touch(view.control))
        take.expect(str(items.shown()), f"The one that is {which} is listed.")
        take.expect(f"no {items.shown(OTHER)}", "The other is not.")
    _show_all(stage, marks)


def story_of_deleting_in_view(stage: Stage, marks: Marks, view: View) -> None:
    """Deleting in a narrowed list takes the item that was meant, and not one that is hidden."""
    items, pilot = marks.items, stage.pilot
    need(items.delete, "way to delete an item")
    title = f"Deleting {items.one} under {view.label} removes it, and no other"
    with stage.take(
        "delete", items.source, title, f"Add two, and delete the one that {view.label} lists."
    ) as take:
        items.create(stage, OTHER)
        items.create(stage)
        pilot.do(s.Touch(prefixed(marks.tick, "" if view.shows_ticked else OTHER)), s.Touch(view.control))
        delete(stage, items)
        _show_all(stage, marks)
        take.expect(f"no {items.shown()}", "That one is gone.")
        take.expect(str(items.shown(OTHER)), "The hidden one is still there.")


def story_of_ticking_all(stage: Stage, marks: Marks) -> None:
    """A tick over the list ticks every item, and the count follows."""
    items, pilot = marks.items, stage.pilot
    need(not _first_ticks(items), "list without other people's items")
    with stage.take(
        "mark", items.source, f"Ticking all ticks each {items.noun}", "Add one, and tick all."
    ) as take:
        items.create(stage)
        boxes = _ticks_of_page(stage, items)
        need(boxes, "tick for all items")
        take.remember(items.numbers)
        pilot.do(s.Touch(replace(boxes[0], states=("unchecked",))))
        need(take.notice(marks.state("checked"), "The new one is ticked."), "tick for all items")
        if take.compare(items.numbers, ["== 0"], "None is counted as left."):
            take.title += ", and leaves none to count"


def story_of_clearing(stage: Stage, marks: Marks) -> None:
    """A button that clears the ticked items takes those for good, and leaves the others."""
    items, pilot = marks.items, stage.pilot
    need(not any(tick.checked for tick in _first_ticks(items)), "list without other people's ticks")
    with stage.take(
        "delete", items.source, "Clear the ticked items", "Add two, tick one, and clear the ticked ones."
    ) as take:
        items.create(stage, OTHER)
        items.create(stage)
        pilot.do(s.Touch(marks.tick))
        way = _way_to_clearing(stage, take, marks)
        before = pilot.screen
        pilot.do(way[-1])
        confirm(stage, before)
        need(take.notice(str(items.shown(OTHER)), "The other stays."), "button for the ticked items")
        need(take.notice(f"no {items.shown()}", "The ticked one is gone."), "button for the ticked items")
        if survives_restart(stage, items.place):
            take.expect(f"no {items.shown()}", "It is still gone after a restart.")


def _way_to_clearing(stage: Stage, take: Take, marks: Marks) -> Steps:
    """The steps to the button that clears ticked items. All are taken but the last, which taps it."""
    pilot, items = stage.pilot, marks.items
    if marks.everything:
        pilot.do(s.ScrollTo(marks.everything))
    anchor = next(iter(pilot.find(marks.everything or items.name.handle)), None)
    holder = scrolled_by(anchor, pilot.screen) if anchor and is_in_web_view(anchor, pilot.screen) else None
    for way in ((), *([(s.Slide("left", holder),)] if holder else [])):
        pilot.do(*way)
        controls = (w for w in pilot.structure.controls if "delete_all" in stage.meanings(w))
        # "Clear" or "Delete all tasks" would take everything.
        control = next((w for w in controls if stage.hints_at(label_of(w, pilot.screen), "ticked")), None)
        if control and (target := pilot.selector(control)):
            label = fixed_part(label_of(control, pilot.screen))
            take.title = f"{label} removes a ticked {items.noun} for good, and no other"
            return (*way, s.Touch(target))
    undo_swipe(stage, items.place, way)
    need(None, "button for the ticked items")
    return ()


def _first_ticks(items: Collection) -> list[Widget]:
    """The tick boxes that a list's page had when it was first seen, before the stories made their items."""
    return [widget for screen in items.place.screens for widget in screen.top if widget.checkable]


def _ticks_of_page(stage: Stage, items: Collection) -> list[Selector]:
    """The selectors for the tick boxes of a list's page that are not in its list."""
    found = []
    for screen in items.place.latest[:1]:
        lists = [w for relation in items.shown().relations for w in relation.other.find(screen)]
        boxes = (
            w for w in screen.top if w.checkable and not any(each in lists for each in screen.ancestors(w))
        )
        found += [selector_of(box, screen, stage.pilot.typed) for box in boxes if lists]
    return list(filter(None, found))


def _with_views(stage: Stage, marks: Marks) -> Marks:
    """The marks with the views that stand beside "All". One item must be ticked, and the other not."""
    pilot, items = stage.pilot, marks.items
    link = next(filter(None, (stage.control_for(["all"]) for _ in pilot.viewports(2))), None)
    if link is None:
        return marks
    screen, views = pilot.screen, []
    kin = [w for w in pilot.structure.controls if w != link and shape_of(w, screen) == shape_of(link, screen)]
    marks = replace(marks, everything=pilot.selector(link))
    for label, control in [(label_of(w, screen), pilot.selector(w)) for w in kin[:MOST_VIEWS]]:
        if control and pilot.tries(s.Touch(control)) and stage.atlas.here is items.place:
            ticked, other = (pilot.checker.holds(parse_condition(str(items.shown(p)))) for p in ("", OTHER))
            views += [View(label, control, ticked)] if ticked != other else []
    _show_all(stage, marks)
    return replace(marks, views=views)


def _show_all(stage: Stage, marks: Marks) -> None:
    if marks.everything:
        stage.pilot.do(s.Touch(marks.everything))
