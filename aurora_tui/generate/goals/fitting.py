"""How well a proposal fits a goal, judged by its lines and its words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aurora_tui.analysis.screen import analyse
from aurora_tui.check.verdict import nodes_of
from aurora_tui.generate.goals.names import NameMatcher, is_among, words_in
from aurora_tui.generate.goals.sentence import Deed, Effect, Goal
from aurora_tui.generate.reasoner import Proposal
from aurora_tui.generate.texts import SEPARATOR
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.model import Property
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Selector, Variable

IN_TITLE, ELSEWHERE, BY_MEANING = 1.0, 0.6, 0.5
"""What a name counts for, by where and how a proposal has it."""
ONLY_IF_ASKED: frozenset[Effect] = frozenset({"called_off", "rotation"})
"""The effects that make a rule another one, and do not merely add to it."""


@dataclass(frozen=True)
class Candidate:
    """A proposal, with what its generator knows of it."""

    proposal: Proposal
    deeds: frozenset[Deed]
    """The deeds that it may be about."""
    is_called_off: bool = False


@dataclass(frozen=True)
class Fit:
    """How near a proposal of the right deed comes to a goal."""

    proposal: Proposal
    naming: float
    """How well it has the goal's names, from 0 to 1."""
    missing: frozenset[Effect]
    is_in_place: bool

    @property
    def is_answer(self) -> bool:
        """Whether it is a rule that was asked for. Another may have more of the names."""
        return self.naming > 0 and self.is_in_place and not self.missing

    @property
    def rank(self) -> tuple[object, ...]:
        """A key that sorts the best fit last. Of equals, that is the one that held, and then the shorter."""
        held, length = self.proposal.standing != "suspect", len(self.proposal.property.interaction.lines)
        return self.is_answer, self.naming, -len(self.missing), held, -length


def fit_of(candidate: Candidate, goal: Goal, matcher: NameMatcher) -> Fit | None:
    """The fit of a candidate, or None if it is about another deed."""
    proposal = candidate.proposal
    effects = {*effects_of(proposal.property), *(["called_off"] if candidate.is_called_off else [])}
    if (goal.deed and goal.deed not in candidate.deeds) or (effects & ONLY_IF_ASKED) - goal.effects:
        return None
    title, others = words_in([proposal.property.title]), words_in(_texts_of(proposal))

    def weight(name: str) -> float:
        if is_among(name, title):
            return IN_TITLE
        return ELSEWHERE if is_among(name, others) else BY_MEANING * matcher.is_meant(name, title | others)

    if goal.command and not any(map(weight, goal.command)):
        return None
    naming = sum(map(weight, goal.names)) / len(goal.names) if goal.names else IN_TITLE
    ending = title | words_in(_titles_of(proposal.evidence.screens[-1:]))
    is_in_place = any(matcher.finds(name, ending) for name in goal.place)
    return Fit(proposal, naming, goal.effects - effects, is_in_place or not goal.place)


def effects_of(subject: Property) -> set[Effect]:
    """What a property says of its steps, as far as its lines tell."""
    steps = subject.interaction.lines
    claims = [*(step.condition for step in steps if isinstance(step, s.Assert)), *subject.postcondition.lines]
    listed = {_names(claim) for claim in claims if _shows_a_name(claim)}
    gone = {_names(claim) for claim in claims if isinstance(claim, e.Not)}
    changes = [claim for claim in claims if isinstance(claim, e.Compare) and _names(claim.right)]
    aspects = {node.aspect for claim in changes for node in nodes_of(claim.left) if isinstance(node, e.Read)}
    signs: dict[Effect, object] = {
        "listed": listed,
        "gone": gone or any(claim.comparator == "<" and "count" in aspects for claim in changes),
        "others": gone and listed - gone,
        "number": aspects & {"number in", "sum of"},
        "order": any(isinstance(claim, e.Ordered) for claim in claims),
        "restart": s.AppCommand("restart") in steps,
        "rotation": s.AppCommand("rotate") in steps,
    }
    return {effect for effect, sign in signs.items() if sign}


def _shows_a_name(claim: e.Condition) -> bool:
    """Whether a condition asks for a remembered text, and not merely for a widget beside one."""
    return isinstance(claim, e.Exists) and bool(_names(claim.selector.matches))


def _names(node: object) -> frozenset[str]:
    return frozenset(each.name for each in nodes_of(node) if isinstance(each, Variable))


def _texts_of(proposal: Proposal) -> Iterator[str]:
    """The app's words in a proposal's steps, and the titles of the pages that those pass."""
    subject = proposal.property
    for node in nodes_of((subject.interaction.lines, subject.postcondition.lines)):
        if isinstance(node, Selector) and node.class_name != "WebView":
            yield from (node.id, *(match.value for match in node.matches if isinstance(match.value, str)))
    yield from _titles_of(proposal.evidence.screens)


def _titles_of(screens: Iterable[Screen]) -> Iterator[str]:
    for screen in screens:
        structure = analyse(screen).structure
        # The rest of a web page's title names the whole site.
        yield SEPARATOR.split(structure.document_title.replace(" | ", " · "))[0]
        yield structure.title.text if structure.title else ""
        yield screen.activity.rpartition(".")[2]
