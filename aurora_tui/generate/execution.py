"""Carry out one feature: go to it, plan and judge each move, and go back to look at its effect."""

from contextlib import suppress
from dataclasses import replace

from aurora_tui.driver import Forbidden
from aurora_tui.generate.collections import collection_for
from aurora_tui.generate.evidence import Evidence, Move
from aurora_tui.generate.pages import ITEM, Transition
from aurora_tui.generate.reasoner import Feature, Reasoner, Scene
from aurora_tui.generate.routes import RouteError, RouteFollower, approach
from aurora_tui.properties.language.evaluation import text_of
from aurora_tui.screen import Screen

STEP_LIMIT = 20
FAILURES = 4
SCROLLS_TO_THE_END = 4


class FeatureExecutor:
    """What carries out features on the phone, and returns the evidence of each attempt."""

    def __init__(self, follower: RouteFollower, reasoner: Reasoner) -> None:
        self._follower = follower
        self._app_model = follower.app_model
        self._reasoner = reasoner

    def attempt(self, feature: Feature, *, stay: bool = False) -> Evidence:
        """Go to a feature, carry it out and, unless told to `stay`, look at its effect.

        Raises `RouteError`, or `Forbidden` if the safety list refuses its first move.
        """
        follower = self._follower
        if feature.after:
            with suppress(RouteError, Forbidden):
                self.attempt(feature.after)
        follower.avoided = set()
        if feature.watch is not None:
            # An item that is there already would prove nothing.
            follower.go_to(feature.watch, feature.goal)
            follower.avoided = {widget.text for widget in follower.screen.top}
        origin, lead_in = approach(self._app_model, feature)
        follower.go_to(origin, feature.goal)
        return self._perform(feature, lead_in, stay=stay)

    def retry(self, feature: Feature, revealer: Feature | None) -> Evidence:
        """Attempt a feature that shows only in some state: here, or after the feature that revealed it."""
        if revealer and not self._is_shown(feature):
            with suppress(RouteError, Forbidden):
                self.attempt(revealer, stay=True)
        if not self._is_shown(feature):
            return self.attempt(feature)
        self._follower.why = feature.goal
        return self._perform(feature, [], stay=False)

    def _is_shown(self, feature: Feature) -> bool:
        follower = self._follower
        return follower.page == feature.page and bool(
            self._app_model.find(feature.signature, follower.screen)
        )

    def _perform(self, feature: Feature, lead_in: list[Transition], *, stay: bool) -> Evidence:
        follower = self._follower
        origin, follower.steps = follower.page, []
        for transition in lead_in:
            follower.follow(transition)
        if follower.page != feature.page:
            raise RouteError
        widget = follower.bring_up(feature.signature)
        begun, first = Evidence(self._app_model.app, feature.goal, start=len(follower.steps)), follower.screen
        if feature.gesture != "type":
            follower.do(Move(feature.gesture, widget.index))
        try:
            if self._carry_out(feature, begun) and not stay:
                self._look_back(feature, self._so_far(begun), origin, lead_in)
        except (RouteError, Forbidden):
            if len(follower.steps) == begun.start:
                raise
        evidence = self._so_far(begun)
        with suppress(RouteError, Forbidden):
            self._clear_search(feature, first)
        return evidence

    def _so_far(self, begun: Evidence) -> Evidence:
        return replace(begun, steps=tuple(self._follower.steps))

    def _carry_out(self, feature: Feature, begun: Evidence) -> bool:
        """Make the moves that the reasoner plans, and return whether they completed the feature."""
        follower, failures = self._follower, 0
        for _ in range(STEP_LIMIT):
            scene = Scene(follower.screen, self._app_model)
            if len(follower.steps) > begun.start:
                outcome = self._reasoner.judge(feature, self._so_far(begun), scene)
                outcome = "failure" if follower.steps[-1].outcome == "failure" else outcome
                follower.steps[-1] = replace(follower.steps[-1], outcome=outcome)
                failures += outcome == "failure"
                if outcome == "complete" or failures == FAILURES or follower.is_blocked():
                    return outcome == "complete" and not follower.is_blocked()
            move = self._reasoner.plan(feature, self._so_far(begun), scene)
            if move is None:
                break
            follower.do(move)
        return False

    def _look_back(self, feature: Feature, done: Evidence, origin: int, lead_in: list[Transition]) -> None:
        """Go to where the feature's effect should show."""
        follower, look_at = self._follower, feature.pattern.look_at
        if feature.twist == "rotate":
            return
        if feature.watch is not None:
            follower.go_to(feature.watch, feature.goal)
            return
        if self._open_chosen(done):
            return
        follower.back_to(origin)
        opening = [transition for transition in lead_in[:1] if transition.opens_item]
        if feature.twist == "restart":
            follower.do(Move("restart"))
            follower.go_to(origin, feature.goal)
        if opening and (feature.twist == "restart" or look_at == "item"):
            follower.follow(opening[0], exactly=True)
        elif look_at == "collection" and (home := collection_for(self._app_model, feature.goal, origin)):
            follower.go_to(home.number, feature.goal)
        elif not (opening or feature.twist == "cancel" or feature.pattern.is_query):
            self._scroll_to_written()

    def _open_chosen(self, done: Evidence) -> bool:
        """Open the folder or the like that an item was put into by name, and return whether there was one."""
        app_model, last = self._app_model, done.steps[-1]
        has_chosen = len(done.steps) > done.start + 1 and app_model.page(last.before).is_overlay
        if not (has_chosen and app_model.item_name(done)):
            return False
        name = app_model.transition_of(last).label
        for page in app_model.pages:
            if any(row.name == name for each in page.screens for row in app_model.items(each.screen)):
                self._follower.go_to(page.number, done.goal)
                self._follower.follow(Transition("tap", ITEM, name), exactly=True)
                return True
        return False

    def _scroll_to_written(self) -> None:
        """Scroll until what was typed shows, as a new item may be the last of a long list, and then back."""
        follower = self._follower
        texts = {step.move.text for step in follower.steps} & self._app_model.texts.typed
        if not texts:
            return
        has_moved = False
        for _ in range(SCROLLS_TO_THE_END):
            is_shown = any(text in widget.text for widget in follower.screen.top for text in texts)
            if is_shown or not follower.scroll("swipe up"):
                break
            has_moved = True
        for _ in range(SCROLLS_TO_THE_END):
            if not (has_moved and follower.scroll("swipe down")):
                break

    def _clear_search(self, feature: Feature, before: Screen) -> None:
        """Empty a search field, whose text would hide the items from every later feature."""
        app_model, screen = self._app_model, self._follower.screen
        has_fewer = len(app_model.items(screen)) < len(app_model.items(before))
        is_search = feature.pattern.is_query or (feature.gesture == "type" and has_fewer)
        if is_search and self._follower.page == feature.page:
            for field in filter(text_of, app_model.structure(screen).fields[:1]):
                self._follower.do(Move("type", field.index))
