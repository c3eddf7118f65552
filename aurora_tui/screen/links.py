"""A deep link or an intent, as a tester writes it: an address, or the options of `am start`."""

import re
import shlex
from collections.abc import Iterator, Sequence

from aurora_tui.secrecy.shown import shown_spans

SETTINGS = ("-a", "-c", "-n", "-t")
"""The options with one value: the action, a category, the activity and the type of the data."""
EXTRAS = ("-e", "--es", "--ez", "--ei", "--el", "--ef", "--eu")
"""The options with a key and a value."""
COMMAND = re.compile(r"(?:adb +(?:shell +)?)?am +start(?:-activity)? +")
ADDRESS = re.compile(r"(?:[A-Za-z][A-Za-z\d+.-]*:|/)[^\s\\]*")
PACKAGE = re.compile(r"\w+(?:\.\w+)+")
ACTIVITY = re.compile(r"(?:[\w.]+/)?[\w.$]+")
FORM_VALUE = re.compile(r"\$?\{(\w+)\}")
"""The place of a column's value, as in `{token}`."""
SPELLED_SECRET = "the link spells out a secret; put that in the form values, and write {column} here"


def split_link(text: str) -> tuple[str, tuple[str, ...]]:
    """The address and the intent's other options in a text. Raises `ValueError`, which quotes no value."""
    text = text.strip()
    command = COMMAND.match(text)
    if not (command or text.startswith("-")):
        check_link(text, ())
        return text, ()
    try:
        words = shlex.split(text[command.end() :] if command else text)
    except ValueError:
        raise ValueError("a quotation mark of the intent is not closed") from None
    link, intent = "", list[str]()
    while words:
        word, *words = words
        if word == "-d" and words:
            link, *words = words
        elif word == "-p" or PACKAGE.fullmatch(word):
            words = words[word == "-p" :]  # It is always the app under test.
        elif ADDRESS.fullmatch(word):
            link = word
        elif word != "-W":
            count = 2 if word in EXTRAS else 1
            intent, words = [*intent, word, *words[:count]], words[count:]
    check_link(link, intent)
    return link, tuple(intent)


def check_link(link: str, intent: Sequence[str]) -> None:
    """Raise `ValueError` unless an address and some options are safe to send, and to write into a log."""
    options = list(options_in(intent))
    if not link and not any(option in ("-a", "-n") for option, _ in options):
        raise ValueError("write an address such as myapp://home, or an intent with -a, -d or -n")
    if link and not ADDRESS.fullmatch(link):
        raise ValueError("an address begins as myapp://home or /home does, and has no space or backslash")
    if not "".join((link, *intent)).isprintable():
        raise ValueError("the link has a control character")
    if not all(ACTIVITY.fullmatch(values[0]) for option, values in options if option == "-n"):
        raise ValueError("-n takes an activity, such as .DebugActivity")
    texts = (link, *("=".join(values) for option, values in options if option in EXTRAS))
    if any(shown_spans(FORM_VALUE.sub("", text)) for text in texts):
        raise ValueError(SPELLED_SECRET)


def options_in(intent: Sequence[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each option of an intent with its values. Raises `ValueError` for one that is unknown or cut short."""
    while intent:
        option, count = intent[0], 2 if intent[0] in EXTRAS else 1
        if option not in (*SETTINGS, *EXTRAS):
            raise ValueError(f"an intent takes only the options -d, {', '.join((*SETTINGS, *EXTRAS))}")
        if len(intent) <= count:
            raise ValueError(f"{option} needs {'a key and ' if option in EXTRAS else ''}a value")
        yield option, tuple(intent[1 : count + 1])
        intent = intent[count + 1 :]
