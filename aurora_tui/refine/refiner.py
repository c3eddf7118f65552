"""Find the part at fault, and the smallest change that silences the false alarm and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.errors import InputError
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.loading import dump_property, parse_property
from aurora_tui.properties.language.model import Property
from aurora_tui.refine import interaction, postcondition, precondition
from aurora_tui.refine.change import Change, Comparison
from aurora_tui.refine.playback import Ending, Playback, play
from aurora_tui.refine.postcondition import loosen
from aurora_tui.refine.recordings import Recording
from aurora_tui.refine.vacuity import notices_the_effect

REPAIRS = 3
REPLAYS = 6
"""Each costs a fresh start, and perhaps a log-in."""

Replay = Callable[[Property, Recording], tuple[Ending, Recording] | None]
"""Checks a property on the phone, in the situation of a recording. None if that cannot be reached."""


@dataclass(frozen=True)
class RefinementInput:
    """All that is known of a property's checks."""

    subject: Property
    alarm: Recording
    passes: Sequence[Recording] = ()
    source: Recording | None = None
    """The evidence that it was generated from."""
    real_bugs: Sequence[Recording] = ()
    """The violations that the tester stands by."""


@dataclass(frozen=True)
class Repair:
    change: Change
    at_alarm: Ending
    """`unknown` if it has new steps, and no phone was there to try them."""


@dataclass
class Refinement:
    passes: int
    real_bugs: int
    """How many recorded checks of each kind every repair was held against."""
    repairs: list[Repair] = field(default_factory=list)
    """The best first."""
    refused: list[tuple[Change, str]] = field(default_factory=list)
    """Those that would have done, with the real bug that each might hide."""


def refine(given: RefinementInput, vocabulary: Vocabulary, replay: Replay | None = None) -> Refinement:
    subject = given.subject
    where = subject.path or subject.name
    alarm = play(subject, given.alarm)
    if alarm.ending in ("passed", "skipped"):
        raise InputError.at(where, "as it is now, the property no longer raises this alarm")
    if alarm.ending == "unknown":
        raise InputError.at(where, "its steps are not those of this bug; check it again to get a new one")
    comparison = Comparison(subject, alarm, _passes(given))
    validator = _Validator(given, comparison, replay)
    refinement = Refinement(len(comparison.passes), len(validator.real_bugs))
    seen = set[Property]()
    for change in _changes(comparison, given.source, vocabulary):
        if change.property in seen or not _is_valid(change.property):
            continue
        seen.add(change.property)
        # Once there is a repair, the others are only choices, and not worth a fresh start.
        at_alarm = validator.silences(change, may_replay=not refinement.repairs)
        if at_alarm and (hidden := validator.hidden_bug(change, may_replay=not refinement.repairs)):
            refinement.refused.append((change, hidden.name))
        elif at_alarm:
            refinement.repairs.append(Repair(change, at_alarm))
        if len(refinement.repairs) == REPAIRS:
            break
    return refinement


def _passes(given: RefinementInput) -> list[Playback]:
    source = given.source
    starts = [source.from_step(place) for place in range(len(source.screens))] if source else []
    in_source = (played for each in starts if (played := play(given.subject, each)).ending == "passed")
    checks = (play(given.subject, each) for each in given.passes)
    return [*list(in_source)[:1], *(each for each in checks if each.ending == "passed")]


def _changes(comparison: Comparison, source: Recording | None, vocabulary: Vocabulary) -> Iterator[Change]:
    """In the order of trust. The first place at which the alarm parts from the passing checks says most.

    Where it does not, a change that goes on checking this situation is better than one that leaves it out.
    """
    generalised = partial(postcondition.generalised, comparison=comparison)
    alternatives = partial(postcondition.alternatives, comparison=comparison)
    other_pages = partial(postcondition.other_pages, comparison=comparison)

    def any_way(line: Condition) -> Iterator[postcondition.Relaxation]:
        return chain(generalised(line), alternatives(line), other_pages(line), postcondition.weakened(line))

    yield from precondition.require_what_is_kept(comparison, vocabulary)
    if comparison.starts_elsewhere:
        yield from precondition.require_a_landmark(comparison)
    yield from interaction.set_instead_of_toggle(comparison)
    yield from interaction.touch_the_remembered_item(comparison)
    yield from interaction.hide_the_keyboard_first(comparison)
    if source:
        yield from interaction.follow_the_evidence(comparison, source)
    if not comparison.passes:
        yield from interaction.read_earlier(comparison)
        yield from interaction.stop_going_back(comparison)
    yield from loosen(comparison, generalised, any_way)
    if not comparison.passes or comparison.ends_halfway:
        yield from interaction.finish(comparison, vocabulary)
    yield from loosen(comparison, alternatives, any_way)
    if comparison.passes and comparison.ends_elsewhere:
        yield from loosen(comparison, other_pages, any_way)
    yield from loosen(comparison, postcondition.weakened, any_way)
    yield from precondition.require_a_landmark(comparison)
    yield from interaction.finish(comparison, vocabulary)


def _is_valid(subject: Property) -> bool:
    """A step that was moved may use a name before it is remembered."""
    try:
        parse_property(dump_property(subject), subject.name)
    except InputError:
        return False
    return True


class _Validator:
    def __init__(self, given: RefinementInput, comparison: Comparison, replay: Replay | None) -> None:
        self._comparison = comparison
        self._replay = replay
        self._replays = 0
        self.real_bugs = [
            bug for bug in given.real_bugs if play(given.subject, bug).ending in ("violated", "unknown")
        ]

    def silences(self, change: Change, *, may_replay: bool) -> Ending | None:
        """What the false alarm becomes. None unless it goes, and the passing checks stay."""
        subject, comparison = change.property, self._comparison
        if any(play(subject, each.recording).ending in ("violated", "skipped") for each in comparison.passes):
            return None
        ending, recording = self._outcome(change, comparison.alarm.recording, may_replay)
        if change.fault == "precondition":
            return ending if ending == "skipped" else None
        if ending == "unknown":
            return None if self._replay else ending
        if ending != "passed":
            return None
        played = play(subject, recording)
        is_idle = (
            change.fault == "interaction"
            and played.ending == "passed"
            and not notices_the_effect(subject, played)
        )
        return None if is_idle else ending

    def hidden_bug(self, change: Change, *, may_replay: bool) -> Recording | None:
        """A real bug that the changed property is not seen to catch."""
        missed = (bug for bug in self.real_bugs if self._outcome(change, bug, may_replay)[0] != "violated")
        return next(missed, None)

    def _outcome(self, change: Change, recording: Recording, may_replay: bool) -> tuple[Ending, Recording]:
        ending = "unknown" if change.unrecorded else play(change.property, recording).ending
        if ending != "unknown" or not (self._replay and may_replay) or self._replays >= REPLAYS:
            return ending, recording
        self._replays += 1
        return self._replay(change.property, recording) or ("unknown", recording)
