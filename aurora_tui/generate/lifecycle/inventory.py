"""The kinds of item that the app keeps: make one of each, find where it is listed, and plan its stories."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aurora_tui.generate.lifecycle.agenda import Agenda, Focus, Job
from aurora_tui.generate.lifecycle.collection import (
    ANY_ITEM,
    Collection,
    NewItem,
    made_by_choice,
    made_with_form,
    need,
)
from aurora_tui.generate.lifecycle.entries import NAME
from aurora_tui.generate.lifecycle.leads import Lead
from aurora_tui.generate.lifecycle.own_page import is_page_of, page_of, story_of_own_page
from aurora_tui.generate.lifecycle.pilot import Steps
from aurora_tui.generate.lifecycle.places import Place
from aurora_tui.generate.lifecycle.repertoire import stories_of, stories_of_further_list, story_of_total
from aurora_tui.generate.lifecycle.search_stories import Searches
from aurora_tui.generate.lifecycle.selectors import item_name
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.language import steps as s

LOOK_AGAIN, PLACES_LOOKED_AT_AGAIN = 0.7, 3
"""The promise of another look at a known place for an unlisted item, and how many places get one."""
OWN_PAGE, LOOK_INSIDE = 0.85, 0.66
"""The promise of the story of an item's own page, and of a look into a listed item."""
TRIES_OF_BARE_LABEL = 3
MOST_LISTS = 3
"""How many of the pages that list one kind of item get stories."""


