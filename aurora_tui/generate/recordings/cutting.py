"""Cut a walk into tasks, each a run of steps that ends in an effect."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.naming import NotGeneralisable
from aurora_tui.generate.recordings import entries, items, states
from aurora_tui.generate.recordings.task import Effect, RecordedTask, like
from aurora_tui.generate.recordings.walks import without_detours

Finder = Callable[[RecordedTask], Effect | None]
Stage = tuple[RecordedTask, Effect]
"""An effect with all the steps up to it. A rule has several stages if its steps go on with the same item."""

REACH = 14
"""The most steps from a task's cause to its effect."""
LEAD = 6
"""The most steps from the page where a task ends to its cause."""
FORM_PAGE_STEPS = 2
"""The most steps from a form to a field on another page that still belongs to it."""
SEQUEL = 5
"""The most steps after an effect that may show more of it."""
ROUNDS: tuple[tuple[Finder, ...], ...] = (
    (
        entries.search_finds,
        entries.entries_are_shown,
        items.item_is_removed,
        items.list_is_emptied,
        items.item_is_collected,
    ),
    (entries.form_is_accepted, items.item_is_added),
    (states.switch_flips, states.choice_is_shown, states.look_changes),
    (states.texts_change, states.notice_appears),
)
"""The finders of effects. A round gets the steps that earlier ones left, so a form's switch is no task."""


@dataclass(frozen=True)
class Cut:
    """A task, and where it lies in its walk."""

    start: int
    end: int
    stages: Sequence[Stage]
    """Its effects in order. Empty if it has one that the language has no words for."""
    obstacle: str = ""
    """What then stands in the way."""


