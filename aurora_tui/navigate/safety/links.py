"""The harm that a deep link or an intent would do, going by its words."""

import re
from collections.abc import Collection
from urllib.parse import unquote

from aurora_tui.analysis.controls import spelled_out
from aurora_tui.analysis.vocabulary import Vocabulary
from aurora_tui.navigate.safety.classifier import HARMS, TextClassifier
from aurora_tui.navigate.safety.situation import SURE
from aurora_tui.screen.actions import OpenLink
from aurora_tui.screen.links import FORM_VALUE, options_in

START = re.compile(r"https?://[^/?#]*|[^:/?#]+:", re.IGNORECASE)
"""The part of an address that only says whose it is."""
DIALLING = re.compile(r"(?:tel|sip|callto|voicemail):", re.IGNORECASE)
SEPARATORS = re.compile(r"[/?#&=;]")
NAMES = ("-a", "-c", "-n")
"""The options whose value begins with a package, which says nothing of what is done."""


def harm_of_link(
    link: OpenLink, rules: Collection[str], vocabulary: Vocabulary, classifier: TextClassifier
) -> str | None:
    """The rule that opening a link would break, or None."""
    if "call" in rules and DIALLING.match(link.link):
        return "call"
    parts = _parts_of(link)
    # An address names the thing before the deed, as in `account/delete`, with perhaps an id between.
    texts = [*parts, " ".join(parts), *(" ".join(pair) for pair in zip(parts[1:], parts, strict=False))]
    if listed := next(filter(None, (vocabulary.hints_at(text, rules) for text in texts)), None):
        return listed
    judged = [harm for harm in HARMS if harm in rules]
    scores = (classifier.scores(text) for text in dict.fromkeys(texts))
    return next((harm for each in scores for harm in judged if each[harm] >= SURE), None)


def _parts_of(link: OpenLink) -> list[str]:
    """The words of each part of the address and the intent."""
    start = START.match(link.link)
    parts = SEPARATORS.split(unquote(link.link[start.end() if start else 0 :]))
    for option, values in options_in(link.intent):
        parts += [values[0].rpartition(".")[2]] if option in NAMES else values
    plain = (FORM_VALUE.sub("", part) for part in parts)
    return [spelled_out(part) if part.isascii() else part for part in plain if any(map(str.isalpha, part))]
