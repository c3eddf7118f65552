"""What each verb of a step does. Each says whether it did anything."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from aurora_tui.analysis.meanings import Choice
from aurora_tui.analysis.shapes import items
from aurora_tui.analysis.vocabulary import words
from aurora_tui.navigate.heuristics import forms, pickers
from aurora_tui.navigate.heuristics.forms import submit
from aurora_tui.navigate.heuristics.signs import keypad
from aurora_tui.navigate.heuristics.turn import EnteredSecret, Turn
from aurora_tui.screen.actions import CodeTap, Direction, Key, KeyName, LongPress, Tap

VARIED = ("item", "result", "small_button")
"""Shapes of which a screen has many, so each turn takes one that earlier turns did not."""
MAX_SCROLLS = 20
SEEN_WORD = "seen_word"
MIN_QUERY = 4


def tap(turn: Turn, targets: Sequence[str]) -> bool:
    if _tap_shown(turn, targets):
        return True
    analysis = turn.analysis
    if analysis.has_wordless_button and not analysis.screen.read and turn.read() is not analysis:
        return _tap_shown(turn, targets)
    return False


def _tap_shown(turn: Turn, targets: Sequence[str]) -> bool:
    analysis, visits = turn.analysis, turn.memory.visits
    choices = turn.finder.choices(analysis, targets)
    if not any(target in VARIED for target in targets):
        return turn.tap_first(choices, targets) is not None
    _remember_items(turn)

    def key(choice: Choice) -> tuple[str, str]:
        label = choice.control.label if choice.control else ""
        return analysis.screen.activity, label or str(choice.at)

    chosen = turn.tap_first(sorted(choices, key=lambda choice: visits[key(choice)]), targets)
    if chosen:
        visits[key(chosen)] += 1
    return chosen is not None


def hold(turn: Turn, targets: Sequence[str]) -> bool:
    return any(
        turn.act(LongPress(choice.at), choice.why) for choice in turn.finder.choices(turn.analysis, targets)
    )


def type_value(turn: Turn, arguments: Sequence[str]) -> bool:
    """Into the field that asks for it, or else the first that asks for nothing in particular."""
    [wanted] = arguments
    _remember_items(turn)
    column = wanted if wanted in turn.values.columns else None
    text = _seen_word(turn) if wanted == SEEN_WORD else _text_of(turn, wanted)
    fields = sorted(turn.fields, key=lambda field: (field.column != column, field.column is not None))
    if not text or not fields:
        return False
    return forms.enter(turn, replace(fields[0], column=column, evidence=f"the step types {wanted}"), text)


def key_in(turn: Turn, arguments: Sequence[str]) -> bool:
    """On the app's own keypad."""
    [wanted] = arguments
    keys, digits = keypad(turn.analysis), _text_of(turn, wanted)
    if not digits or not set(digits) <= set(keys) or turn.memory.credentials.is_rejected(wanted):
        return False
    before = turn.analysis.texts
    for place, digit in enumerate(digits):
        at = keys[digit].box.centre
        tap = CodeTap(at, wanted, place) if wanted in turn.values.columns else Tap(at)
        turn.act(tap, "a digit of the code", again=True)
    # A keypad that asks something new, such as to repeat the PIN, has not refused it.
    if wanted in turn.values.columns and (turn.analysis.texts == before or _complains(turn)):
        turn.form.offer = EnteredSecret(wanted, frozenset(before))
    return True


def scroll(turn: Turn, arguments: Sequence[str]) -> bool:
    [direction] = arguments
    moves = turn.moves
    for _ in range(MAX_SCROLLS):
        if not turn.scroll(direction, "to the end" if direction == "down" else "to the top"):
            break
    return turn.moves > moves


def press(turn: Turn, arguments: Sequence[str]) -> bool:
    [name] = arguments
    if name == "enter" and not turn.form.changed:
        return False
    pressed = turn.act(Key(cast(KeyName, name)), f"the step presses {name}")
    turn.form.changed &= not (pressed and name == "enter")
    return pressed


def wait(turn: Turn, arguments: Sequence[str]) -> bool:
    turn.wait(float(arguments[0]))
    return True


VERBS: Mapping[str, Callable[[Turn, Sequence[str]], bool]] = {
    "fill": lambda turn, arguments: forms.Filling(turn, again=bool(arguments)).run(),
    "hold": hold,
    "key": key_in,
    "press": press,
    "scroll": scroll,
    "submit": submit,
    "swipe": lambda turn, arguments: turn.swipe(
        cast(Direction, arguments[0]), f"the step swipes {arguments[0]}"
    ),
    "tap": tap,
    "tick": pickers.tick,
    "type": type_value,
    "wait": wait,
}


def _text_of(turn: Turn, argument: str) -> str:
    if argument.startswith('"'):
        return argument.strip('"')
    if argument not in turn.values.columns:
        turn.refusal = f"the form values have no column {argument}"
        return ""
    return turn.values.value(argument)


def _remember_items(turn: Turn) -> None:
    turn.memory.content |= {item.control.label: None for item in items(turn.analysis) if item.control}


def _seen_word(turn: Turn) -> str:
    """A word of the app's own content, which a search is likely to find."""
    vocabulary = turn.finder.vocabulary
    texts = (text for text in turn.memory.content if not vocabulary.mentions(text))
    counts = Counter(word for text in texts for word in words(text))
    fitting = (word for word, _ in counts.most_common() if len(word) >= MIN_QUERY and word.isalpha())
    return next((word for word in fitting if word not in turn.form.entered), "")


def _complains(turn: Turn) -> bool:
    return any(turn.finder.vocabulary.hints_at(text, ["rejection"]) for text in turn.analysis.texts)
