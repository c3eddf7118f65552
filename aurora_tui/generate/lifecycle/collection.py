"""A kind of item that the app keeps: how one is made, where it is listed, and where its controls are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.structure import is_level
from aurora_tui.analysis.vocabulary import words
from aurora_tui.generate.collections import names_page
from aurora_tui.generate.lifecycle.entries import NAME, Form
from aurora_tui.generate.lifecycle.forms import FormFinisher
from aurora_tui.generate.lifecycle.pilot import Steps, prefixed, steps_of
from aurora_tui.generate.lifecycle.places import Place, heading_of, is_in_site, is_overlay, title_of
from aurora_tui.generate.lifecycle.selectors import (
    ItemName,
    fixed_part,
    item_name,
    number_selectors,
    part_of_item,
    scrolled_by,
    selector_of,
)
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.execution.interpreter import Inconclusive
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.parsing import parse_selector
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_in_web_view, is_web_view, label_of, row_of, takes_taps
from aurora_tui.screen.selector import Selector

OTHER = "other_"
"""The prefix of the variables of a second item, which should be left as it is."""
LONGEST_LIST = 6
"""How many viewports of a list are searched for a new item."""
MOST_NUMBERS = 2
ROOM_FOR_CARD = 0.7
"""Below this share of its list's height, an item's name leaves too little room for its controls."""
ROW_BUTTONS = 2
"""How many buttons of an item's row are tried as ways to its controls, and how many get stories."""
MARKING = frozenset({"mark", "move", "switch", "skip"})
"""The meanings of the buttons that put an item into another state, or off until later."""
ANY_ITEM = "item"
"""The noun for items that the app gives no name."""
ARTICLES = frozenset({"a", "an", "the", "new", "another"})


@dataclass(eq=False)
class Collection:
    """A list of the app's, and how an item gets into it."""

    noun: str
    """What the app calls an item."""
    source: Place
    """Where an item is added."""
    place: Place
    """Where it is then listed."""
    add: Steps
    """The steps from the source that add an item, whose name is then in `NAME`."""
    name: ItemName
    form: Form | None
    """The form of a new item. There is none if items are chosen, as for a basket."""
    numbers: list[Selector] = field(default_factory=list)
    """The counts and sums on the list's page that may follow its items."""
    has_ticks: bool = False
    is_linked: bool = False
    """Whether an item's name takes a tap."""
    buttons: dict[str, Selector] = field(default_factory=dict)
    """The buttons in an item's row that may mark or move it, by their labels."""
    may_be_deleted: bool = True
    """Whether an item may have a control that deletes it, for all that has been seen."""
    show_all: Steps = ()
    """The steps that choose the view of all items, if the list may be in another."""
    edit: Steps = ()
    """The steps from the list to the item's form, once they are known."""
    delete: Steps = ()
    """The steps from the list to the list without the item, once they are known."""
    first: "Collection | None" = None
    """The list that these items were first found in, if this is a further one."""

    @property
    def one(self) -> str:
        """The noun with its article."""
        return f"{'an' if self.noun[0] in 'aeio' else 'a'} {self.noun}"

    def shown(self, prefix: str = "") -> Selector:
        """The selector for the name of an item in the list."""
        return prefixed(self.name.shown, prefix)

    def create(self, stage: Stage, prefix: str = "") -> None:
        """Add an item, and end on the list."""
        stage.atlas.go(self.source)
        steps = prefixed(self.add, prefix)
        if not self.form and steps[0] in stage.pilot.steps and prefix:
            # A second item is chosen further down.
            steps = (steps[0], *steps_of("swipe up", "swipe up"), *steps)
        stage.pilot.do(*steps)
        if self.form:
            stage.atlas.go(self.place)
            stage.dismiss_notice()
        stage.pilot.do(*(step for step in self.show_all if step not in stage.pilot.steps))

    def create_two(self, stage: Stage) -> None:
        """Add an item and then another, which is told from it by `OTHER`."""
        self.create(stage)
        self.create(stage, OTHER)
        if not self.form:
            stage.pilot.do(f"stop if ${NAME} == ${OTHER}{NAME}")


