"""The verbs of steps. To add one, add a `Verb` to `VERBS`."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from aurora_tui.analysis.meanings import TapCandidate
from aurora_tui.analysis.shapes import SHAPES, items
from aurora_tui.analysis.vocabulary import words
from aurora_tui.navigate.heuristics import forms, pickers, ways_out
from aurora_tui.navigate.heuristics.context import EnteredSecret, StepContext
from aurora_tui.navigate.heuristics.finder import is_literal
from aurora_tui.navigate.heuristics.signs import keypad, keypad_column
from aurora_tui.screen.actions import CodeTap, Direction, Key, KeyName, LongPress, OpenLink, Tap
from aurora_tui.workspace.toml import Node
from aurora_tui.workspace.values.columns import CODE, column_name
from aurora_tui.workspace.values.form_values import NEXT_CODE

VARIED = ("item", "result", "small_button")
"""The shapes of which a screen has many. Of these, the one least tapped so far is tapped."""
MAX_SCROLLS = 20
SEEN_WORD = "seen_word"
MIN_QUERY = 4
MAX_WAIT = 60
KEYS = ("back", "enter", "menu")

Arguments = tuple[str, ...]


@dataclass(frozen=True)
class WrittenCommand:
    """A command as a heuristics file has it, before its arguments are checked."""

    verb: str
    arguments: Arguments
    node: Node
    """Its step in the file, which an error points to."""
    meanings: Collection[str]
    """The meanings that it may name."""


@dataclass(frozen=True)
class Verb:
    """What may follow a verb in a step, and what the verb does."""

    check: Callable[[WrittenCommand], Arguments]
    """Returns the arguments as `run` takes them, or raises `InputError`."""
    run: Callable[[StepContext, Sequence[str]], bool]
    """Acts on the app, and returns whether it did anything."""


def _tap(context: StepContext, targets: Sequence[str]) -> bool:
    """Tap the best match, and if there is none, look again with OCR for a button whose words are drawn."""
    if _tap_shown(context, targets):
        return True
    return context.analysis is not context.analysis_with_labels and _tap_shown(context, targets)


def _tap_shown(context: StepContext, targets: Sequence[str]) -> bool:
    analysis, visits = context.analysis, context.state.visits
    candidates = context.finder.candidates(analysis, targets)
    if not any(target in VARIED for target in targets):
        return context.tap_first(candidates, targets) is not None
    _remember_items(context)

    def key(candidate: TapCandidate) -> tuple[str, str]:
        label = candidate.control.label if candidate.control else ""
        return analysis.screen.activity, label or str(candidate.at)

    chosen = context.tap_first(sorted(candidates, key=lambda candidate: visits[key(candidate)]), targets)
    if chosen:
        visits[key(chosen)] += 1
    return chosen is not None


def _hold(context: StepContext, targets: Sequence[str]) -> bool:
    return any(
        context.act(LongPress(candidate.at), candidate.why)
        for candidate in context.finder.candidates(context.analysis, targets)
    )


def _type(context: StepContext, arguments: Sequence[str]) -> bool:
    """Type into the field that asks for the value, or else the first that asks for nothing in particular."""
    [wanted] = arguments
    _remember_items(context)
    text = _seen_word(context) if wanted == SEEN_WORD else _text_of(context, wanted)
    column = CODE if text == NEXT_CODE else wanted if wanted in context.values.columns else None
    fields = sorted(
        context.all_fields,
        key=lambda field: (field.column != column, field not in context.fields, field.column is not None),
    )
    if not text or not fields:
        return False
    return forms.enter(context, replace(fields[0], column=column, evidence=f"the step types {wanted}"), text)


def _key(context: StepContext, arguments: Sequence[str]) -> bool:
    """Tap digits on the app's own keypad."""
    [wanted] = arguments
    if wanted == "pin":
        wanted = keypad_column(context)
    keys, value = keypad(context.analysis), _text_of(context, wanted)
    if value == NEXT_CODE:
        wanted = CODE
    if not keys or context.state.credentials.is_rejected(wanted):
        return False
    digits = context.spelled(value, CodeTap(next(iter(keys.values())).box.centre, wanted, 0))
    if not digits or not set(digits) <= set(keys):
        return False
    before = context.analysis.texts
    for place, digit in enumerate(digits):
        at = keys[digit].box.centre
        tap = CodeTap(at, wanted, place) if wanted in context.values.columns else Tap(at)
        context.act(tap, "a digit of the code", again=True)
    # A keypad that asks something new, such as to repeat the PIN, has not refused it.
    if wanted in context.values.columns and (context.analysis.texts == before or _complains(context)):
        context.progress.unanswered = EnteredSecret(wanted, frozenset(before))
    return True


def _scroll(context: StepContext, arguments: Sequence[str]) -> bool:
    [direction] = arguments
    moves = context.moves
    for _ in range(MAX_SCROLLS):
        if not context.scroll(direction, "to the end" if direction == "down" else "to the top"):
            break
    return context.moves > moves


