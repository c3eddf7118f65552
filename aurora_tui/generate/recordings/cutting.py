"""Cut a walk into tasks, each a run of steps that ends in an effect."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.patterns.intents import Intents
from aurora_tui.generate.patterns.naming import NotGeneralisable
from aurora_tui.generate.recordings import entries, items, searches, states
from aurora_tui.generate.recordings.bounds import Bounds
from aurora_tui.generate.recordings.task import Effect, RecordedTask
from aurora_tui.generate.recordings.walks import without_detours

Finder = Callable[[RecordedTask], Effect | None]
Stage = tuple[RecordedTask, Effect]
"""An effect with all the steps up to it. A rule has several stages if its steps go on with the same item."""

SEQUEL = 5
"""The most steps after an effect that may show more of it."""
ROUNDS: tuple[tuple[Finder, ...], ...] = (
    (
        searches.search_finds,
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
            if joined and (whole := self._joined(joined[-1], cut)):
                joined[-1] = whole
            else:
                joined.append(cut)
        return joined

    def gaps(self, cuts: Sequence[Cut]) -> list[range]:
        """The steps that belong to no task."""
        starts, ends = [0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), len(self._steps)]
        return [range(start, end) for start, end in zip(starts, ends, strict=True) if start < end]

    def with_sequel(self, cut: Cut) -> Cut | None:
        """A task with the next steps too, if they show that its effect lasts, or show it on another page."""
        task, effect = cut.stages[-1]
        for end in range(cut.end + 1, min(cut.end + SEQUEL, len(self._steps)) + 1):
            steps = (*task.steps, *_up_to_last(self._steps[cut.end : end]))
            longer = replace(task, steps=steps, since=len(task.steps), cause=len(task.steps))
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
        """The shortest task within a gap that a step causes, if it causes any."""
        steps, shift = self._steps, gap.start
        bounds = Bounds(steps[gap.start : gap.stop], cause - shift, self._app_model, self._intents)
        for end in (place + shift for place in bounds.ends()):
            start = bounds.start(end - shift) + shift
            lead = without_detours(steps[start:cause])
            doing = (steps[cause], *_up_to_last(steps[cause + 1 : end]))
            is_last = end == len(steps)
            task = RecordedTask((*lead, *doing), len(lead), self._app_model, self._intents, is_last=is_last)
            try:
                effect = _effect_of(task, finders)
            except NotGeneralisable as obstacle:
                return Cut(start, end, (), str(obstacle))
            if effect:
                return Cut(start, end, [(task, effect)])
        return None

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
                sequel = _effect_of(task, chain(*ROUNDS))
        return Cut(earlier.start, later.end, [*earlier.stages, (task, sequel)]) if sequel else None


def _effect_of(task: RecordedTask, finders: Iterable[Finder]) -> Effect | None:
    return next(filter(None, (find(task) for find in finders)), None)


def _up_to_last(steps: Sequence[EvidenceStep]) -> list[EvidenceStep]:
    """Some steps without detours. The last is kept in any case, since its screen is to show an effect."""
    return [*without_detours(steps[:-1]), *steps[-1:]]


def _is_second_look(task: RecordedTask) -> bool:
    """Whether a task's own steps go back from a page and open it again, and do nothing else."""
    first = task.doing[0]
    leaves = first.move.gesture == "back" or "up" in task.meanings_of(first)
    moves_on = all(map(task.moves_on, range(task.since, len(task.steps))))
    return leaves and moves_on and task.page(-1) is task.page(task.since) and not task.after.is_overlay