@dataclass(frozen=True, eq=False)
class NewItem:
    """An item that was made with a form, to find out where the app lists its kind."""

    noun: str
    label: str
    """What the control says that adds one."""
    source: Place
    opening: Steps
    filling: Steps
    """The steps that open the form from the source, and those that fill it in and submit it."""
    form: Form
    word: str
    """The made-up word in its name."""

    @property
    def add(self) -> Steps:
        """The steps from the source that add one."""
        return (*self.opening, *self.filling)

    def collection_at(self, stage: Stage, place: Place) -> Collection | None:
        """Its collection, if it was listed when the place in front was last looked over."""
        names = (item_name(self.word, NAME, screen) for screen in reversed(place.latest))
        if not (name := next(filter(None, names), None)):
            return None
        stage.pilot.evaluator.remembered[NAME] = self.word
        source, add = self.source, self.add
        # The control that made the first item may have been part of an empty page, and be gone.
        if source is not place and (button := self._button_on(place)):
            source, add = place, (s.Touch(button), *self.filling)
        collection = Collection(self.noun, source, place, add, name, self.form)
        collection.show_all = _showing_all(stage)
        return _with_numbers(stage, collection, place.latest)

    def look_at(self, stage: Stage, place: Place) -> Collection | None:
        """Go to a place and look it over, and return the item's collection if it is listed there."""
        stage.atlas.go(place)
        stage.dismiss_notice()
        _look_over(stage, place, self.word)
        return self.collection_at(stage, place)

    def _button_on(self, place: Place) -> Selector | None:
        """A place's own control for adding such an item."""
        top = place.latest[0]
        controls = analyse(top).structure.controls if self.noun != ANY_ITEM else []
        alike = (w for w in controls if not w.editable and fixed_part(label_of(w, top)) == self.label)
        return next(filter(None, (selector_of(each, top) for each in alike)), None)


def made_with_form(stage: Stage, place: Place, opening: Steps, label: str, *, inline: bool) -> NewItem | None:
    """Fill in the form in front, which `opening` opened. An `inline` one is a lone field of the place."""
    pilot = stage.pilot
    is_elsewhere = not inline and stage.atlas.here is not place
    titles = [title_of(pilot.screen), heading_of(pilot.screen)] if is_elsewhere else []
    with pilot.noting() as filling:
        form = FormFinisher(stage, place if is_elsewhere else None).create(inline=inline)
    if not form.texts:
        return None
    noun = next(filter(None, (_noun(stage, each) for each in (label, *titles))), ANY_ITEM)
    return NewItem(noun, label, place, opening, tuple(filling), form, str(pilot.value_of(NAME)))


def made_by_choice(stage: Stage, place: Place, button: Selector, label: str) -> Collection | None:
    """The collection to which a button adds its item, as "Add to basket" does. It is used once to find it."""
    pilot = stage.pilot
    caption = parse_selector(f"clickable above {button}")
    choose = steps_of(
        f"scroll to {caption}", f"let {NAME} = text of {caption}", f"tap {button} below ${NAME}"
    )
    pilot.do(*choose)
    need(not stage.hints_at(str(pilot.value_of(NAME)), "add_to_cart"), "name over the button")
    links = (w for w in pilot.structure.controls if "add_to_cart" not in stage.meanings(w))
    link = next((w for w in links if names_page(label, fixed_part(label_of(w, pilot.screen)))), None)
    if link is None or is_overlay(pilot.screen) or not pilot.value_of(NAME):
        return None
    with pilot.noting() as way:
        pilot.tap(link)
    home = stage.atlas.here or stage.atlas.add(Place([pilot.screen], (*place.route, *way), place, tuple(way)))
    screens = _look_over(stage, home, str(pilot.value_of(NAME)))
    names = (item_name(str(pilot.value_of(NAME)), NAME, screen) for screen in screens)
    if name := next(filter(None, names), None):
        return _with_numbers(stage, Collection(ANY_ITEM, place, home, (*choose, *way), name, None), screens)
    return None


Wanted = Callable[[Widget], bool]


