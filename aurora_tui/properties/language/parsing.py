"""Read one line: a selector, a value, a condition or a step. Each raises `LineError`."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar, get_args

from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.properties.language.tokens import NAME, LineError, Tokens, unquoted
from aurora_tui.screen.actions import Direction, KeyName
from aurora_tui.screen.selector import KIND, STATES, Match, Position, Relation, Selector, Template, Variable
from aurora_tui.screen.selector_index import Link, TextField

ASPECTS: tuple[e.Aspect, ...] = get_args(e.Aspect)
COMPARATORS: tuple[e.Comparator, ...] = get_args(e.Comparator)
LINKS: tuple[Link, ...] = get_args(Link)
ORDERS: tuple[s.Order, ...] = get_args(s.Order)
FIELDS: dict[str, TextField] = {"text": "text", "desc": "description", "hint": "hint"}
POSITIONS: dict[str, Position] = {"first": 0, "last": -1, "random": "random"}
ORDINAL = re.compile(r"([1-9][0-9]{0,4})(?:st|nd|rd|th)")
NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,9})?")
VALUE_WORDS = (*ASPECTS, "random text", "random number", "form", "activity")
SELECTOR_WORDS = (*STATES, *POSITIONS, *FIELDS, "anything", "id", "class")
AFTER_A_VALUE = (*COMPARATORS, "+", "-", "*", "is", "=")
MAX_WAIT = 120
OTHER_VERBS = {
    **dict.fromkeys(("click", "touch", "select", "open"), "tap"),
    **dict.fromkeys(("enter", "input", "write", "fill", "clear", "set_text"), 'type "text" into'),
    **dict.fromkeys(("expect", "check", "verify", "see"), "assert"),
    **dict.fromkeys(("remember", "set"), "let name ="),
    **dict.fromkeys(("long_click", "hold"), "long press"),
    "back": "press back",
    "sleep": "wait",
    "try": "maybe",
}

T = TypeVar("T")


def parse_selector(line: str) -> Selector:
    """The selector that a line spells."""
    return _whole(line, _selector)


def parse_condition(line: str) -> e.Condition:
    """The condition that a line spells."""
    return _whole(line, _condition)


def parse_step(line: str) -> s.Step:
    """The step that a line spells."""
    return _whole(line, _step)


def _whole(line: str, rule: Callable[[Tokens], T]) -> T:
    tokens = Tokens(line)
    parsed = rule(tokens)
    if tokens.peek() in COMPARATORS:
        raise tokens.error(
            "the end of the line", advice="compare values, such as `text of #title` or `count #row`"
        )
    if tokens.peek():
        raise tokens.error("the end of the line", (*LINKS, *STATES, "and", "or", "otherwise"))
    return parsed


def _selector(tokens: Tokens) -> Selector:
    position = _position(tokens)
    terms = _terms(tokens)
    relations = []
    while link := tokens.take(*LINKS):
        if tokens.take("("):
            other = _selector(tokens)
            tokens.need(")")
        else:
            other = Selector(position=_position(tokens), **_terms(tokens))
        if other.position == "random":
            raise LineError("`random` goes first; or remember the item with `let name = text of random …`")
        relations.append(Relation(link, other))
    return Selector(relations=tuple(relations), position=position, **terms)


def _position(tokens: Tokens) -> Position | None:
    if tokens.peek() in POSITIONS:
        return POSITIONS[tokens.next()]
    if ordinal := ORDINAL.fullmatch(tokens.peek()):
        tokens.next()
        return int(ordinal[1]) - 1
    return None


def _terms(tokens: Tokens) -> dict[str, Any]:
    if tokens.take("anything"):
        return {}
    terms: dict[str, Any] = {}
    while term := _term(tokens):
        key, value = term
        if key in terms and isinstance(value, str):
            advice = "relate two widgets with `inside` or `has`, and join conditions with `and`"
            raise LineError(f"a widget has one {key.removesuffix('_name')}; {advice}")
        terms[key] = terms[key] + value if key in terms else value
    if not terms:
        word = tokens.peek()
        advice = f'write #{word} for an id, "{word}" for a text or ${word} for a remembered value'
        raise tokens.error("a selector", SELECTOR_WORDS, advice if word.isidentifier() else "")
    return terms


def _term(tokens: Tokens) -> tuple[str, object] | None:
    """A field of `Selector`, and what the next words give it."""
    word = tokens.peek()
    if word.startswith("#"):
        return "id", tokens.next()[1:]
    if word.startswith(('"', "$", "~")):
        return "matches", (Match("text", partly=bool(tokens.take("~")), value=_text(tokens)),)
    if word in STATES:
        return "states", (tokens.next(),)
    if word in FIELDS:
        field = FIELDS[tokens.next()]
        return "matches", (Match(field, partly=tokens.need("=", "~") == "~", value=_text(tokens)),)
    if tokens.take("id", "class"):
        tokens.need("=")
        return "id" if word == "id" else "class_name", _fixed_text(tokens)
    return ("class_name", tokens.next()) if KIND.fullmatch(word) else None


def _text(tokens: Tokens) -> str | Template:
    if not tokens.peek().startswith(('"', "$")):
        raise tokens.error('a "text" in quotes or a $name')
    return unquoted(tokens.next())


def _fixed_text(tokens: Tokens) -> str:
    text = _text(tokens)
    if not text or isinstance(text, Template):
        raise LineError("an id, a class or a column is a text that is not empty and holds no $name")
    return text


def _value(tokens: Tokens) -> e.Value:
    value = _product(tokens)
    while sign := tokens.take("+", "-"):
        value = e.Arithmetic(value, "+" if sign == "+" else "-", _product(tokens))
    return value


def _product(tokens: Tokens) -> e.Value:
    value = _single_value(tokens)
    while tokens.take("*"):
        value = e.Arithmetic(value, "*", _single_value(tokens))
    return value


def _single_value(tokens: Tokens) -> e.Value:
    word = tokens.peek()
    if word.startswith("$"):
        return Variable(tokens.next()[1:])
    if word.startswith('"'):
        text = unquoted(tokens.next())
        return e.Constant(text) if isinstance(text, str) else text
    if word == "-" or NUMBER.fullmatch(word):
        return e.Constant(_number(tokens))
    if aspect := tokens.take(*ASPECTS):
        read = e.Read(aspect, _selector(tokens))
        return e.Otherwise(read, _single_value(tokens)) if tokens.take("otherwise") else read
    if tokens.take("random"):
        return e.RandomText() if tokens.need("text", "number") == "text" else _random_number(tokens)
    if tokens.take("form"):
        return e.FormValue(tokens.next() if tokens.peek().isidentifier() else _fixed_text(tokens))
    if tokens.take("activity"):
        return e.Activity()
    advice = f'write "{word}" for a text or ${word} for a remembered value'
    raise tokens.error("a value", VALUE_WORDS, f"write `text of {word}`" if word.startswith("#") else advice)


def _number(tokens: Tokens) -> Decimal:
    sign = tokens.take("-") or ""
    if not NUMBER.fullmatch(tokens.peek()):
        raise tokens.error("a number")
    return Decimal(sign + tokens.next())


def _random_number(tokens: Tokens) -> e.RandomNumber:
    low = _number(tokens)
    tokens.need("to")
    high = _number(tokens)
    if low > high or low % 1 or high % 1:
        raise LineError("write two whole numbers, the smaller first: random number 1 to 9")
    return e.RandomNumber(int(low), int(high))


def _condition(tokens: Tokens) -> e.Condition:
    choices = [_conjunction(tokens)]
    while tokens.take("or"):
        choices.append(_conjunction(tokens))
    return e.AnyOf(tuple(choices)) if len(choices) > 1 else choices[0]


def _conjunction(tokens: Tokens) -> e.Condition:
    parts = [_single_condition(tokens)]
    while tokens.take("and"):
        parts.append(_single_condition(tokens))
    return e.AllOf(tuple(parts)) if len(parts) > 1 else parts[0]


def _single_condition(tokens: Tokens) -> e.Condition:
    if tokens.take("no", "not"):
        return e.Not(_single_condition(tokens))
    if tokens.take("("):
        condition = _condition(tokens)
        tokens.need(")")
        return condition
    if tokens.take("every"):
        selector = _selector(tokens)
        tokens.need("is")
        return e.Every(selector, _selector(tokens))
    if not _starts_value(tokens):
        return e.Exists(_selector(tokens))
    left = _value(tokens)
    if tokens.take("is"):
        return e.Ordered(left, tokens.need("ascending", "descending") == "descending")
    if comparator := tokens.take(*COMPARATORS):
        return e.Compare(left, comparator, _value(tokens))
    raise tokens.error("a comparison", ("contains", "otherwise"), f"use {', '.join(COMPARATORS)}")


def _starts_value(tokens: Tokens) -> bool:
    """Whether a value comes next, and not a selector.

    A text alone is a selector, so what follows it decides.
    """
    word, following = tokens.peek(), tokens.peek(1)
    if word.startswith(('"', "$")):
        return following in AFTER_A_VALUE
    if word in FIELDS:
        return following not in ("=", "~")
    if word == "random":
        return following in ("text", "number") and tokens.peek(2) not in ("=", "~")
    return word == "-" or bool(NUMBER.fullmatch(word)) or any(word == v.split()[0] for v in VALUE_WORDS)


def _step(tokens: Tokens) -> s.Step:
    if order := tokens.take(*ORDERS):
        return s.AppCommand(order)
    if verb := tokens.take(*VERBS):
        return VERBS[verb](tokens)
    meant = OTHER_VERBS.get(tokens.peek().lower())
    if meant:
        raise tokens.error("a step", advice=f"write `{meant}`")
    raise tokens.error(
        "a step", (*VERBS, *ORDERS), "start with a verb such as tap, type, press, let or assert"
    )


def _write(tokens: Tokens) -> s.Write:
    value = _value(tokens)
    tokens.need("into")
    return s.Write(value, _selector(tokens))


def _slide(tokens: Tokens) -> s.Slide:
    return s.Slide(tokens.need(*get_args(Direction)), _selector(tokens) if tokens.take("on") else None)


def _wait(tokens: Tokens) -> s.Wait:
    seconds = _number(tokens)
    if not 0 <= seconds <= MAX_WAIT:
        raise LineError(f"wait takes from 0 to {MAX_WAIT} seconds")
    return s.Wait(seconds)


def _let(tokens: Tokens) -> s.Let:
    if not re.fullmatch(NAME, tokens.peek()):
        raise tokens.error("a name", advice="write `let title = …`, and then use it as $title")
    name = tokens.next()
    tokens.need("=")
    return s.Let(name, _value(tokens))


def _if(tokens: Tokens) -> s.If:
    condition = _condition(tokens)
    tokens.need("then")
    then = _step(tokens)
    if isinstance(then, s.If):
        raise LineError("`then` cannot hold another `if`; join the two conditions with `and`")
    return s.If(condition, then, _step(tokens) if tokens.take("else") else None)


def _maybe(tokens: Tokens) -> s.Maybe:
    step = _step(tokens)
    if not isinstance(step, s.Touch | s.Write | s.Slide) or step.target is None:
        raise LineError("`maybe` goes before a step on a widget; for others write `if … then …`")
    return s.Maybe(step)


VERBS: dict[str, Callable[[Tokens], s.Step]] = {
    "tap": lambda tokens: s.Touch(_selector(tokens)),
    "long press": lambda tokens: s.Touch(_selector(tokens), long=True),
    "type": _write,
    "press": lambda tokens: s.Press(tokens.need(*get_args(KeyName))),
    "swipe": _slide,
    "scroll to": lambda tokens: s.ScrollTo(_selector(tokens)),
    "wait for": lambda tokens: s.WaitFor(_condition(tokens)),
    "wait": _wait,
    "let": _let,
    "assert": lambda tokens: s.Assert(_condition(tokens)),
    "stop if": lambda tokens: s.StopIf(_condition(tokens)),
    "stop unless": lambda tokens: s.StopIf(e.Not(_condition(tokens))),
    "if": _if,
    "maybe": _maybe,
}
