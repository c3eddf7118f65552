"""Where a task that one step of a walk causes may begin, and where it may end."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.pages import Page
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.recordings.listing import like, row_with
from aurora_tui.generate.recordings.task import SUBMITTING

REACH = 14
"""The most steps from a task's cause to its effect."""
LEAD = 6
"""The most steps from where a task begins to its cause."""
FORM_PAGE_STEPS = 2
"""The most steps from a form to a field on another page that still belongs to it."""


class Bounds:
    """The bounds of a task within some steps. `cause` and every other place is the number of a step."""

    def __init__(
        self, steps: Sequence[EvidenceStep], cause: int, app_model: AppModel, intents: Intents
    ) -> None:
        self._steps, self._cause, self._app_model, self._intents = steps, cause, app_model, intents
        self._floor = max(cause - LEAD, 0)
        self._field = steps[cause].target if steps[cause].move.gesture == "type" else None

    def ends(self) -> Iterator[int]:
        """The places after which the effect may show, up to where the task was given up or another began."""
        first, app = self._steps[self._cause], self._app_model.app
        if first.before.package != app or first.target is None:
            return
        for end in range(self._cause + 1, min(self._cause + REACH, len(self._steps)) + 1):
            if self._is_undone(end - 1) or self._begins_another(end - 1):
                return
            if self._steps[end - 1].after.package == app and not self._awaits_sending(end - 1):
                yield end

    def start(self, end: int) -> int:
        """Where the task begins: on the page of its effect, before the steps that open its control."""
        steps, cause = self._steps, self._cause
        home = self._app_model.page(steps[end - 1].after)
        earlier = takewhile(lambda n: steps[n].move.gesture != "back", range(cause - 1, self._floor - 1, -1))
        visits = (n for n in (cause, *earlier) if self._page(n) is home and not self._has_field(n))
        is_opened = self._field and cause > 0 and not (self._has_field(cause - 1) or self._submits(cause - 1))
        start = next(visits, cause - 1 if is_opened else cause)
        while start > self._floor and self._prepares(start - 1):
            start -= 1
        return start

    def _is_undone(self, place: int) -> bool:
        """Whether a step brings back the very screen that the cause was on."""
        step, origin = self._steps[place], self._steps[self._cause].before.fingerprint
        return step.after.fingerprint == origin != step.before.fingerprint

    def _begins_another(self, place: int) -> bool:
        """Whether a step types or submits away from the cause's form."""
        since, types = range(self._cause + 1, place + 1), self._steps[place].move.gesture == "type"
        known = [self._page(n) for n in range(self._floor, self._cause) if not self._structure(n).is_overlay]
        if self._field and any(self._page(n) in known and not self._has_field(n) for n in since):
            return types or self._submits(place)
        recent = range(max(place - FORM_PAGE_STEPS, self._cause), place + 1)
        return types and not any(
            self._page(n) is self._page(self._cause) or (n < place and self._steps[n].move.gesture == "type")
            for n in recent
        )

    def _awaits_sending(self, place: int) -> bool:
        """Whether a step types and the next one finishes that, so that what shows between are suggestions."""
        if self._steps[place].move.gesture != "type" or place + 1 == len(self._steps):
            return False
        return self._steps[place + 1].move.gesture in ("type", "enter") or "search" in self._meanings(
            place + 1
        )

    def _prepares(self, place: int) -> bool:
        """Whether a step opens the overlay of the next, brings its control out, or is on the same item."""
        step, control = self._steps[place], self._steps[place + 1].target
        if step.target is None or step.move.gesture == "type" or step.before.package != self._app_model.app:
            return False
        if self._structure(place + 1).is_overlay:
            return True
        if control is None or self._page(place) is not self._page(place + 1):
            return False
        one, other = (
            row_with(step.target, self._structure(place)),
            row_with(control, self._structure(place + 1)),
        )
        if one and other and one.name == other.name and step.target != control:
            return True
        return all(w.box != control.box for w in like(control, self._structure(place)))

    def _has_field(self, place: int) -> bool:
        """Whether the field that the cause types into is there before a step."""
        return self._field is not None and bool(like(self._field, self._structure(place)))

    def _submits(self, place: int) -> bool:
        return bool(self._structure(place).fields) and not SUBMITTING.isdisjoint(self._meanings(place))

    def _meanings(self, place: int) -> frozenset[str]:
        target = self._steps[place].target
        return self._intents.of(target, self._structure(place)) if target else frozenset()

    def _structure(self, place: int) -> Structure:
        return self._app_model.structure(self._steps[place].before)

    def _page(self, place: int) -> Page:
        return self._app_model.page(self._steps[place].before)
