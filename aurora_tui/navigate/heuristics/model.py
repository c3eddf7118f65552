"""Heuristics as the interpreter sees them: checked, and with every override applied."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from aurora_tui.analysis.vocabulary import Phrases, Vocabulary

MotifRole = Literal["advert", "feature", "intruder", "opening", "overlay", "query"]
"""What a motif is to the engine. The top of heuristics.toml explains each."""


@dataclass(frozen=True)
class Command:
    """A verb with its arguments: `tap skip, close`."""

    verb: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.verb} {', '.join(self.arguments)}".strip()


HeuristicStep = tuple[Command, ...]
"""The commands of one step. Only the first that can be done is done."""


@dataclass(frozen=True)
class Attempt:
    """One try at getting past a screen: some steps, and the conditions for taking them."""

    steps: tuple[HeuristicStep, ...] = ()
    use: str | None = None
    """A routine or motif whose attempts stand in for steps."""
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    """The screen must show one of `when`, if there are any, and none of `unless`."""
    repeat: int = 1


@dataclass(frozen=True)
class Heuristic:
    """How to get past the screens of one motif."""

    about: str = ""
    attempts: tuple[Attempt, ...] = ()
    blocker: bool = False
    roles: frozenset[MotifRole] = frozenset()


@dataclass(frozen=True)
class Safety:
    """The rules that are in force, by when they hold. heuristics.toml explains each list."""

    never: tuple[str, ...] = ()
    on_adverts: tuple[str, ...] = ()
    on_personal_phones: tuple[str, ...] = ()
    detours: tuple[str, ...] = ()
    allow_in_properties: tuple[str, ...] = ()
    allowed_controls: tuple[str, ...] = ()
    """The "texts" and #ids under `allow`. The rules named there are gone from the lists above."""


@dataclass(frozen=True, eq=False)
class Heuristics:
    """The contents of the heuristics files, as they apply to one app."""

    motifs: Mapping[str, Heuristic]
    routines: Mapping[str, tuple[Attempt, ...]]
    meanings: Mapping[str, Phrases]
    columns: Mapping[str, Phrases]
    safety: Safety
    intents: Mapping[str, Phrases]
    sentences: Mapping[str, Phrases]
    links: tuple[str, ...]
    """The meanings that make a text in a picture a link, and not a field's label."""

    @cached_property
    def blockers(self) -> frozenset[str]:
        """The motifs that the navigator acts on at sight."""
        return frozenset(name for name, heuristic in self.motifs.items() if heuristic.blocker)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The index of the meanings, which steps and the safety lists name."""
        return Vocabulary(self.meanings)

    @cached_property
    def own_vocabulary(self) -> Vocabulary:
        """The index of the phrases that the tester added to built-in meanings."""
        return Vocabulary({name: Phrases(phrases.added) for name, phrases in self.meanings.items()})

    @cached_property
    def dropped_vocabulary(self) -> Vocabulary:
        """The index of the phrases that the tester dropped from built-in meanings."""
        return Vocabulary({name: Phrases(phrases.dropped) for name, phrases in self.meanings.items()})

    @cached_property
    def full_vocabulary(self) -> Vocabulary:
        """The index of the meanings and the intents together."""
        merged = dict(self.meanings)
        for name, more in self.intents.items():
            known = merged.get(name, Phrases(()))
            merged[name] = Phrases(known.listed + more.listed, known.examples + more.examples)
        return Vocabulary(merged)

    @cached_property
    def column_vocabulary(self) -> Vocabulary:
        """The phrases by which fields ask for each column."""
        return Vocabulary(self.columns)

    @cached_property
    def sentence_vocabulary(self) -> Vocabulary:
        """The phrases of a tester's sentence about a feature or a rule."""
        return Vocabulary(self.sentences)

    def motifs_with(self, role: MotifRole) -> frozenset[str]:
        """The motifs that have a role."""
        return frozenset(name for name, heuristic in self.motifs.items() if role in heuristic.roles)

    def attempts_of(self, name: str) -> tuple[Attempt, ...]:
        """The attempts of a routine or a motif."""
        return self.routines[name] if name in self.routines else self.motifs[name].attempts
