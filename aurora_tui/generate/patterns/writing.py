"""Write a claim and the steps of its segment as a property, for any item and any text."""

from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.check.verdict import mentioned
from aurora_tui.generate.evidence import SCROLLS, EvidenceStep
from aurora_tui.generate.patterns.naming import NotGeneralisable
from aurora_tui.generate.patterns.pattern import Claim
from aurora_tui.generate.patterns.segment import NAME, TraceSegment
from aurora_tui.generate.reasoner import NAVIGATION, ORDINARY, Proposal
from aurora_tui.generate.store import slug
from aurora_tui.properties.language.model import Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Selector, quoted
from aurora_tui.text import capitalised

ORIGIN = "generated"
ANY_NUMBER = "random number 2 to 9"


def proposal_for(claim: Claim, segment: TraceSegment) -> Proposal:
    """The proposal that makes a claim about a segment.

    Raises `NotGeneralisable` if the language has no general words for it, and `LineError` if it is mistyped.
    """
    app_model, opening = segment.app_model, segment.evidence.screens[segment.first]
    precondition = [*segment.naming.anchors(opening), *_first_needs(segment)]
    lines = [f"let {variable} = random text" for variable in segment.texts.values()]
    lines += [*_choices_at(segment.first, segment), *_lines(segment, segment.first, segment.middle)]
    for condition in claim.requires:
        if segment.middle == segment.first and f"${NAME}" not in condition:
            precondition.append(condition)
        else:
            lines.append(f"stop unless {condition}")
    lines += [*claim.remember, *_lines(segment, segment.middle, segment.last)]
    postcondition = list(claim.holds)
    if claim.proves_page:
        postcondition[:0] = segment.naming.anchors(segment.after.screen)[:1]
    elif any(app_model.page(step.after) is not segment.origin for step in segment.steps):
        lines += _on_page("stop unless", segment.after.screen, segment)
    # What was typed in one run is there in no other.
    if any(map(app_model.texts.has_typed, (claim.title, *precondition, *lines, *postcondition))):
        raise NotGeneralisable
    subject = Property(
        name=slug(claim.title),
        title=capitalised(claim.title),
        origin=ORIGIN,
        precondition=Part(tuple(map(parse_condition, dict.fromkeys(precondition))), _situation(segment)),
        interaction=Part(tuple(map(parse_step, lines)), _narration(segment)),
        postcondition=Part(tuple(map(parse_condition, dict.fromkeys(postcondition))), claim.says),
    )
    if any(isinstance(each.position, int) for each in mentioned(subject, Selector)):
        raise NotGeneralisable
    if claim.doubt:
        return Proposal(subject, segment.evidence, "suspect", f"This may be a bug: {claim.doubt}.")
    return Proposal(subject, segment.evidence, rank=NAVIGATION if claim.only_navigates else ORDINARY)


def _first_needs(segment: TraceSegment) -> Iterator[str]:
    """The conditions that there is an item to use, and that the first step's control is there."""
    if segment.item:
        yield str(segment.titles)
    for step in segment.steps[:1]:
        if step.target and not segment.app_model.item_of(step.target, step.before):
            yield str(segment.naming.control(step.target, step.before))


def _choices_at(place: int, segment: TraceSegment) -> Iterator[str]:
    """The `let` steps that choose a random item in place of each that was used on one screen."""
    for name, item in segment.items.items():
        if name in segment.variables and place == (segment.first if item.variable == NAME else item.place):
            if not (titles := segment.naming.titles(item.row, item.screen)):
                raise NotGeneralisable
            yield f"let {item.variable} = text of {replace(titles, position='random')}"


def _lines(segment: TraceSegment, start: int, end: int) -> list[str]:
    """The lines for the steps between two screens."""
    lines: list[str] = []
    for number, step in enumerate(segment.evidence.steps[start:end], start + 1):
        for line in _lines_of(step, segment):
            if lines[-1:] != [line] or line != "hide keyboard":
                lines.append(line)
        lines += _choices_at(number, segment)
    return lines


def _lines_of(step: EvidenceStep, segment: TraceSegment) -> list[str]:
    gesture, screen = step.move.gesture, step.before
    if step.outcome == "failure":
        return []
    if gesture == "back":
        return _going_back(screen, segment)
    if gesture == "enter":
        return ["press enter"]
    if gesture == "restart":
        return ["restart", *_on_page("wait for", step.after, segment)]
    if step.target is None:
        return [] if gesture in SCROLLS else [gesture]
    target = segment.selector(step.target, screen)
    if gesture == "type":
        return [f"type {_typed(step, segment)[0]} into {target}"]
    if gesture.startswith("swipe"):
        return [f"{gesture} on {target}"]
    # Android asks for a permission only once.
    is_foreign = screen.package != segment.app_model.app
    is_prompt = is_foreign and "allow" in segment.intents.of_label(segment.label_of(step))
    return [f"maybe {gesture} {target}" if is_prompt else f"{gesture} {target}"]


def _going_back(screen: Screen, segment: TraceSegment) -> list[str]:
    if screen.keyboard:
        return ["hide keyboard"]
    lines = [*_on_page("stop unless", screen, segment), "press back"]
    return ["hide keyboard", *lines] if segment.app_model.structure(screen).fields else lines


def _on_page(verb: str, screen: Screen, segment: TraceSegment) -> list[str]:
    """The step that tests for a screen's page, or none if the page has no anchor."""
    return [f"{verb} {anchor}" for anchor in segment.naming.anchors(screen)[:1]]


def _typed(step: EvidenceStep, segment: TraceSegment) -> tuple[str, str]:
    """What a step typed: as a value of the language, and in plain words."""
    text, column = step.move.text, step.move.column
    if column:
        return f"form {column}", f"the {column.replace('_', ' ')}"
    if text in segment.variables:
        return f"${segment.variables[text]}", "any text" if text in segment.texts else "the name of any item"
    return (ANY_NUMBER, "any number") if text.isdecimal() else (quoted(text), quoted(text))


def _situation(segment: TraceSegment) -> str:
    """The precondition in plain words."""
    return f"{capitalised(segment.origin.name)} is open{', and lists an item' if segment.item else ''}."


def _narration(segment: TraceSegment) -> str:
    """The interaction in plain words."""
    told = []
    for step in segment.steps:
        gesture = step.move.gesture
        name = "any item" if segment.is_on_item(step) else quoted(segment.label_of(step))
        if gesture == "type":
            told.append(f"type {_typed(step, segment)[1]} into {name}")
        elif step.target:
            told.append(f"{gesture} {name}")
        elif not step.only_looks:
            told.append({"back": "go back", "enter": "press Enter"}.get(gesture, gesture))
    return f"{capitalised(', '.join(told))}." if told else ""
