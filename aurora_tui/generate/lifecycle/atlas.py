"""The known places: how to tell each, and how to get there from anywhere."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import chain

from aurora_tui.analysis.identity import likeness
from aurora_tui.analysis.screen import analyse
from aurora_tui.generate.lifecycle.pilot import Pilot, Steps
from aurora_tui.generate.lifecycle.places import Place, heading_of, is_in_site, is_overlay, line_of, title_of
from aurora_tui.generate.lifecycle.selectors import descriptions, fixed_part
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.properties.execution.interpreter import Inconclusive
from aurora_tui.properties.execution.route import RESTART, RouteWalker
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.expressions import FormValue
from aurora_tui.properties.language.parsing import parse_condition
from aurora_tui.screen import Point, Screen, Widget
from aurora_tui.screen.actions import Tap
from aurora_tui.screen.roles import is_backdrop, is_web_view, label_of
from aurora_tui.screen.selector import Selector, quoted

ALIKE = 0.6
"""How alike the controls of two screens with one title are, if they show one page."""
TELLING_CONTROLS = 4
MOST_OVERLAYS = 3
MOST_BACKS = 2
MOST_MISSES = 2
"""After so many misses a place is taken to be gone, as when a story has changed its title."""
EDGES = (0.95, 0.05)
"""Where a tap may miss a drawer, as shares of the screen's width."""
OVERLAY_CLOSERS = ("close", "cancel", "up")


