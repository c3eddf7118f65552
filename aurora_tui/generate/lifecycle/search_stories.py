"""The stories of searching: for an item of our own, or for one that a list has already."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from aurora_tui.generate.lifecycle.agenda import Job
from aurora_tui.generate.lifecycle.collection import Collection, need
from aurora_tui.generate.lifecycle.entries import NAME, TITLE
from aurora_tui.generate.lifecycle.leads import Lead
from aurora_tui.generate.lifecycle.pilot import Steps
from aurora_tui.generate.lifecycle.places import Place
from aurora_tui.generate.lifecycle.selectors import columns_of
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import number_in
from aurora_tui.screen.selector import Match, Selector, Template, Variable

ON_ITS_PAGE, ON_THE_NEXT, ON_THE_FIRST = 0.85, 0.8, 0.6
"""The promise of a search for an item, by where its field is: with the list, behind it, or at the start."""


class Searches:
    """The app's search fields, each paired with the collections whose items it may find."""

    def __init__(self, stage: Stage, collections: list[Collection]) -> None:
        """`collections` is the life cycle's own list, which grows."""
        self._stage, self._collections = stage, collections
        self._fields: list[Lead] = []
        self._searched: set[Collection] = set()

    def jobs_for_field(self, lead: Lead, promise: float) -> Iterator[Job]:
        """The stories of a search field that has just been found."""
        self._fields.append(lead)
        yield Job("search", f"Search {lead.place.name}", lead.place, promise, partial(self._find_any, lead))
        for items in self._collections:
            yield from self._jobs(items, lead)

    def jobs_for_items(self, items: Collection) -> Iterator[Job]:
        """The stories of searching for the items of a collection that has just been found."""
        for lead in self._fields:
            yield from self._jobs(items, lead)

    def _jobs(self, items: Collection, lead: Lead) -> Iterator[Job]:
        if items.form and (promise := _promise(lead.place, items.place)):
            story = partial(self._find_own, items, lead)
            yield Job("search", f"Search for {items.one}", lead.place, promise, story)

    def _find_own(self, items: Collection, lead: Lead) -> None:
        if items not in self._searched:
            _story_of_searching(self._stage, items, lead.place, lead.opening, lead.target)
            self._searched.add(items)

    def _find_any(self, lead: Lead) -> None:
        """Search for an item that is there already, unless the list is one to which items can be added."""
        if not any(each.place is lead.place and each.form for each in self._collections):
            _story_of_finding(self._stage, lead.place, lead.opening, lead.target)


def _promise(search: Place, items: Place) -> float:
    """How likely the search of one place is to find the items of another, or 0."""
    if search is items:
        return ON_ITS_PAGE
    if search.item:
        return 0
    return ON_THE_NEXT if search.parent is items else ON_THE_FIRST if search.parent is None else 0


def _story_of_searching(
    stage: Stage, items: Collection, page: Place, opening: Steps, field: Selector
) -> None:
    """The search on a page finds a new item by each of its words, and not by another word."""
    assert items.form
    pilot, (first, *others) = stage.pilot, items.form.texts
    says = f"Add {items.one}. Search for a word that it does not have, and then for its own words."
    with stage.take("search", items.source, f"Search finds {items.one} by its words", says) as take:
        items.create(stage)
        stage.atlas.go(page)
        pilot.do("let unknown = random text")
        _search(stage, opening, field, "$unknown")
        narrows_list = stage.atlas.here is items.place
        # A page of results quotes what was searched for, so only the whole name shows that it has the item.
        need(narrows_list or first.shape == TITLE, "search of this list")
        shown = str(items.shown()) if narrows_list else f"~{first.value}"
        need(take.notice(f"no {shown}", "It is hidden at first, and then found."), "search of this list")
        if narrows_list:
            _search(stage, opening, field, first.value)
            take.expect(shown)
        words = [
            f"${entry.variable}" for entry in (first, *others[:2]) if f"${entry.variable}" != first.value
        ]
        for word in words:
            start = len(pilot.steps)
            _search(stage, opening, field, word)
            if not take.notice(shown):
                need(narrows_list or word != words[0], "search of this list")
                del pilot.steps[start:]
    if narrows_list:
        _note_search_mode(stage, items.place, field)


def _search(stage: Stage, opening: Steps, field: Selector, value: str) -> None:
    """Search for a value, after opening the search if its field is not there."""
    if not stage.pilot.find(field):
        stage.pilot.do(*opening)
    stage.pilot.do(f"type {value} into {field}", "press enter")


def _note_search_mode(stage: Stage, place: Place, field: Selector) -> None:
    """Learn what shows that a place is being searched, and end the search."""
    pilot, screen = stage.pilot, stage.pilot.screen
    place.modes.append(f'text of {field} otherwise "" == ""')
    controls = (w for w in pilot.structure.controls if "delete_all" in stage.meanings(w, screen))
    for clear in filter(None, map(pilot.selector, controls)):
        if not any(map(clear.exists, place.screens)):
            place.modes.append(f"no {clear}")
            pilot.tries(s.Touch(clear))
            return
    if pilot.find(field):
        pilot.tries(f'type "" into {field}', "press enter")


def _story_of_finding(stage: Stage, place: Place, opening: Steps, field: Selector) -> None:
    """A search finds any item of a list by its name, and not by another word."""
    pilot = stage.pilot
    names = [each for each in columns_of(place.latest) if all(map(_is_name, each.values))]
    names = [each for each in names if not any(stage.hints_at(text, "up", "add") for text in each.values)]
    need(names, "list of names")
    column = max(names, key=lambda each: sum(map(len, each.values)))
    named = replace(column.selector, matches=(Match(column.field, Template((Variable(NAME),))),))
    title = f"Search finds an item of {place.name} by its name"
    with stage.take(
        "search", place, title, "Search for the name of any item, and for another word.", afresh=False
    ) as take:
        aspect = "text" if column.field == "text" else "desc"
        pilot.do(s.ScrollTo(column.selector))
        pilot.do(f"let {NAME} = {aspect} of {replace(column.selector, position='random')}")
        _search(stage, opening, field, f"${NAME}")
        need(take.notice(str(named), "The item is found by its name."), "search of this list")
        pilot.do("let unknown = random text")
        _search(stage, opening, field, "$unknown")
        need(take.notice(f"no {named}", "It is not found by the other word."), "search of this list")
    if stage.atlas.here is place:
        _note_search_mode(stage, place, field)


def _is_name(text: str) -> bool:
    return text[:1].isalpha() and number_in(text) is None