class ItemControls:
    """The search for a control of the item in `NAME`: in its row, on its page, or in a menu of either."""

    def __init__(self, stage: Stage, collection: Collection) -> None:
        self._stage, self._pilot = stage, stage.pilot
        self._collection = collection

    def in_row(self, wanted: Wanted) -> list[Selector]:
        """The selectors for the wanted controls in the item's row, which must be in view."""
        pilot, shown = self._pilot, self._collection.shown()
        word = str(pilot.value_of(NAME))
        controls = (w for w in pilot.structure.controls if w.enabled and wanted(w))
        return list(filter(None, (part_of_item(w, shown, word, pilot.screen) for w in controls)))

    def show(self) -> None:
        """Go to the list, and bring the item into view."""
        self._stage.atlas.go(self._collection.place)
        self._pilot.scanner.hide_keyboard()
        pilot, handle = self._pilot, self._collection.name.handle
        pilot.do(s.ScrollTo(handle))
        scroller = pilot.structure.scroller
        if scroller and all(w.box.bottom > ROOM_FOR_CARD * scroller.box.bottom for w in pilot.find(handle)):
            pilot.scanner.scroll_down("see the whole row")

    def surfaces(self) -> Iterator[tuple[Steps, bool]]:
        """Open in turn each place that may have the item's controls.

        It yields the steps from the list, and whether what they opened is still the list.
        """
        pilot, place = self._pilot, self._collection.place
        self.show()
        openers = self._openers()
        yield (), True
        for number, opener in enumerate(openers):
            if number or self._stage.atlas.here is not place:
                self.show()
            before = pilot.screen
            if not pilot.tries(*opener) or pilot.screen.fingerprint == before.fingerprint:
                continue
            is_list = self._stage.atlas.here is place
            if not (is_list or is_overlay(pilot.screen) or is_about(str(pilot.value_of(NAME)), pilot.screen)):
                # It is the page of an author, a tag or a folder, whose buttons are not the item's.
                continue
            yield opener, is_list
            if not is_list and (menu := self._own_menu()):
                with pilot.noting() as deeper:
                    pilot.do(s.Touch(menu))
                yield (*opener, *deeper), False
            elif is_list:
                undo_swipe(self._stage, place, opener)

    def _own_menu(self) -> Selector | None:
        """The menu of the item whose page is in front, or else its name there if that is a button.

        A web site's own menu is on its first page too.
        """
        pilot, first_page = self._pilot, self._stage.atlas.first.top

        def is_sites(menu: Widget) -> bool:
            selector = pilot.selector(menu)
            return is_in_site(pilot.screen) and selector is not None and selector.exists(first_page)

        if menu := self._stage.control_for(["menu"], unless=is_sites):
            return pilot.selector(menu)
        name = parse_selector(f"Button ~${NAME}")
        return name if pilot.find(name) and not is_overlay(pilot.screen) else None

    def _openers(self) -> list[Steps]:
        pilot, handle = self._pilot, self._collection.name.handle
        if not pilot.find(handle):
            return []
        screen, widget = pilot.screen, pilot.find(handle)[0]
        row = pilot.structure.row_of(widget)
        holders = (widget, *(w for w in screen.ancestors(widget) if w.box.height < screen.size.height / 3))
        is_link = any(takes_taps(each, screen) for each in holders)
        tap = (s.Touch(handle),)
        buttons = self.in_row(
            lambda w: not (w.editable or w.checkable or w in holders) and self._stage.meanings(w) <= {"menu"}
        )
        openers: list[Steps] = [tap] if is_link else []
        if is_in_web_view(widget, screen):
            # A page that is wider than the phone keeps a row's buttons off to the right.
            holder = scrolled_by(widget, screen)
            # A touch on a row may bring them up, as a mouse does by hovering.
            touch = () if is_link or (holder and holder.id) else tap
            openers += [(*touch, s.Slide("left", holder))] if holder else []
        elif row and row.widget.long_clickable:
            openers.append((s.Touch(handle, long=True),))
        return [*openers, *((s.Touch(button),) for button in buttons[:ROW_BUTTONS])]


def is_about(word: str, screen: Screen) -> bool:
    """Whether a page has the word of an item's name in its title, a field or a text, and not as a row."""
    structure = analyse(screen).structure
    naming = (w for w in screen.top if word in w.label)
    return any(w.editable or is_web_view(w) or not (structure.row_of(w) or row_of(w, screen)) for w in naming)