class Inventory:
    """The collections that have been found, and the items that were made to find them."""

    def __init__(
        self, stage: Stage, agenda: Agenda, gather: Callable[[Place], int], settle: Callable[[Place], int]
    ) -> None:
        """`gather` takes up the leads of a known place, and `settle` looks over a new one."""
        self.collections: list[Collection] = []
        self.searches = Searches(stage, self.collections)
        self._stage, self._pilot, self._atlas = stage, stage.pilot, stage.atlas
        self._agenda, self._gather, self._settle = agenda, gather, settle
        self._lists: dict[NewItem, list[Collection]] = {}
        """Each item that was saved, and where it has been seen since."""
        self._failures: Counter[str] = Counter()
        """How often a control with each label has added no item that was then listed."""

    @property
    def unlisted(self) -> list[NewItem]:
        """The items that were saved, and have not been seen in any list."""
        return [item for item, lists in self._lists.items() if not lists]

    def is_done_with(self, label: str) -> bool:
        """Whether the controls that add with a label have had their tries. A bare "Add" differs by page."""
        is_bare = self._stage.intents.is_bare(label)
        has_worked = any(each.label == label and each.noun != ANY_ITEM for each in self._lists)
        return self._failures[label] >= (TRIES_OF_BARE_LABEL if is_bare else 1) or (
            has_worked and not is_bare
        )

    def write(self, lead: Lead) -> None:
        """Make an item with a lone field."""
        self._atlas.go(lead.place, may_go_back=True)
        self._pilot.do(*lead.opening, s.ScrollTo(lead.target))
        self.make(lead, lead.opening, inline=True)

    def make(self, lead: Lead, opening: Steps, *, inline: bool) -> None:
        """Make an item with the form in front, and look for it: where it was added, and later elsewhere."""
        self._agenda.features.setdefault(lead.label, False)
        self._failures[lead.label] += 1
        item = made_with_form(self._stage, lead.place, opening, lead.label, inline=inline)
        need(item, "field for a name")
        assert item
        screen = self._pilot.screen
        is_shown = any(item.word in w.label for w in screen.top if not w.editable)
        is_own_page = is_page_of(item.word, screen) and item_name(item.word, NAME, screen)
        if is_own_page and not (inline or self._stage.is_form(screen)):
            story = partial(story_of_own_page, self._stage, item)
            self._agenda.add_stories(Job("edit", f"Open a new {item.noun}", item.source, OWN_PAGE, story))
        if items := item.look_at(self._stage, lead.place):
            self._note_list(item, items)
        elif inline:
            # A lone field that adds nothing may be a search, whose word would hide the items.
            self._pilot.tries(*(f'type "" into {entry.target}' for entry in item.form.texts))
        elif is_shown:
            self._plan_search_for_list(item)
        need(items, "list with the new item")

    def collect(self, lead: Lead) -> None:
        """Add an item by choosing it, as for a basket."""
        self._atlas.go(lead.place, may_go_back=True)
        self._agenda.features.setdefault(lead.label, False)
        self._failures[lead.label] += 1
        items = made_by_choice(self._stage, lead.place, lead.target, lead.label)
        need(items, "list with the new item")
        assert items
        self._note_success(lead.label)
        if not any(each.place is items.place for each in self.collections):
            self._adopt(items)

    def look_over(self, place: Place) -> None:
        """Plan what a new place, which is in front, has to do with the items: its totals and its lists."""
        self._plan_totals(self.collections, [place])
        if place.item:
            return
        # A form that offers a listed item as a choice is about some other item.
        most = 1 if self._stage.is_form(place.top) else MOST_LISTS
        for item, lists in list(self._lists.items()):
            is_wanted = len(lists) < most and not is_page_of(item.word, place.top)
            if is_wanted and (items := item.collection_at(self._stage, place)):
                self._note_list(item, items)

    def _plan_search_for_list(self, item: NewItem) -> None:
        self._lists[item], self._agenda.features[item.label] = [], True
        others = [place for place in self._atlas.places if place is not item.source]
        others.sort(key=lambda place: not Focus(about=item.noun).names(place.name))
        self._agenda.jobs += [
            Job(None, place.name, place, LOOK_AGAIN, partial(self._look_again, item, place))
            for place in others[:PLACES_LOOKED_AT_AGAIN]
        ]

    def _look_again(self, item: NewItem, place: Place) -> None:
        if item in self.unlisted and (items := item.look_at(self._stage, place)):
            self._note_list(item, items)

    def _note_list(self, item: NewItem, items: Collection) -> None:
        """Plan the stories of a list that an item has been seen in, unless it is a known one again."""
        self._note_success(item.label)
        twins = (each for each in self.collections if each.noun == items.noun and each.place is items.place)
        lists = self._lists.setdefault(item, [])
        if twin := next(twins, None):
            lists.append(twin)
        elif not lists:
            lists.append(items)
            self._adopt(items)
            if items.is_linked and items.source is items.place and not items.place.owner:
                look = partial(self._look_inside, item, items)
                self._agenda.jobs.append(Job(None, f"Open {items.one}", items.place, LOOK_INSIDE, look))
        elif self._is_further(items, lists):
            first = lists[0]
            lists.append(items := replace(items, source=first.source, add=first.add, numbers=[], first=first))
            self._agenda.add_stories(*stories_of_further_list(self._stage, items))

    def _is_further(self, items: Collection, lists: list[Collection]) -> bool:
        """Whether a list is none of an item's `lists` on another page, and no page of another kind's log."""
        shown = items.name.shown
        known = (each for others in self._lists.values() for each in others)
        is_told = any(each.first and each.place is items.place for each in known)
        return not (is_told or any(shown.relations and each.name.shown == shown for each in lists))

    def _note_success(self, label: str) -> None:
        self._agenda.features[label], self._failures[label] = True, 0

    def _adopt(self, items: Collection) -> None:
        self.collections.append(items)
        self._agenda.add_stories(*self.searches.jobs_for_items(items))
        self._gather(items.place)
        self._agenda.add_stories(*stories_of(self._stage, items))
        self._plan_totals([items], self._atlas.places)

    def _look_inside(self, item: NewItem, items: Collection) -> None:
        """Take an item's page as a place, since it may keep items of its own, as a list keeps tasks."""
        if place := page_of(self._stage, item, items):
            self._settle(place)

    def _plan_totals(self, collections: list[Collection], pages: list[Place]) -> None:
        stories = (story_of_total(self._stage, items, page) for items in collections for page in pages)
        self._agenda.add_stories(*filter(None, stories))
