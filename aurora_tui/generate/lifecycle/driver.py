"""Decide what the life cycle does next: look round the app, or tell a story about what it has found."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from random import Random

from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.driver import AppDriver
from aurora_tui.events import Actor, StepSkipped
from aurora_tui.generate.lifecycle import page_stories
from aurora_tui.generate.lifecycle.agenda import NEARBY, Agenda, Focus, Job
from aurora_tui.generate.lifecycle.collection import LONGEST_LIST, need
from aurora_tui.generate.lifecycle.inventory import Inventory
from aurora_tui.generate.lifecycle.leads import INVITED, Lead, leads_on
from aurora_tui.generate.lifecycle.pilot import VIEWPORTS, Pilot, Steps
from aurora_tui.generate.lifecycle.places import Place, is_in_site, is_overlay
from aurora_tui.generate.lifecycle.stage import Kind, Stage
from aurora_tui.generate.lifecycle.way_in import WayIn
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.properties.execution.check import UNDECIDED
from aurora_tui.properties.execution.route import RESTART
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.runs.context import RunContext
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action
from aurora_tui.screen.selector import Selector

PER_STEP = 0.03
"""What a job loses for each step to its control."""
PUBLIC = 0.15
"""What a link loses if it was there before the log-in, behind which an app keeps its user's data."""
ADDING = ("add", "write", "collect")
LISTS_SORTED = 2
DANGLING = re.compile(r"\s*(\(.*|:|\b\w{1,2})$")
"""The end of a switch's label that only leads up to its state."""
MENU_REACH = 0.25
"""How far under its button a menu may begin, as a share of the screen's height."""
MOST_OPENERS = 2
"""How many menus deep a control is looked for."""