def undo_swipe(stage: Stage, place: Place, steps: Steps) -> None:
    """Take back the sideways swipe among some steps, if they have one.

    A whole web page is loaded anew, since a swipe to the right at its edge would go back in its history.
    """
    for swipe in (step for step in steps if isinstance(step, s.Slide)):
        if swipe.target and swipe.target.id:
            stage.pilot.do(replace(swipe, heading="right"))
        else:
            stage.atlas.restart_to(place)


def _look_over(stage: Stage, place: Place, word: str) -> list[Screen]:
    """The viewports of a list, as far as the new item and as far as its page was looked over before."""
    screens: list[Screen] = []
    for screen in stage.pilot.viewports(LONGEST_LIST):
        screens.append(screen)
        is_found = any(item_name(word, NAME, each) for each in screens)
        if is_found and len(screens) >= max(len(place.screens), 2):
            break
    place.latest = screens
    return screens


def _with_numbers(stage: Stage, collection: Collection, screens: list[Screen]) -> Collection:
    """The collection with the numbers of its page that belong to no item."""
    shown = stage.pilot.evaluator.filled(collection.shown())
    found: dict[Selector, None] = {}
    for screen in screens:
        structure = analyse(screen).structure
        lists = [w for relation in shown.relations for w in relation.other.find(screen)]
        for selector, widget in number_selectors(screen, stage.pilot.typed).items():
            is_listed = any(each in lists for each in screen.ancestors(widget))
            is_item = any(is_level(name, widget) for name in shown.find(screen))
            if not (is_listed or is_item or (structure.row_of(widget) and not lists)):
                found[selector] = None
    # A grand total comes last.
    ranked = sorted(found, key=lambda each: stage.hints_at(str(each), "total"))
    collection.has_ticks = any(
        is_level(name, w)
        for each in screens
        for name in shown.find(each)
        for w in each.top
        if w.checkable and not stage.hints_at(w.label, "choose")
    )
    collection.is_linked = any(
        analyse(each).structure.control_of(name) for each in screens for name in shown.find(each)
    )
    collection.buttons = dict(islice(_row_buttons(stage, collection, screens), ROW_BUTTONS))
    collection.numbers = [each for each in found if each in ranked[-MOST_NUMBERS:]]
    return collection


def _row_buttons(stage: Stage, items: Collection, screens: list[Screen]) -> Iterator[tuple[str, Selector]]:
    """The label and the selector of each button in an item's row that neither edits nor deletes it."""
    word = str(stage.pilot.value_of(NAME))
    for screen in [each for each in screens if item_name(word, NAME, each)][-1:]:
        for widget in analyse(screen).structure.controls:
            label, meanings = label_of(widget, screen), stage.meanings(widget, screen)
            # A link that says nothing known leads to an author or a tag.
            is_marking = bool(meanings & MARKING) or (not meanings and "Button" in widget.kind)
            is_own = label == fixed_part(label, [word]) != "" and not (widget.editable or widget.checkable)
            if is_marking and is_own and (button := part_of_item(widget, items.shown(), word, screen)):
                yield label, button


def _showing_all(stage: Stage) -> Steps:
    """The step that chooses the view of all items, if the list has views right by its items."""
    link = stage.control_for(["all"]) if stage.atlas.here and not stage.atlas.here.parent else None
    return tuple(s.Touch(target) for target in [link and stage.pilot.selector(link)] if target)


def _noun(stage: Stage, label: str) -> str:
    """What a label or a title that adds an item calls one: "bill", for "Enter a new bill"."""
    verbs = [each for each in stage.pilot.driver.vocabulary.mentions(label) if each.meaning == "add"]
    rest = (words(label)[verbs[-1].end :] or words(label)[: verbs[0].start]) if verbs else ()
    return " ".join(word for word in dict.fromkeys(rest) if word not in ARTICLES)


def need(found: object, what: str) -> None:
    """Give up a story unless something was found."""
    if not found:
        raise Inconclusive(f"no {what} was found")
