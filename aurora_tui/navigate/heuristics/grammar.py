"""The little language of steps: `tap skip, "Maybe later", #close or press back`."""

import re
from collections.abc import Collection

from aurora_tui.analysis.shapes import SHAPES
from aurora_tui.navigate.heuristics.model import Command, HeuristicStep
from aurora_tui.workspace.toml import Node
from aurora_tui.workspace.values.columns import column_name

TOKEN = re.compile(r'"[^"]*"|[^\s,"]+|"')
OTHER_QUOTES = ("'", "\u2018", "\u201c", "\u201d", "\u201e", "\u00ab")
PLACE = re.compile(r"@([0-9]{1,2}|100)/([0-9]{1,2}|100)")
FIXED_ARGUMENTS = {
    "press": ("back", "enter", "menu"),
    "scroll": ("down", "up"),
    "swipe": ("left", "right", "up", "down"),
}
VERBS = ("tap", "hold", "submit", "tick", "fill", "type", "key", "wait", *FIXED_ARGUMENTS)
SIGNS = (
    "advert_page",
    "choice",
    "dialog",
    "field",
    "form",
    "hierarchy",
    "keypad",
    "objection",
    "pager",
    "password_field",
    "rejected",
    "rejected_log_in",
    "selling",
    "sign_up_form",
    "text_box",
    "tick_box",
)
MAX_WAIT = 60


def parse_step(node: Node, meanings: Collection[str]) -> HeuristicStep:
    alternatives: list[list[str]] = [[]]
    for token in _tokens(node):
        if token == "or":
            alternatives.append([])
        else:
            alternatives[-1].append(token)
    if not all(alternatives):
        raise node.error("a step, and each part after `or`, must start with a verb such as tap")
    return tuple(_command(node, verb, arguments, meanings) for verb, *arguments in alternatives)


def parse_condition(node: Node, meanings: Collection[str]) -> tuple[str, ...]:
    names = [(item, token) for item in node.items() for token in _tokens(item) if token != "or"]
    known = [*SIGNS, *SHAPES, *meanings]
    return tuple(
        name if is_literal(name) else item.check(name, "sign or meaning", known) for item, name in names
    )


def is_literal(argument: str) -> bool:
    """Whether it is a control's own "text", #id or @place, and not a name from the heuristics."""
    return argument.startswith(('"', "#", "@"))


def place_of(argument: str) -> tuple[int, int] | None:
    """`@50/82` is half-way across the screen, and 82% of the way down."""
    place = PLACE.fullmatch(argument)
    return (int(place[1]), int(place[2])) if place else None


def _tokens(node: Node) -> list[str]:
    tokens = TOKEN.findall(node.of_kind(str))
    if '"' in tokens:
        raise node.error("a quotation mark is not closed")
    for token in tokens:
        if token.startswith("@") and not place_of(token):
            raise node.error(f"{token!r} is no place; write percentages across and down, as in @50/82")
        if token.startswith(OTHER_QUOTES):
            raise node.error('text goes in straight double quotes: "Save"')
        if token in ("#", '""'):
            raise node.error(f"{token} names nothing")
    return tokens


def _command(node: Node, verb: str, arguments: list[str], meanings: Collection[str]) -> Command:
    node.check(verb, "verb", VERBS)
    if verb in ("tap", "hold", "submit", "tick"):
        _check_targets(node, verb, arguments, [*meanings, *(["all"] if verb == "tick" else SHAPES)])
    elif verb == "fill":
        if arguments not in ([], ["again"]):
            raise node.error("write `fill` or `fill again`")
    elif len(arguments) != 1:
        raise node.error(f"{verb} takes one word or quoted text, not {len(arguments)}")
    elif verb in FIXED_ARGUMENTS:
        node.check(arguments[0], f"way to {verb}", FIXED_ARGUMENTS[verb])
    elif verb in ("type", "key") and not is_literal(arguments[0]):
        return Command(verb, (column_name(arguments[0]),))
    elif verb == "wait" and not (
        re.fullmatch(r"\d+(\.\d+)?", arguments[0]) and float(arguments[0]) <= MAX_WAIT
    ):
        raise node.error(f"wait takes a number of seconds up to {MAX_WAIT}, not {arguments[0]!r}")
    return Command(verb, tuple(arguments))


def _check_targets(node: Node, verb: str, targets: list[str], known: Collection[str]) -> None:
    if not targets:
        raise node.error(f'{verb} needs a meaning, a "text", an #id or an @place')
    for target in targets:
        if not is_literal(target):
            node.check(target, "meaning", known)
