"""The jobs that the life cycle has thought of, and which of them is worth the most."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from aurora_tui.analysis.vocabulary import words
from aurora_tui.generate.lifecycle.places import Place, is_in_site
from aurora_tui.generate.lifecycle.stage import KINDS, Kind

LEAST_PROMISE, LEAST_PROMISE_ON_WEB = 0.3, 0.05
"""What a job must promise to be done. On the web the patterns find little, so less is left to them."""
PER_REPEAT, PER_BARREN, NEARBY = 0.1, 0.15, 0.04
"""What a job loses for each story of its kind that has been told, and for each control like it that led to
nothing new; and what it gains by being on the page in front."""
ASKED_FOR = 1.0
"""What a job gains if it has a word of what the tester asked about."""
MAY_LIST = 0.3
"""What a link gains if it has the noun of an item whose list is still being looked for."""
STEM = 4


@dataclass(frozen=True, eq=False)
class Job:
    """One thing to do, in one turn."""

    kind: Kind | None
    """The kind of property that it is for. One that looks round the app has none."""
    goal: str
    place: Place
    promise: float
    """How early it is done, from about 1 down to 0."""
    run: Callable[[], "Iterable[Job] | None"]
    """What does it, and may return the stories that follow from it."""
    family: tuple[str, ...] = ()
    """What its control shares with those that are built like it."""


@dataclass(frozen=True)
class Focus:
    """What a tester has asked for: rules of some kinds, about the thing that some words name."""

    kinds: frozenset[Kind] = frozenset(KINDS)
    about: str = ""

    def names(self, label: str) -> bool:
        """Whether a label has a word of the thing."""
        return not {word[:STEM] for word in words(self.about)}.isdisjoint(
            word[:STEM] for word in words(label)
        )


class Agenda:
    """The jobs that are left. A `focus` narrows and orders them."""

    def __init__(self, focus: Focus) -> None:
        self.jobs: list[Job] = []
        self.features: dict[str, bool] = {}
        """The goal of each story that was thought of, and whether it was carried out."""
        self._focus = focus
        self._told: Counter[Kind | None] = Counter()
        self._barren: Counter[tuple[str, ...]] = Counter()

    def add_stories(self, *jobs: Job) -> None:
        """Add some stories, but for those of a kind that was not asked for."""
        for job in jobs:
            if job.kind in self._focus.kinds:
                self.features.setdefault(job.goal, False)
                self.jobs.append(job)

    def best(self, here: Place | None, unlisted: Sequence[str]) -> Job | None:
        """The job to do next, if any is worth it. `unlisted` names the items whose lists are not known."""

        def worth(job: Job) -> float:
            lost = PER_BARREN * self._barren[job.family] + PER_REPEAT * self._told[job.kind]
            is_asked_for = bool(self._focus.about) and self._focus.names(f"{job.goal} {job.place.name}")
            may_list = not job.kind and any(Focus(about=noun).names(job.goal) for noun in unlisted)
            gained = ASKED_FOR * is_asked_for + MAY_LIST * may_list + NEARBY * (job.place is here)
            return job.promise - lost + gained

        best = max((job for job in self.jobs if not job.place.is_gone), key=worth, default=None)
        least = LEAST_PROMISE_ON_WEB if best and is_in_site(best.place.top) else LEAST_PROMISE
        return best if best and worth(best) >= least else None

    def note_told(self, job: Job) -> None:
        """Note that a job has told its story."""
        if job.kind:
            self.features[job.goal] = True
            self._told[job.kind] += 1

    def note_barren(self, family: tuple[str, ...]) -> None:
        """Note that a control has led to nothing new, which makes those like it less promising."""
        if family:
            self._barren[family] += 1
