"""Text and numbers, made fit to be shown."""

import re

SECONDS_TO_TELL = 3
"""For how long some work is watched before its pace is known."""
NUMBER = re.compile(r"(?:(?<!\w)[-+\u2212])?\d+(?:[.,]\d+)*")


def printable(text: str, keep: str = "") -> str:
    """The text with a space for each character that could drive a terminal or start a new line."""
    return "".join(each if each.isprintable() or each in keep else " " for each in text)


def shortened(text: str, length: int) -> str:
    """The text cut to a length, with an ellipsis.

    By that, the start of a secret is still known and masked.
    """
    return text if len(text) <= length else f"{text[: length - 1]}…"


def capitalised(words: str) -> str:
    """Some words with a capital at the start, and the rest as it is."""
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, as in "1 bug" and "1,200 actions"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def clock_time(seconds: float) -> str:
    """A duration as `m:ss`, or `h:mm:ss` from an hour up."""
    minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def time_left(seconds: float, done: float, left: float) -> str:
    """How long the rest will take at the pace so far, as in "about 3:20 left". Empty if it is too early."""
    return (
        f"about {clock_time(seconds * left / done)} left" if done > 0 and seconds >= SECONDS_TO_TELL else ""
    )


def steady(text: str) -> str:
    """A text without the counts and times that change by themselves: each number becomes 0."""
    return NUMBER.sub("0", text)
