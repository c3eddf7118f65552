"""Find the part at fault, and the smallest change that silences the false alarm and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice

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
from aurora_tui.refine.vacuity import notices_the_effect, only_looks_away

REPAIRS = 3
REPLAYS = 6
"""The most replays for one refinement. Each costs a fresh start, and perhaps a log-in."""

Replay = Callable[[Property, Recording], tuple[Ending, Recording] | None]
"""A function that checks a property on the phone in a recording's situation, or gives None if it cannot."""
Adviser = Callable[[Comparison], Sequence[Change]]
"""A function that proposes changes to be tried before our own, as a language model does."""


@dataclass(frozen=True)
class RefinementInput:
    """All that is known of a property's checks."""

    subject: Property
    alarm: Recording
    passes: Sequence[Recording] = ()
    source: Recording | None = None
    """The evidence that it was generated from."""
    real_bugs: Sequence[Recording] = ()
    """The violations that the tester has marked as real bugs."""
    adviser: Adviser = lambda _: ()


@dataclass(frozen=True)
class Repair:
    """A change that silences the false alarm, and keeps the passing checks and the real bugs."""

    change: Change
    at_alarm: Ending
    """What the false alarm becomes. It is `unknown` if there are new steps, and no phone to try them."""


@dataclass
class Refinement:
    """The repairs that were found for one false alarm, and those that were refused."""

    passes: int
    real_bugs: int
    """How many recorded checks of each kind every repair was held against."""
    repairs: list[Repair] = field(default_factory=list)
    """The repairs, the best first."""
    refused: list[tuple[Change, str]] = field(default_factory=list)
    """The changes that silence the alarm but might hide a real bug, each with that bug's name."""


def refine(known: RefinementInput, vocabulary: Vocabulary, replay: Replay | None = None) -> Refinement:
    """Find the repairs for a false alarm. Raises `InputError` if the property does not raise it."""
    subject = known.subject
    where = subject.path or subject.name
    alarm = play(subject, known.alarm)
    if alarm.ending in ("passed", "skipped"):
        raise InputError.at(where, "as it is now, the property no longer raises this alarm")
    if alarm.ending == "unknown":
        raise InputError.at(where, "its steps are not those of this bug; check it again to get a new one")
    comparison = Comparison(subject, alarm, _passes(known))
    validator = _Validator(known, comparison, replay)
    refinement = Refinement(len(comparison.passes), len(validator.real_bugs))
    seen = set[Property]()
    for change in chain(known.adviser(comparison), _changes(comparison, known.source, vocabulary)):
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


def _passes(known: RefinementInput) -> list[Playback]:
    """The playbacks in which the property passes: one of its source evidence, and its recorded checks.

    Each may begin with steps that led to where the property applies.
    """
    found = []
    for recording in filter(None, (known.source, *known.passes)):
        starts = (recording.from_step(place) for place in range(len(recording.screens)))
        passed = (played for each in starts if (played := play(known.subject, each)).ending == "passed")
        found += list(islice(passed, 1))
    return found


def _changes(comparison: Comparison, source: Recording | None, vocabulary: Vocabulary) -> Iterator[Change]:
    """The changes to try, the most trusted first.

    That is the first place at which the alarm parts from the passing checks. Failing that, a change
    that goes on checking this situation is better than one that leaves it out.
    """
    generalised = partial(postcondition.generalised, comparison=comparison)
    alternatives = partial(postcondition.alternatives, comparison=comparison)
    other_pages = partial(postcondition.other_pages, comparison=comparison)

    def any_relaxation(line: Condition) -> Iterator[postcondition.Relaxation]:
        return chain(generalised(line), alternatives(line), other_pages(line), postcondition.weakened(line))

    yield from precondition.require_what_is_kept(comparison, vocabulary)
    if comparison.starts_elsewhere:
        yield from precondition.require_a_landmark(comparison)
    yield from interaction.set_instead_of_toggle(comparison)
    yield from interaction.touch_the_remembered_item(comparison)
    yield from interaction.hide_the_keyboard_first(comparison)
    yield from interaction.answer_the_question(comparison, vocabulary)
    if source:
        yield from interaction.follow_the_evidence(comparison, source)
    if not comparison.passes:
        yield from interaction.read_earlier(comparison)
        yield from interaction.stop_going_back(comparison)
    yield from loosen(comparison, generalised, any_relaxation)
    if not comparison.passes or comparison.ends_halfway:
        yield from interaction.finish(comparison, vocabulary)
    yield from loosen(comparison, alternatives, any_relaxation)
    if comparison.passes and comparison.ends_elsewhere:
        yield from loosen(comparison, other_pages, any_relaxation)
    yield from loosen(comparison, postcondition.weakened, any_relaxation)
    yield from precondition.require_a_landmark(comparison)
    yield from interaction.finish(comparison, vocabulary)


def _is_valid(subject: Property) -> bool:
    """Whether a changed property still loads. A step that was moved may use a name too early."""
    try:
        parse_property(dump_property(subject), subject.name)
    except InputError:
        return False
    return True


class _Validator:
    """What tries changes on the recordings, and on the phone where they cannot tell."""

    def __init__(self, known: RefinementInput, comparison: Comparison, replay: Replay | None) -> None:
        self._comparison = comparison
        self._replay = replay
        self._replays = 0
        self.real_bugs = [
            bug for bug in known.real_bugs if play(known.subject, bug).ending in ("violated", "unknown")
        ]

    def silences(self, change: Change, *, may_replay: bool) -> Ending | None:
        """What the false alarm becomes after a change, or None if it stays or a passing check breaks."""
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
            and (only_looks_away(comparison.alarm, played) or not notices_the_effect(subject, played))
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
