"""Carry out one feature: go to it, plan and judge each event, and go back to look at its effect."""

from contextlib import suppress
from dataclasses import replace

from aurora_tui.driver import Forbidden
from aurora_tui.generate.app_model import ITEM, Transition
from aurora_tui.generate.collections import collection_for
from aurora_tui.generate.evidence import Evidence, Move
from aurora_tui.generate.reasoner import Feature, Reasoner, Scene
from aurora_tui.generate.routes import RouteError, RouteFollower, approach
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Screen

STEP_LIMIT = 20
FAILURES = 4
SCROLLS_TO_THE_END = 4


class Executor:
    def __init__(self, follower: RouteFollower, reasoner: Reasoner) -> None:
        self._walk = follower
        self._app_model = follower.app_model
        self._reasoner = reasoner

    def attempt(self, feature: Feature, *, stay: bool = False) -> Evidence:
        """Raises `RouteError`, or `Forbidden` if the safety list refuses its first event."""
        walk = self._walk
        if feature.after:
            with suppress(RouteError, Forbidden):
                self.attempt(feature.after)
        walk.shunned = set()
        if feature.watch is not None:
            # An item that is there already would prove nothing.
            walk.go_to(feature.watch, feature.goal)
            walk.shunned = {widget.text for widget in walk.screen.top}
        origin, lead_in = approach(self._app_model, feature)
        walk.go_to(origin, feature.goal)
        return self._perform(feature, lead_in, stay=stay)

    def retrace(self, feature: Feature, revealer: Feature | None) -> Evidence:
        """For a feature that shows only in some state: try it here, or where it first came to light."""
        if revealer and not self._offers(feature):
            with suppress(RouteError, Forbidden):
                self.attempt(revealer, stay=True)
        if not self._offers(feature):
            return self.attempt(feature)
        self._walk.why = feature.goal
        return self._perform(feature, [], stay=False)

    def _offers(self, feature: Feature) -> bool:
        return self._walk.page == feature.page and bool(
            self._app_model.find(feature.signature, self._walk.screen)
        )

    def _perform(self, feature: Feature, lead_in: list[Transition], *, stay: bool) -> Evidence:
        walk = self._walk
        origin, walk.steps = walk.page, []
        for way in lead_in:
            walk.follow(way)
        if walk.page != feature.page:
            raise RouteError
        widget = walk.bring_up(feature.signature)
        begun, offering = Evidence(self._app_model.app, feature.goal, start=len(walk.steps)), walk.screen
        if feature.gesture != "type":
            walk.do(Move(feature.gesture, widget.index))
        try:
            if self._carry_out(feature, begun) and not stay:
                self._look_back(feature, self._so_far(begun), origin, lead_in)
        except (RouteError, Forbidden):
            if len(walk.steps) == begun.start:
                raise
        evidence = self._so_far(begun)
        with suppress(RouteError, Forbidden):
            self._lift_filter(feature, offering)
        return evidence

    def _so_far(self, begun: Evidence) -> Evidence:
        return replace(begun, steps=tuple(self._walk.steps))

    def _carry_out(self, feature: Feature, begun: Evidence) -> bool:
        """Whether it was completed."""
        walk, failures = self._walk, 0
        for _ in range(STEP_LIMIT):
            scene = Scene(walk.screen, self._app_model)
            if len(walk.steps) > begun.start:
                outcome = self._reasoner.judge(feature, self._so_far(begun), scene)
                outcome = "failure" if walk.steps[-1].outcome == "failure" else outcome
                walk.steps[-1] = replace(walk.steps[-1], outcome=outcome)
                failures += outcome == "failure"
                if outcome == "complete" or failures == FAILURES or walk.is_blocked():
                    return outcome == "complete" and not walk.is_blocked()
            move = self._reasoner.plan(feature, self._so_far(begun), scene)
            if move is None:
                break
            walk.do(move)
        return False

    def _look_back(self, feature: Feature, done: Evidence, origin: int, lead_in: list[Transition]) -> None:
        walk = self._walk
        if feature.twist == "rotate":
            return
        if feature.watch is not None:
            walk.go_to(feature.watch, feature.goal)
            return
        if self._open_chosen(done):
            return
        walk.back_to(origin)
        opening = [way for way in lead_in[:1] if way.opens_item]
        if feature.twist == "restart":
            walk.do(Move("restart"))
            walk.go_to(origin, feature.goal)
        if opening and (feature.twist == "restart" or feature.pattern in ("edit", "toggle")):
            walk.follow(opening[0], exactly=True)
        elif feature.pattern == "move" and (home := collection_for(self._app_model, feature.goal, origin)):
            walk.go_to(home.number, feature.goal)
        elif not (opening or feature.twist == "cancel" or feature.pattern == "search"):
            self._scroll_to_written()

    def _open_chosen(self, done: Evidence) -> bool:
        """An item was put into something chosen by name, such as a folder. Say whether that was opened."""
        app_model, last = self._app_model, done.steps[-1]
        has_chosen = len(done.steps) > done.start + 1 and app_model.page(last.before).is_overlay
        name = app_model.way_of(last).label
        for page in app_model.pages if has_chosen and app_model.subject(done) else ():
            if any(row.name == name for each in page.screens for row in app_model.items(each.screen)):
                self._walk.go_to(page.number, done.goal)
                self._walk.follow(Transition("tap", ITEM, name), exactly=True)
                return True
        return False

    def _scroll_to_written(self) -> None:
        """A new item may be the last of a long list."""
        walk, has_moved = self._walk, False
        texts = {step.move.text for step in walk.steps} & self._app_model.typed
        for _ in range(SCROLLS_TO_THE_END if texts else 0):
            is_shown = any(text in widget.text for widget in walk.screen.top for text in texts)
            if is_shown or not walk.scroll("swipe up"):
                break
            has_moved = True
        for _ in range(SCROLLS_TO_THE_END if has_moved else 0):
            if not walk.scroll("swipe down"):
                break

    def _lift_filter(self, feature: Feature, before: Screen) -> None:
        """What is left in a search field would hide the items from every later feature."""
        app_model, screen = self._app_model, self._walk.screen
        hides_items = feature.gesture == "type" and len(app_model.items(screen)) < len(
            app_model.items(before)
        )
        if (feature.pattern == "search" or hides_items) and self._walk.page == feature.page:
            for field in filter(text_of, app_model.structure(screen).fields[:1]):
                self._walk.do(Move("type", field.index))
