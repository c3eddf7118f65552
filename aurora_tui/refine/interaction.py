"""Changes for an interaction that does not do what it says."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from aurora_tui.analysis.screen import QUESTION_MARKS, analyse
from aurora_tui.analysis.structure import Structure
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.patterns.intents import lone_button
from aurora_tui.navigate.safety import POSITIVE_BUTTON
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.model import Property
from aurora_tui.refine.change import Change, Comparison, spliced
from aurora_tui.refine.playback import play
from aurora_tui.refine.precondition import landmarks
from aurora_tui.refine.recordings import Recording
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Match, Selector, Template, Variable, selector_for

FINISHING = ("submit", "confirm", "send", "acknowledge", "accept", "next", "add", "search")
"""The meanings of the buttons that finish something, the likeliest first."""
DISMISSING = ("acknowledge", "close", "decline", "confirm")
"""The meanings of the buttons that close a dialog, the likeliest first."""
PATIENCE = Decimal(10)
"""The seconds to wait for an effect that comes late."""
MOST_MISSING = 4
"""The most steps that are put back from the source evidence."""


def set_instead_of_toggle(comparison: Comparison) -> Iterator[Change]:
    """The changes that tap a switch only in the state that the passing checks found it in."""
    subject = comparison.subject
    for number, step in comparison.alarm.taken.items():
        line = subject.interaction.lines[number]
        others = [each.taken[number] for each in comparison.passes if number in each.taken]
        if not (isinstance(line, s.Touch) and others and step.target and _is_fixed(step.target, step.before)):
            continue
        for narrower in _in_state(line.target, others[0]):
            if not narrower.exists(step.before) and all(narrower.exists(each.before) for each in others):
                finding = f"`{line}` met {narrower} in every passing check, but here its state was the other."
                optional = s.Maybe(replace(line, target=narrower))
                remedy = f"Touch it only if it is {narrower}."
                yield Change("interaction", finding, remedy, spliced(subject, number, number + 1, [optional]))


def read_earlier(comparison: Comparison) -> Iterator[Change]:
    """The changes that move a `let` before an action that may have changed its value."""
    subject = comparison.subject
    for number, line in enumerate(subject.interaction.lines):
        if isinstance(line, s.Let) and isinstance(line.value, e.Read | e.Otherwise | e.Arithmetic):
            for place in (each for each in comparison.alarm.taken if each < number):
                moved = spliced(spliced(subject, number, number + 1, []), place, place, [line])
                finding = f"${line.name} is read when the steps have already changed it."
                yield Change("interaction", finding, f"Read ${line.name} earlier.", moved)


def follow_the_evidence(comparison: Comparison, source: Recording) -> Iterator[Change]:
    """The change that puts back the steps of the source evidence where the property leaves them out."""
    subject = comparison.subject
    for start in range(len(source.steps)):
        played = play(subject, recording := source.from_step(start))
        if played.ending not in ("unknown", "violated") or not played.taken:
            continue
        place, done = len(played.screens) - 1, recording.steps.index(played.taken[max(played.taken)]) + 1
        ahead = [step for step in recording.steps[done:] if not step.only_looks and step.outcome != "failure"]
        for count in range(1, min(len(ahead), MOST_MISSING) + 1):
            missing = [line for step in ahead[:count] if (line := _as_line(step))]
            completed = spliced(subject, place, place, missing)
            if play(completed, recording).ending == "passed":
                words = ", ".join(step.words for step in ahead[:count])
                finding = "Its evidence has steps that it leaves out."
                yield Change("interaction", finding, f"On the way, {words}.", completed)
                return


def touch_the_remembered_item(comparison: Comparison) -> Iterator[Change]:
    """The changes that touch the item whose text was remembered, and not just any item."""
    subject, lines = comparison.subject, comparison.subject.interaction.lines
    for place, let in enumerate(lines):
        if not (isinstance(let, s.Let) and isinstance(let.value, e.Read) and let.value.aspect == "text of"):
            continue
        number = next((each for each in comparison.alarm.taken if each > place), None)
        if number is None or not isinstance(line := lines[number], s.Touch) or any(line.target.variables()):
            continue
        step, kind = comparison.alarm.taken[number], replace(let.value.selector, position=None)
        row = analyse(step.before).structure.row_of(step.target) if step.target else None
        if row and not set(row.parts).isdisjoint(kind.find(step.before)):
            same = replace(kind, matches=(Match("text", Template((Variable(let.name),))),))
            finding = f"`{line}` need not touch the item that ${let.name} was read from."
            aimed = spliced(subject, number, number + 1, [replace(line, target=same)])
            yield Change("interaction", finding, f"Touch the item called ${let.name}.", aimed)


def hide_the_keyboard_first(comparison: Comparison) -> Iterator[Change]:
    """The changes that hide the keyboard before a `press back` that only put it away."""
    subject = comparison.subject
    for number, step in comparison.alarm.taken.items():
        if subject.interaction.lines[number] == s.Press("back") and step.before.keyboard:
            hidden = spliced(subject, number, number, [s.AppCommand("hide keyboard")])
            finding = "Here `press back` only put the keyboard away."
            yield Change("interaction", finding, "Hide the keyboard before going back.", hidden)


def stop_going_back(comparison: Comparison) -> Iterator[Change]:
    """The change that drops a final `press back`."""
    subject, acting = comparison.subject, sorted(comparison.alarm.taken)
    if len(acting) < 2 or (line := subject.interaction.lines[last := acting[-1]]) != s.Press("back"):
        return
    finding = f"The last `{line}` leaves the page on which the postcondition holds."
    yield Change("interaction", finding, "Go back once less.", spliced(subject, last, last + 1, []))


def answer_the_question(comparison: Comparison, vocabulary: Vocabulary) -> Iterator[Change]:
    """The changes that say yes to a question which the steps walk away from."""
    subject, taken = comparison.subject, comparison.alarm.taken
    for number, following in pairwise(sorted(taken)):
        leaving = taken[following].target
        has_answered = leaving is not None and leaving.kind == "Button"
        if not has_answered and (yes := _yes_after(taken[number], vocabulary)):
            line = s.Maybe(yes) if comparison.passes else yes
            finding = (
                f"After `{subject.interaction.lines[number]}` the app asks a question that is not answered."
            )
            yield Change(
                "interaction", finding, f"Then {yes}.", spliced(subject, number + 1, number + 1, [line])
            )


def _yes_after(step: EvidenceStep, vocabulary: Vocabulary) -> s.Touch | None:
    """The tap that agrees to what a step was asked. A button out of view is taken to repeat the command."""
    if step.move.gesture != "tap" or not step.target:
        return None
    structure = analyse(step.after).structure
    if button := lone_button(structure, vocabulary):
        return s.Touch(_selector(button, step.after))
    label = label_of(step.target, step.before)
    is_asking = label and any(mark in structure.document_title for mark in QUESTION_MARKS)
    return s.Touch(Selector(class_name="Button", matches=(Match("text", label),))) if is_asking else None


def finish(comparison: Comparison, vocabulary: Vocabulary) -> Iterator[Change]:
    """The changes that add one more step at the end. It is optional if some checks passed without it."""
    subject, alarm = comparison.subject, comparison.alarm
    if not alarm.taken:
        return
    for line in _further_steps(comparison, vocabulary):
        if not comparison.passes:
            finding, remedy = "The steps stop short of their effect.", f"Then {line}."
            yield Change("interaction", finding, remedy, _ended_with(line, comparison))
        # On the right page, a further step could only lead away from a missing effect.
        elif comparison.ends_elsewhere and (optional := _only_here(line, comparison)):
            finding = "Here the steps end on a screen that no passing check ends on."
            remedy = f"Then {line}, if it comes to that."
            yield Change("interaction", finding, remedy, _ended_with(optional, comparison))
    if not any(isinstance(line, s.Wait) for line in subject.interaction.lines):
        slower = _ended_with(s.Wait(PATIENCE), comparison)
        finding = "The effect may come late, with no spinner to tell of it."
        yield Change("interaction", finding, f"Then wait {PATIENCE} s.", slower, unrecorded=True)


def _further_steps(comparison: Comparison, vocabulary: Vocabulary) -> Iterator[s.Touch | s.Press]:
    """The steps that might finish the interaction, the likeliest first."""
    alarm = comparison.alarm
    structure = analyse(alarm.end).structure
    if comparison.passes and structure.is_overlay:
        yield from _touches(structure, vocabulary, DISMISSING)
    typed_last = alarm.taken[max(alarm.taken)].move.gesture == "type"
    touches = list(_touches(structure, vocabulary, FINISHING))
    yield from touches[:1]
    if not touches and (button := lone_button(structure, vocabulary)):
        yield s.Touch(_selector(button, alarm.end))
    if typed_last:
        yield s.Press("enter")
    yield s.Press("back")
    yield from touches[1:]


def _touches(structure: Structure, vocabulary: Vocabulary, meanings: tuple[str, ...]) -> Iterator[s.Touch]:
    def meaning_of(widget: Widget) -> str | None:
        said = vocabulary.says(label_of(widget, structure.screen), meanings)
        return said or ("confirm" if widget.resource_id == POSITIVE_BUTTON else None)

    usable = [widget for widget in structure.controls if widget.enabled and not widget.editable]
    for meaning in meanings:
        for widget in (each for each in usable if meaning_of(each) == meaning):
            yield s.Touch(_selector(widget, structure.screen))


def _only_here(line: s.Touch | s.Press, comparison: Comparison) -> s.Step | None:
    """A step made conditional, so that no passing check takes it. None if that cannot be done."""
    ends = [each.screens[comparison.stage] for each in comparison.passes]
    if isinstance(line, s.Touch):
        return None if any(map(line.target.exists, ends)) else s.Maybe(line)
    unique = (each for each in landmarks(comparison.alarm.end) if not any(map(each.exists, ends)))
    return next((s.If(e.Exists(landmark), line) for landmark in unique), None)


def _ended_with(line: s.Step, comparison: Comparison) -> Property:
    place = max(comparison.alarm.taken) + 1
    # With the keyboard up, Back would only put it away.
    has_keyboard = comparison.alarm.taken[place - 1].after.keyboard is not None
    goes_back = (line.then if isinstance(line, s.If) else line) == s.Press("back")
    lines = [s.AppCommand("hide keyboard"), line] if has_keyboard and goes_back else [line]
    return spliced(comparison.subject, place, place, lines)


def _is_fixed(widget: Widget, screen: Screen) -> bool:
    """Whether a widget is a control with a state, and not a row, which differs from others by its data."""
    row = analyse(screen).structure.row_of(widget)
    return row is None or row.widget != widget or widget.checkable


def _in_state(selector: Selector, step: EvidenceStep) -> Iterator[Selector]:
    """A selector narrowed to each state or label that its widget had before a step."""
    if (
        selector.position == "random"
        or any(selector.variables())
        or not (found := selector.find(step.before))
    ):
        return
    widget = found[0]
    states = ("checked" if widget.checked else "unchecked", "selected" if widget.selected else "unselected")
    yield from (replace(selector, states=(*selector.states, state)) for state in states)
    for match in (Match("description", widget.description), Match("text", widget.text)):
        if match.value and widget.clickable:
            yield replace(selector, matches=(*selector.matches, match))


def _as_line(step: EvidenceStep) -> s.Step | None:
    """The line of the language for a recorded step, if there is one."""
    move, target = step.move, _selector(step.target, step.before) if step.target else None
    match move.gesture:
        case "tap" | "long press" if target:
            return s.Touch(target, long=move.gesture == "long press")
        case "type" if target:
            return s.Write(e.FormValue(move.column) if move.column else e.Constant(move.text), target)
        case "back" | "enter":
            return s.Press(move.gesture)
        case "swipe left" | "swipe right":
            return s.Slide("left" if move.gesture == "swipe left" else "right", target)
        case _:
            return None


def _selector(widget: Widget, screen: Screen) -> Selector:
    """The selector for a widget: its words if they are unique, as all dialogs' buttons have the same ids."""
    words = Selector(matches=(Match("text", label_of(widget, screen)),))
    return words if not widget.editable and len(words.find(screen)) == 1 else selector_for(widget, screen)