class Atlas:
    """The known places, and the pilot's way between them."""

    def __init__(self, pilot: Pilot, intents: Intents) -> None:
        self.places: list[Place] = []
        self.restart_logs_out = False
        """Whether the app has asked for its password after a restart."""
        self._pilot = pilot
        self._intents = intents

    @property
    def here(self) -> Place | None:
        """The place in front, or None if that is an overlay or an unknown page."""
        return self.place_of(self._pilot.screen)

    @property
    def first(self) -> Place:
        """The place where the app begins."""
        return next((place for place in self.places if not place.is_gone), self.places[-1])

    def place_of(self, screen: Screen) -> Place | None:
        """The place that a screen shows. Its title will do, if only one of several places has that."""
        if like := self._like(screen):
            return like[0]
        titled = self._titled_as(screen)
        with_own_title = [each for each in titled if title_of(each.top) == title_of(screen)]
        titled = with_own_title if len(with_own_title) == 1 else titled
        return titled[0] if len(titled) == 1 < sum(not each.is_gone for each in self.places) else None

    def reached_from(self, before: Screen, tapped: Selector, place: Place, *, is_menu: bool) -> Place | None:
        """The place in front after a tap on another, or None if that is an overlay or a new page."""
        screen, like = self._pilot.screen, self._like(self._pilot.screen)
        is_titled_alike = self._title(before) == self._title(screen)
        if is_titled_alike and is_in_site(screen) and not self._pilot.find(tapped):
            if is_menu:
                # Its button has turned into one that closes it.
                return place
            # A site may give all its pages one title.
            like = [each for each in like if _shows_heading_of(each, screen)]
        old, new = self._words(before), self._words(screen)
        # A menu may only add to its page, and push the rest down.
        has_unfolded = is_titled_alike and self._pilot.find(tapped) and len(old & new) >= ALIKE * len(old)
        return next(iter(like), place if has_unfolded else None)

    def add(self, place: Place) -> Place:
        """Take a page as a new place."""
        place.pages.add(self._pilot.driver.pages.page_of(place.top))
        self.places.append(place)
        return place

    def has_lost_words(self, before: Screen) -> bool:
        """Whether the controls of an earlier screen said something that those in front do not."""
        return bool(self._words(before) - self._words(self._pilot.screen))

    def new_controls(self, before: Screen) -> list[Widget]:
        """The controls in front that say something that those of an earlier screen did not."""
        pilot, old = self._pilot, self._words(before)
        return [
            w
            for w in pilot.structure.controls
            if fixed_part(label_of(w, pilot.screen), pilot.typed) not in old
        ]

    def anchors(self, place: Place) -> list[str]:
        """The conditions that tell the top of a place from the other pages."""
        top, others = place.top, [each for each in self.places if each is not place]
        twins = [each.top for each in others if self._title(each.top) == self._title(top)]
        title, anchors = analyse(top).structure.document_title, []
        if len(twins) < len(others) and title == fixed_part(title, self._pilot.typed):
            anchors.append(f"WebView {quoted(title)}" if title else f"activity == {quoted(top.activity)}")
        if twins or not anchors:
            lasting = (each for each in self._marks(place) if all(map(each.exists, place.looks)))
            own = (each for each in lasting if not any(map(each.exists, twins)))
            anchors += [str(mark) for mark in [next(own, None)] if mark]
        return anchors

    def can_tell(self, place: Place) -> bool:
        """Whether a place's anchors hold on no other. A page may look the same before and after a log-in."""
        anchors, holds = list(map(parse_condition, self.anchors(place))), self._pilot.evaluator.holds
        others = (each.top for each in self.places if each is not place)
        return not any(all(holds(anchor, top) for anchor in anchors) for top in others)

    def go(self, place: Place, *, may_go_back: bool = False) -> None:
        """Go to a place, or raise `Inconclusive`.

        A web page that Back leads to may be an old copy, so Back is pressed there only if `may_go_back`.
        """
        self._leave_overlays()
        back = [self._go_back] if may_go_back or not any(map(is_web_view, self._pilot.screen.top)) else []
        in_view, at_top = (partial(self._take_shortcut, scrolls=each) for each in (False, True))
        ways: list[Callable[[Place], None]] = [
            self._go_down,
            in_view,
            *back,
            at_top,
            self._go_up,
        ]
        start = len(self._pilot.steps)
        for way in ways:
            if self.here is not place:
                way(place)
        if self.here is not place:
            if is_in_site(self._pilot.screen):
                # These steps have led nowhere. In a native app, a Back among them may have saved something.
                del self._pilot.steps[start:]
            self.restart_to(place)

    def restart_to(self, place: Place) -> None:
        """Restart the app and go to a place, or raise `Inconclusive`."""
        self._pilot.do(RESTART)
        if any(map(is_web_view, self._pilot.screen.top)) and _point_on_shade(self._pilot.screen):
            # A site may remember that its drawer was open.
            self._leave_overlays()
        with self._pilot.noting() as steps:
            RouteWalker(
                place.route, self._pilot, lambda screen: self.place_of(screen) is place
            ).after_restart()
        self.restart_logs_out |= any(isinstance(x, s.Write) and isinstance(x.value, FormValue) for x in steps)
        if steps and tuple(steps[-1:]) == place.entrance[-1:]:
            self._note_new_look(place)
        if (here := self.here) is not place:
            if here and place in line_of(here) and not steps:
                # The app now starts beyond that place.
                for each in line_of(here.parent):
                    each.is_gone = True
                here.parent = None
            place.misses += 1
            place.is_gone |= place.parent is not None and place.misses >= MOST_MISSES
            raise Inconclusive(f"no way to {place.name} was found after a restart")
        if self._pilot.steps[-1:] == [RESTART]:
            self._pilot.do(*(f"wait for {anchor}" for anchor in self.anchors(place)[-1:]))

    def _titled_as(self, screen: Screen) -> list[Place]:
        if screen.package != self._pilot.driver.app or is_overlay(screen):
            return []
        title = self._title(screen)
        return [each for each in self.places if not each.is_gone and self._may_be(each, screen, title)]

    def _may_be(self, place: Place, screen: Screen, title: tuple[str, str]) -> bool:
        """Whether a screen, which has that `title`, may show a place."""
        return self._title(place.top) == title and not place.is_of_other_item(screen)

    def _like(self, screen: Screen) -> list[Place]:
        """The places with a screen's title that it may show, the likeliest first."""
        if not (titled := self._titled_as(screen)):
            return []
        page, words = self._pilot.driver.pages.page_of(screen), self._words(screen)
        by_page = (place for place in titled if page in place.pages)
        by_landmark = (place for place in titled if place.landmark and place.landmark.exists(screen))
        by_words = (
            place
            for place in titled
            if any(likeness(self._words(each), words) >= ALIKE for each in place.looks)
        )
        like = list(dict.fromkeys(chain(by_page, by_landmark, by_words)))
        if len(titled) < 2 or not is_in_site(screen):
            return like
        return sorted(
            like,
            key=lambda each: (not _shows_heading_of(each, screen), -likeness(self._words(each.top), words)),
        )

    def _go_down(self, place: Place) -> None:
        """Take the entrances from the place in front, if that is on the way."""
        line = line_of(place)
        if (here := self.here) in line:
            for each in reversed(line[: line.index(here)]):
                if not self._takes(each.entrance):
                    return
                self._note_new_look(each)

    def _takes(self, entrance: Steps) -> bool:
        """Take some steps, and return whether all could be. A menu's entry is not looked for far."""
        pilot = self._pilot
        for earlier, step in zip((None, *entrance), entrance, strict=False):
            if isinstance(earlier, s.Touch) and isinstance(step, s.Touch) and is_in_site(pilot.screen):
                entry = pilot.evaluator.filled(step.target)
                if not (
                    entry.exists(pilot.screen) or pilot.scanner.seek(entry.exists, "the menu's entry", 1)
                ):
                    return False
            if not pilot.tries(step):
                return False
        return True

    def _note_new_look(self, place: Place) -> None:
        """Take an unknown screen for a changed place, if it has that title and follows that entrance."""
        screen, last = self._pilot.screen, place.entrance[-1] if place.entrance else None
        is_link = isinstance(last, s.Touch) and not any(last.target.variables())
        is_blocker = is_overlay(screen) or any(w.password for w in screen.top)
        has_answered = self._pilot.inputs and screen.differs_from(self._pilot.inputs[-1][1])
        fits = is_link and has_answered and self._may_be(place, screen, self._title(screen))
        if fits and not (is_blocker or self.here):
            place.later_looks.append(screen)
            place.pages.add(self._pilot.driver.pages.page_of(screen))

    def _take_shortcut(self, place: Place, *, scrolls: bool) -> None:
        here = self.here
        screens = [here.top] if here and scrolls else [self._pilot.screen]
        for each in line_of(place):
            if each is here:
                return
            for steps in (each.entrance, *each.shortcuts):
                first = steps[0] if steps else None
                is_link = all(
                    isinstance(step, s.Touch) and not any(step.target.variables()) for step in steps
                )
                if not (is_link and isinstance(first, s.Touch)):
                    continue
                if any(not widget.editable for screen in screens for widget in first.target.find(screen)):
                    if self._takes(steps):
                        self._go_down(place)
                    return

    def _go_back(self, place: Place) -> None:
        for _ in range(MOST_BACKS):
            here = self.here
            if (
                here in line_of(place)
                or (here and not here.parent)
                or not self._pilot.tries("hide keyboard", "press back")
            ):
                break
        self._go_down(place)

    def _go_up(self, place: Place) -> None:
        if (way_out := self._way_out(["up"])) and self._pilot.tries(s.Touch(way_out)):
            self._go_down(place)

    def _leave_overlays(self) -> None:
        pilot = self._pilot
        for _ in range(MOST_OVERLAYS):
            if pilot.screen.package != pilot.driver.app:
                with pilot.instead():
                    pilot.do("press back")
            elif not is_overlay(pilot.screen):
                return
            elif way_out := self._way_out(OVERLAY_CLOSERS):
                pilot.tries(s.Touch(way_out))
            elif any(map(is_web_view, pilot.screen.top)):
                if not (point := _point_on_shade(pilot.screen)):
                    return
                pilot.driver.do(Tap(point), "tap beside the menu")
            else:
                pilot.do("hide keyboard", "press back")

    def _way_out(self, meanings: Collection[str]) -> Selector | None:
        screen = self._pilot.screen
        for widget in self._pilot.structure.controls:
            label = label_of(widget, screen)
            if self._intents.is_bare(label) and self._intents.of_label(label).intersection(meanings):
                return self._pilot.selector(widget)
        return None

    def _marks(self, place: Place) -> Iterator[Selector]:
        """The selectors that might tell a place, the likeliest to last first."""
        top = place.top
        if place.landmark and place.landmark.exists(top):
            yield place.landmark
        structure = analyse(top).structure
        for widget in (*structure.controls, *structure.loose_texts):
            named = descriptions(widget, top, self._pilot.typed)
            yield from (each for each in named if each.id or any(match.value for match in each.matches))

    def _title(self, screen: Screen) -> tuple[str, str]:
        return screen.activity, fixed_part(analyse(screen).structure.document_title, self._pilot.typed)

    def _words(self, screen: Screen) -> set[str]:
        """What a screen's controls say, and its texts too if it has no controls but those of every page."""
        structure = analyse(screen).structure
        texts = structure.loose_texts if len(structure.controls) < TELLING_CONTROLS else []
        return {fixed_part(label_of(w, screen), self._pilot.typed) for w in (*structure.controls, *texts)}


def _shows_heading_of(place: Place, screen: Screen) -> bool:
    heading = heading_of(place.top)
    return not heading or any(
        fixed_part(each.text) == heading for each in analyse(screen).structure.loose_texts
    )


def _point_on_shade(screen: Screen) -> Point | None:
    """A point of the blank sheet behind a web page's drawer or menu, a tap on which closes that."""
    layers, middle = analyse(screen).layers, screen.size.height // 2
    sheets = [w for w in screen.top if w.clickable and is_backdrop(w, screen) and layers.is_covered(w)]
    if all(each.label or screen.children(each) for each in sheets):
        return None
    edges = (Point(round(share * screen.size.width), middle) for share in EDGES)
    return next((each for each in edges if not any(w.box.contains(each) for w in layers.panel)), None)