class LifeCycle:
    """The part of `generate` that follows the app's data. A `focus` narrows and orders its jobs."""

    def __init__(
        self, context: RunContext, focus: Focus | None = None, driver: AppDriver | None = None
    ) -> None:
        rules, encoder = context.rules, lambda: context.models.encoder
        heuristics = rules.heuristics.current
        pilot = Pilot(
            driver or context.driver("generator"), rules.values, Random(f"life cycle {context.options.seed}")
        )
        columns = ColumnMatcher(rules.values.columns, heuristics.columns, heuristics.vocabulary, encoder)
        self._stage = Stage(pilot, Intents(heuristics.full_vocabulary, encoder), columns)
        self._pilot, self._atlas = pilot, self._stage.atlas
        self._agenda = Agenda(focus or Focus())
        self.features = self._agenda.features
        self._leads: dict[object, Lead] = {}
        self._switches: set[Selector] = set()
        self._sorts: Counter[Selector] = Counter()
        self._inventory = Inventory(self._stage, self._agenda, self._gather, self._settle)
        self._collections = self._inventory.collections
        self._menus: list[Lead] = []
        self.is_lost = False
        """Whether the last job ended on an unknown screen, which may be a blocker."""
        self.way_in = WayIn(self._stage)
        self._public: set[object] = set()
        """The keys of the links that were seen before the log-in."""

    @property
    def has_begun(self) -> bool:
        """Whether it is past the app's opening."""
        return not all(place.is_gone for place in self._atlas.places)

    @property
    def is_over(self) -> bool:
        """Whether nothing that promises a property is left to do."""
        return self.has_begun and self._next_job() is None

    @property
    def proposals(self) -> list[Proposal]:
        """A proposal for each story that was told, the weightiest first."""
        return sorted(map(self._stage.proposal_of, self._stage.drafts), key=lambda each: each.rank)

    @property
    def opening(self) -> Steps:
        """The steps from the app's start to its first place, as far as they are known."""
        return self._atlas.first.route if self.has_begun else (RESTART,)

    def has_used(self, screen: Screen) -> bool:
        """Whether a screen is of a page whose items it has made, which is then no blocker."""
        place = self._atlas.place_of(screen)
        return any(each.source is place for each in self._collections)

    @property
    def stories(self) -> list[tuple[Kind, Proposal]]:
        """The same proposals, each with its kind, in the order in which they were told."""
        return [(draft.kind, self._stage.proposal_of(draft)) for draft in self._stage.drafts]

    def acted(self, action: Action, by: Actor, screen: Screen) -> None:
        """Take another actor's action as a step of the way into the app, until the life cycle begins."""
        if by not in ("generator", "replay") and not self.has_begun:
            self.way_in.note(action, screen)

    def advance(self) -> bool:
        """Do the most promising job, and return whether there was one."""
        if not self.has_begun:
            with suppress(*UNDECIDED):
                self._settle(self.way_in.arrive())
            self._leave_dead_end()
            return True
        if not (job := self._next_job()):
            return False
        self._agenda.jobs.remove(job)
        self._pilot.recorder.purpose = job.goal
        self._pilot.scanner.stay()
        self._pilot.steps.clear()
        self._pilot.recorder.evidence.clear()
        told = len(self._stage.drafts)
        self.is_lost = False
        try:
            self._agenda.add_stories(*job.run() or ())
        except UNDECIDED as reason:
            self._pilot.driver.note(StepSkipped(f"{job.goal}: {self._pilot.masked(str(reason))}"))
            self.is_lost = self._atlas.here is None
        if len(self._stage.drafts) > told:
            self._agenda.note_told(job)
        self._leave_dead_end()
        return True

    def _leave_dead_end(self) -> None:
        """Take the first place for a part of the app's opening, if it is the only one and gave nothing."""
        places = [place for place in self._atlas.places if not place.is_gone]
        if len(places) == 1 and not (self._stage.drafts or self._collections or self._next_job()):
            self.way_in.give_up(places[0])

    def _next_job(self) -> Job | None:
        return self._agenda.best(self._atlas.here, [each.noun for each in self._inventory.unlisted])

    def _settle(self, place: Place) -> int:
        """Look over the new place in front, and return how many leads it has that no other had."""
        self._atlas.add(place)
        is_form = self._stage.is_form(self._pilot.screen) and not any(
            w.password for w in self._pilot.screen.top
        )
        most = 1 if is_form and not self._inventory.unlisted else VIEWPORTS
        place.screens = place.latest = list(self._pilot.viewports(most, hastily=place.parent is not None))
        place.is_late = bool(self._collections)
        known = len(self._leads)
        self._inventory.look_over(place)
        return len(self._leads) - known + self._gather(place)

    def _gather(self, place: Place) -> int:
        top = place.latest[0]
        return sum(self._gather_on(each, place, (), is_below=each is not top) for each in place.latest)

    def _gather_on(self, screen: Screen, place: Place, opening: Steps, *, is_below: bool = False) -> int:
        """Add a job for each new lead of a screen, and return how many there were."""
        count = 0
        for lead in leads_on(self._stage, screen, place, opening, is_below=is_below):
            if self._is_given_up(lead):
                continue
            if self.way_in.has_logged_in and self._stage.hints_at(lead.label, "log_in"):
                continue
            if lead.key not in self._leads or self._leads[lead.key].place.is_gone:
                self._leads[lead.key] = lead
                self._plan_lead(lead)
                count += 1
        return count

    def _plan_lead(self, lead: Lead) -> None:
        place, stage = lead.place, self._stage
        # What shows only once a list has an item is likely to be about its items.
        is_new = (
            lead.purpose == "look" and not lead.opening and not any(map(lead.target.exists, place.screens))
        )
        promise = (
            lead.promise
            + INVITED * is_new
            - PUBLIC * (lead.key in self._public)
            - PER_STEP * (place.depth + 2 * sum(isinstance(step, s.Touch) for step in lead.opening))
            # Or the links of each new page, which are nearby, would go before the rest of the app.
            - PER_STEP * place.depth * (lead.purpose == "look")
        )
        match lead.purpose:
            case "search":
                self._agenda.add_stories(*self._inventory.searches.jobs_for_field(lead, promise))
            case "sort":
                # A list that lies deeper is shorter, and so is read at less cost.
                promise = lead.promise + PER_STEP * min(place.depth, 1)
                self._agenda.add_stories(
                    Job("sort", f"Sort {place.name}", place, promise, partial(self._sort, lead))
                )
            case "switch":
                story = partial(
                    page_stories.story_of_setting, stage, place, lead.opening, lead.target, lead.label
                )
                self._agenda.add_stories(Job("setting", lead.label, place, promise, story))
            case _:
                if lead.purpose == "add" and not lead.opening:
                    place.landmark = place.landmark or lead.target
                kind: Kind | None = "create" if lead.purpose in ADDING else None
                run = {
                    "write": self._inventory.write,
                    "collect": self._inventory.collect,
                    "log in": self._log_in,
                }
                job = partial(self._unless_given_up, run.get(lead.purpose, self._follow), lead)
                self._agenda.jobs.append(
                    Job(kind, lead.label, place, promise, job, lead.family if not kind else ())
                )

    def _unless_given_up(self, follow: Callable[[Lead], None], lead: Lead) -> None:
        if not self._is_given_up(lead):
            follow(lead)

    def _is_given_up(self, lead: Lead) -> bool:
        return lead.purpose in ADDING and self._inventory.is_done_with(lead.label)

    def _follow(self, lead: Lead) -> None:
        """Tap a control, and go on with whatever it brings: a form, a page, a menu or another state."""
        pilot, stage, place = self._pilot, self._stage, lead.place
        self._atlas.go(place, may_go_back=True)
        stage.dismiss_notice()
        pilot.do(*(step for step in lead.steps_from(pilot) if not isinstance(step, s.ScrollTo)))
        need(pilot.find(lead.target) or self._scroll_to(lead), "such control")
        before = pilot.screen
        pilot.do(s.Touch(lead.target))
        if pilot.screen.package != pilot.driver.app:
            return
        is_menu = "menu" in stage.meanings(lead.widget, before)
        here = self._atlas.reached_from(before, lead.target, place, is_menu=is_menu)
        is_fruitful = True
        # Whatever a control promised, the app may ask for a log-in first.
        purpose = "look" if not self.way_in.has_logged_in and stage.is_log_in(pilot.screen) else lead.purpose
        is_for_new = purpose == "look" and here is None and stage.is_blank_form_for_new_item(pilot.screen)
        # A link to somebody's item may be called "New", and its form then holds that name.
        is_adding = purpose == "add" and lead.label not in map(text_of, stage.entry_fields())
        if (is_adding and self._opens_form(before)) or is_for_new:
            self._inventory.make(lead, lead.steps, inline=False)
        elif purpose == "edit" and self._opens_form(before):
            if any(lead.steps[-1] in each.edit for each in self._collections):
                return
            story = partial(page_stories.story_of_form, stage, place, lead.steps, lead.label)
            self._agenda.add_stories(Job("edit", lead.label, place, lead.promise + NEARBY, story))
        elif here is None and not is_overlay(pilot.screen):
            is_fruitful = (
                self._settle(
                    Place([pilot.screen], (*(place.login or place.route), *lead.steps), place, lead.steps)
                )
                > 0
            )
        elif here in (None, place):
            is_fruitful = self._look_at_change(lead, before)
        elif here:
            here.shortcuts.append(lead.steps)
            is_fruitful = bool(lead.opening)
        if not is_fruitful:
            self._agenda.note_barren(lead.family)
        if here is place and lead.opening and pilot.find(lead.target) and not is_overlay(pilot.screen):
            # The menu that had the control is still open.
            pilot.tries(*(step for step in lead.opening[:1] if isinstance(step, s.Touch)))

    def _scroll_to(self, lead: Lead) -> bool:
        """Scroll to where a control was seen, and return whether it is still there."""
        pilot = self._pilot
        if lead.is_below or lead.opening:
            return pilot.scanner.seek(lead.target.exists, lead.label, VIEWPORTS)
        scrolls = takewhile(
            bool, (pilot.scanner.scroll_up(f"look for {lead.label}") for _ in range(LONGEST_LIST))
        )
        return any(pilot.find(lead.target) for _ in scrolls)

    def _opens_form(self, before: Screen) -> bool:
        if not self._pilot.screen.differs_from(before):
            return False
        return any(map(self._stage.entry_fields, self._pilot.viewports(2)))

    def _look_at_change(self, lead: Lead, before: Screen) -> bool:
        """Follow up a tap that stayed on its page, and return whether that gave anything to do."""
        if is_overlay(before) and not is_overlay(self._pilot.screen):
            # A menu's entry has closed the menu, and may say something else now.
            self._pilot.do(*lead.opening)
            return self._plan_switch(lead, before)
        if self._plan_switch(lead, before) or self._gather_from_menu(lead, before):
            return True
        pilot = self._pilot
        if is_in_site(before) and pilot.find(lead.target) and self._atlas.has_lost_words(before):
            # It may have turned on a filter that the app remembers, which would hide the stories' items.
            pilot.tries(s.Touch(lead.target))
        elif lead.widget.kind == "View":
            lead.place.shortcuts.append(lead.steps)
        return False

    def _gather_from_menu(self, lead: Lead, before: Screen) -> bool:
        """Gather what a control has brought up, and fold that away. Return whether any lead was new."""
        pilot, place, known = self._pilot, lead.place, len(self._leads)
        if len(lead.opening) >= MOST_OPENERS:
            return False
        is_in_page = not is_overlay(pilot.screen)
        is_low = is_in_page and any(w.box.top > pilot.screen.size.height / 2 for w in pilot.find(lead.target))
        if is_in_site(pilot.screen) and not is_low and self._has_changed_far_off(lead, before):
            return False
        if not sum(self._gather_on(each, place, lead.steps) for each in pilot.viewports(2 if is_low else 1)):
            return False
        self._menus.append(lead)
        if is_in_page:
            new = [each.target for each in self._leads.values()][known:]
            first = [each for each in new if not each.exists(before)][:1]
            if is_low or pilot.find(lead.target):
                pilot.tries(s.Touch(lead.target))
            elif (close := self._stage.closer()) and all(w.label != close.label for w in before.top):
                pilot.tap(close)
            # A second tap on "Next month" folds nothing away, and brings yet another month.
            if is_low or not self._atlas.new_controls(before):
                place.modes += [f"no {each}" for each in first if not any(map(each.exists, place.screens))]
        return True

    def _has_changed_far_off(self, lead: Lead, before: Screen) -> bool:
        """Whether all that a tap brought is far under its control: other rows of a list, and no menu."""
        reach, new = MENU_REACH * before.size.height, self._atlas.new_controls(before)
        tapped = lead.target.find(before)[:1]
        return bool(new) and all(w.box.top - each.box.bottom > reach for w in new for each in tapped)

    def _plan_switch(self, lead: Lead, before: Screen) -> bool:
        """Plan a setting's story if a control's label has turned into another, and say whether it has."""
        pilot, old = self._pilot, next(iter(lead.target.find(before)), lead.widget)
        twins = (w for w in pilot.structure.controls if w.box.contains(old.box.centre))
        control = next(filter(None, (page_stories.switch_between(old, twin) for twin in twins)), None)
        if control and control not in self._switches:
            self._switches.add(control)
            label = DANGLING.sub("", str(control.matches[0].value))
            story = partial(
                page_stories.story_of_setting, self._stage, lead.place, lead.opening, control, label
            )
            self._agenda.add_stories(Job("setting", label, lead.place, 0.9, story))
        return control is not None

    def _log_in(self, lead: Lead) -> None:
        """Log in once, and look round the app anew, since it may now offer more."""
        if self.way_in.has_tried_password:
            return
        route = self.way_in.log_in(lead)
        if (home := lead.place.parent) and self._collections:
            home.login = (*route, *home.route)
            for menu in [each for each in self._menus if each.place is home]:
                self._plan_lead(menu)
        else:
            self._public = {key for key, each in self._leads.items() if each.purpose == "look"}
            self.way_in.go_on_after(route, lead)

    def _sort(self, lead: Lead) -> None:
        """Tell the story of a sort once. A list may be too long to read, so another gets a try then."""
        is_told = any(draft.kind == "sort" for draft in self._stage.drafts) and self._sorts[lead.target]
        if not is_told and self._sorts[lead.target] < LISTS_SORTED:
            self._sorts[lead.target] += 1
            page_stories.story_of_sorting(self._stage, lead.place, lead.steps)
