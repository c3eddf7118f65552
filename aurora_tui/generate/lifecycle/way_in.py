"""The way into an app: past its introduction and its log-in, to the place where the life cycle begins."""

from aurora_tui.generate.lifecycle.collection import need
from aurora_tui.generate.lifecycle.forms import FormFinisher
from aurora_tui.generate.lifecycle.leads import Lead
from aurora_tui.generate.lifecycle.pilot import Steps, step_of, steps_of
from aurora_tui.generate.lifecycle.places import Place, is_in_site, title_of
from aurora_tui.generate.lifecycle.selectors import selector_of
from aurora_tui.generate.lifecycle.stage import Stage
from aurora_tui.properties.execution.route import RESTART
from aurora_tui.properties.language import steps as s
from aurora_tui.screen import Screen
from aurora_tui.screen.actions import Action, Clear, Type
from aurora_tui.screen.roles import label_of
from aurora_tui.workspace.values.columns import CODE

MOST_DEAD_ENDS = 2
"""How many first pages are given up, as parts of the opening that did not look like blockers."""


class WayIn:
    """The steps from the app's start to its first place, whoever takes them."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._pilot = stage, stage.pilot
        self.has_logged_in = False
        self.has_tried_password = False
        """Whether anyone has typed the password. A second try could lock the account."""
        self._route: Steps = (RESTART,)
        """The steps to the last place that turned out to be on the way."""
        self._since: list[tuple[str, s.Step]] = []
        """The steps that others have taken from there, each with its page."""
        self._dead_ends: set[str] = set()
        self._public_title: str | None = None
        """The title of the page at which the app started before the log-in, if that was another page."""

    def note(self, action: Action, screen: Screen) -> None:
        """Take another actor's action as a step of the way."""
        if isinstance(action, Clear):
            self._route, self._since = (RESTART,), []
            self.has_logged_in = self.has_tried_password = False
        elif step := step_of(action, screen):
            self._since.append((self._cut_detour(screen), step))
            if isinstance(action, Type) and action.column == "password":
                self.has_logged_in = self.has_tried_password = True

    def is_barred_by(self, screen: Screen) -> bool:
        """Whether a screen is known to be a part of the opening that only the navigator gets past."""
        stage, fields = self._stage, self._stage.entry_fields(screen)
        columns = {stage.columns.named_in(label_of(each, screen)) for each in fields}
        # In a native app, a hidden text may be a PIN that no label names.
        asks_for_secret = not is_in_site(screen) and any(each.password for each in fields)
        asks_for_code = bool(columns) and columns <= {"pin", CODE}
        return asks_for_secret or asks_for_code or self._page_of(screen) in self._dead_ends

    def arrive(self) -> Place:
        """The first place, which the way has led to."""
        pilot = self._pilot
        self._cut_detour(pilot.scanner.settled())
        route = (*self._route, *(step for _, step in self._since))
        if isinstance(route[-1], s.Write):
            route = (*route, *steps_of("wait 1"))
        public_title, self._public_title = self._public_title, None
        if public_title not in (None, title_of(pilot.screen)):
            # A log-in may lead to another page than the one at which the app now starts.
            pilot.do(RESTART)
            route = (*route, RESTART)
        return Place([pilot.screen], route)

    def log_in(self, lead: Lead) -> Steps:
        """Log in with the form that a lead is a field of, and return the route through it."""
        stage, pilot, place = self._stage, self._pilot, lead.place
        self.has_tried_password = True
        stage.atlas.go(place, may_go_back=True)
        fields = (selector_of(w, each) for each in place.screens for w in stage.entry_fields(each))
        pilot.do(*lead.opening, s.ScrollTo(next(filter(None, fields), lead.target)))
        with pilot.noting() as steps:
            FormFinisher(stage).log_in()
        need(not any(field.password for field in pilot.structure.fields), "way past the log-in")
        place.is_gone = self.has_logged_in = True
        return (*place.route, *lead.opening, *steps)

    def go_on_after(self, login: Steps, lead: Lead) -> None:
        """Forget the places that were seen before the log-in that a lead began, and go on from it."""
        is_first_page = not (lead.place.parent or lead.opening)
        self._public_title = None if is_first_page else title_of(self._stage.atlas.first.top)
        self._go_on_after(login)

    def give_up(self, place: Place) -> None:
        """Leave a first place that has led nowhere to the navigator, unless too many have."""
        page = self._page_of(self._pilot.screen)
        is_new = page not in self._dead_ends and len(self._dead_ends) < MOST_DEAD_ENDS
        if is_new and self._stage.atlas.here is place:
            self._dead_ends.add(page)
            self._go_on_after(place.route)

    def _go_on_after(self, route: Steps) -> None:
        self._route, self._since = route, []
        for place in self._stage.atlas.places:
            place.is_gone = True

    def _cut_detour(self, screen: Screen) -> str:
        """Drop the steps since the way was last on a screen's page, if it has left. Return that page."""
        page, pages = self._page_of(screen), [page for page, _ in self._since]
        if page in pages and pages[-1] != page:
            del self._since[pages.index(page) :]
        return page

    def _page_of(self, screen: Screen) -> str:
        return self._pilot.driver.pages.page_of(screen)