def _press(context: StepContext, arguments: Sequence[str]) -> bool:
    [name] = arguments
    if name == "enter" and not context.progress.changed:
        return False
    pressed = context.act(Key(cast(KeyName, name)), f"the step presses {name}")
    context.progress.changed &= not (pressed and name == "enter")
    return pressed


def _open(context: StepContext, arguments: Sequence[str]) -> bool:
    link = OpenLink.parse(arguments[0].strip('"'))
    return context.act(link, f"the step opens {link}")


def _fill(context: StepContext, arguments: Sequence[str]) -> bool:
    return forms.FormFiller(context, again=bool(arguments)).run()


def _swipe(context: StepContext, arguments: Sequence[str]) -> bool:
    [direction] = arguments
    return context.swipe(cast(Direction, direction), f"the step swipes {direction}")


def _wait(context: StepContext, arguments: Sequence[str]) -> bool:
    context.wait(float(arguments[0]))
    return True


def _text_of(context: StepContext, argument: str) -> str:
    if argument.startswith('"'):
        return argument.strip('"')
    if argument not in context.values.columns:
        context.refusal = f"the form values have no column {argument}"
        return ""
    return context.values.value(argument)


def _remember_items(context: StepContext) -> None:
    context.state.content |= {item.control.label: None for item in items(context.analysis) if item.control}


def _seen_word(context: StepContext) -> str:
    """A word of the app's own content, which a search is likely to find."""
    vocabulary = context.finder.vocabulary
    texts = (text for text in context.state.content if not vocabulary.mentions(text))
    counts = Counter(word for text in texts for word in words(text))
    fitting = (word for word, _ in counts.most_common() if len(word) >= MIN_QUERY and word.isalpha())
    return next((word for word in fitting if word not in context.progress.entered), "")


def _complains(context: StepContext) -> bool:
    return any(context.finder.vocabulary.hints_at(text, ["rejection"]) for text in context.analysis.texts)


def _targets(command: WrittenCommand, others: Collection[str] = SHAPES) -> Arguments:
    """Check for one or more targets: literals, meanings or `others`."""
    if not command.arguments:
        raise command.node.error(f'{command.verb} needs a meaning, a "text", an #id or an @place')
    for target in command.arguments:
        if not is_literal(target):
            command.node.check(target, "meaning", [*command.meanings, *others])
    return command.arguments


def _nothing(command: WrittenCommand) -> Arguments:
    if command.arguments:
        raise command.node.error(f"{command.verb} stands alone; to name a control, write `tap`")
    return ()


def _nothing_or_again(command: WrittenCommand) -> Arguments:
    if command.arguments not in ((), ("again",)):
        raise command.node.error(f"write `{command.verb}` or `{command.verb} again`")
    return command.arguments


def _one_of(*ways: str) -> Callable[[WrittenCommand], Arguments]:
    return lambda command: (command.node.check(_sole_argument(command), f"way to {command.verb}", ways),)


def _column_or_text(command: WrittenCommand) -> Arguments:
    argument = _sole_argument(command)
    return (argument if is_literal(argument) else column_name(argument),)


def _link(command: WrittenCommand) -> Arguments:
    argument = _sole_argument(command)
    if not argument.startswith('"'):
        raise command.node.error(f'put the link in quotes, as in {command.verb} "myapp://home"')
    try:
        OpenLink.parse(argument.strip('"'))
    except ValueError as error:
        raise command.node.error(str(error)) from None
    return command.arguments


def _seconds(command: WrittenCommand) -> Arguments:
    seconds = _sole_argument(command)
    if not re.fullmatch(r"\d+(\.\d+)?", seconds) or float(seconds) > MAX_WAIT:
        raise command.node.error(
            f"{command.verb} takes a number of seconds up to {MAX_WAIT}, not {seconds!r}"
        )
    return command.arguments


def _sole_argument(command: WrittenCommand) -> str:
    if len(command.arguments) != 1:
        raise command.node.error(
            f"{command.verb} takes one word or quoted text, not {len(command.arguments)}"
        )
    return command.arguments[0]


VERBS: Mapping[str, Verb] = {
    "continue": Verb(_nothing, ways_out.go_on),
    "dismiss": Verb(_nothing, ways_out.dismiss),
    "tap": Verb(_targets, _tap),
    "hold": Verb(_targets, _hold),
    "submit": Verb(_targets, forms.submit),
    "tick": Verb(partial(_targets, others=["all"]), pickers.tick),
    "fill": Verb(_nothing_or_again, _fill),
    "type": Verb(_column_or_text, _type),
    "key": Verb(_column_or_text, _key),
    "open": Verb(_link, _open),
    "wait": Verb(_seconds, _wait),
    "press": Verb(_one_of(*KEYS), _press),
    "scroll": Verb(_one_of("down", "up"), _scroll),
    "swipe": Verb(_one_of("left", "right", "up", "down"), _swipe),
}
"""Each verb by its name. The parser takes these names and no others."""