class Cutter:
    """The finder of the tasks in one walk."""

    def __init__(self, steps: Sequence[EvidenceStep], app_model: AppModel, intents: Intents) -> None:
        self._steps, self._app_model, self._intents = steps, app_model, intents

    def cuts(self) -> list[Cut]:
        """The tasks in order. One that works on what the task before it typed is joined to that."""
        cuts: list[Cut] = []
        for finders in ROUNDS:
            found = [cut for gap in self.gaps(cuts) for cut in self._cuts_in(gap, finders)]
            cuts = sorted([*cuts, *found], key=lambda cut: cut.start)
        joined: list[Cut] = []
        for cut in cuts:
            whole = self._joined(joined[-1], cut) if joined else None
            joined[len(joined) - bool(whole) :] = [whole or cut]
        return joined

    def gaps(self, cuts: Sequence[Cut]) -> list[range]:
        """The steps that belong to no task."""
        starts, ends = [0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), len(self._steps)]
        return [range(start, end) for start, end in zip(starts, ends, strict=True) if start < end]

    def with_sequel(self, cut: Cut) -> Cut | None:
        """A task with the next steps too, if they show that its effect lasts, or show it on another page."""
        task, effect = cut.stages[-1]
        for end in range(cut.end + 1, min(cut.end + SEQUEL, len(self._steps)) + 1):
            steps = self._steps[cut.end : end]
            since = len(task.steps)
            longer = replace(task, steps=(*task.steps, *without_detours(steps[:-1]), steps[-1]))
            longer = replace(longer, since=since, cause=since)
            if longer.typed or not self._app_model.is_own(longer.page(-1)):
                break
            if _is_second_look(longer):
                lasting = replace(effect, title="and stays so", requires=(), remember=(), chosen=None)
                return replace(cut, end=end, stages=[*cut.stages, (longer, lasting)])
            if end == len(self._steps) and (shown := entries.entries_are_shown_again(longer)):
                return replace(cut, end=end, stages=[*cut.stages, (longer, shown)])
        return None

    def _cuts_in(self, gap: range, finders: Sequence[Finder]) -> Iterator[Cut]:
        floor = cause = gap.start
        while cause < gap.stop:
            if cut := self._cut_from(cause, range(floor, gap.stop), finders):
                yield cut
                floor = cause = cut.end
            else:
                cause += 1

    def _cut_from(self, cause: int, gap: range, finders: Sequence[Finder]) -> Cut | None:
        """The shortest task that a step causes, if it causes any."""
        for end in self._ends(cause, gap.stop):
            start = self._start(gap.start, cause, end)
            lead = without_detours(self._steps[start:cause])
            rest = without_detours(self._steps[cause + 1 : end - 1])
            steps = (*lead, self._steps[cause], *rest, *self._steps[max(end - 1, cause + 1) : end])
            task = RecordedTask(
                steps, len(lead), self._app_model, self._intents, is_last=end == len(self._steps)
            )
            try:
                effect = next(filter(None, (find(task) for find in finders)), None)
            except NotGeneralisable as obstacle:
                return Cut(start, end, (), str(obstacle))
            if effect:
                return Cut(start, end, [(task, effect)])
        return None

    def _ends(self, cause: int, stop: int) -> Iterator[int]:
        """The places where a step's effect may show: up to where it was given up, or other typing begins."""
        first, app_model = self._steps[cause], self._app_model
        if first.before.package != app_model.app or (first.target is None and first.move.gesture != "type"):
            return
        has_changed, has_left_form, on_form = False, False, cause
        for end in range(cause + 1, min(cause + REACH, stop) + 1):
            step = self._steps[end - 1]
            is_back = step.after.fingerprint == first.before.fingerprint
            if (is_back and has_changed) or (has_left_form and self._is_new_entry(step)):
                return
            if app_model.page(step.before) is app_model.page(first.before):
                on_form = end
            elif step.move.gesture == "type" and end - on_form > FORM_PAGE_STEPS:
                return
            on_form = end if step.move.gesture == "type" else on_form
            has_changed |= not is_back
            has_left_form |= self._has_left_form(cause, step)
            is_sent_next = end < stop and step.move.gesture == "type" and self._sends(self._steps[end])
            if step.after.package == app_model.app and not is_sent_next:
                yield end

    def _has_left_form(self, cause: int, step: EvidenceStep) -> bool:
        """Whether a step ends without the cause's field, on a page that was open before that field was."""
        field, after = self._steps[cause].target, self._app_model.structure(step.after)
        earlier = (self._app_model.page(each.before) for each in self._steps[max(cause - LEAD, 0) : cause])
        is_known = self._app_model.page(step.after) in earlier and not after.is_overlay
        return field is not None and field.editable and is_known and not like(field, after)

    def _is_new_entry(self, step: EvidenceStep) -> bool:
        """Whether a step types or submits something."""
        meanings = (
            self._intents.of(step.target, self._app_model.structure(step.before)) if step.target else ()
        )
        return step.move.gesture == "type" or not entries.SUBMITTING.isdisjoint(meanings)

    def _sends(self, step: EvidenceStep) -> bool:
        """Whether a step finishes the typing before it, so that what showed in between were suggestions."""
        if step.target is None:
            return step.move.gesture == "enter"
        structure = self._app_model.structure(step.before)
        return step.move.gesture == "type" or "search" in self._intents.of(step.target, structure)

    def _start(self, floor: int, cause: int, end: int) -> int:
        """Where a task begins: on the page that shows its effect, before the steps that open its control."""
        steps, page = self._steps, self._app_model.page
        start, home, field = cause, page(steps[end - 1].after), steps[cause].target
        is_typing = field is not None and field.editable

        def is_at_rest(place: int) -> bool:
            structure = self._app_model.structure(steps[place].before)
            return not (field and is_typing and like(field, structure))

        near = range(cause, max(floor, cause - LEAD) - 1, -1)
        earlier = takewhile(lambda place: place == cause or steps[place].move.gesture != "back", near)
        visits = (place for place in earlier if page(steps[place].before) is home and is_at_rest(place))
        is_opened = is_typing and cause > floor and is_at_rest(cause - 1)
        is_in_form = (
            is_opened
            and bool(self._app_model.structure(steps[cause - 1].before).fields)
            and self._is_new_entry(steps[cause - 1])
        )
        start = next(visits, cause - 1 if is_opened and not is_in_form else cause)
        while start > max(floor, cause - LEAD) and self._prepares(steps[start - 1], steps[start]):
            start -= 1
        return start

    def _prepares(self, step: EvidenceStep, following: EvidenceStep) -> bool:
        """Whether a step opens the overlay of the next, or brings that one's control out on the same page."""
        page, control = self._app_model.page, following.target
        if step.move.gesture != "tap" or step.before.package != self._app_model.app:
            return False
        if self._app_model.structure(following.before).is_overlay:
            return True
        if control is None or page(step.before) is not page(following.before):
            return False
        return all(w.box != control.box for w in like(control, self._app_model.structure(step.before)))

    def _joined(self, earlier: Cut, later: Cut) -> Cut | None:
        """Two tasks as one, if the later takes the earlier back, or works on the item that it made."""
        if not (earlier.stages and later.stages) or earlier.end != later.start:
            return None
        (first, _), (second, effect) = earlier.stages[-1], later.stages[0]
        since = len(first.steps)
        task = replace(second, steps=(*first.steps, *second.steps), cause=since + second.cause, since=since)
        sequel = states.look_is_restored(task) if len(earlier.stages) == 1 else None
        if effect.chosen and any(entry.text == effect.chosen.title.text for entry in first.entries):
            with suppress(NotGeneralisable):
                sequel = next(filter(None, (find(task) for finders in ROUNDS for find in finders)), None)
        return Cut(earlier.start, later.end, [*earlier.stages, (task, sequel)]) if sequel else None


def _is_second_look(task: RecordedTask) -> bool:
    """Whether a task's own steps go back from a page and open it again, and do nothing else."""
    first = task.doing[0]
    leaves = first.move.gesture == "back" or "up" in task.meanings_of(first)
    moves_on = all(map(task.moves_on, range(task.since, len(task.steps))))
    return leaves and moves_on and task.page(-1) is task.page(task.since) and not task.after.is_overlay
