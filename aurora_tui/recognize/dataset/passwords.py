"""Labelled screens are meant to be shared, so they are masked more strictly than a run's."""

import re
from collections.abc import Collection
from dataclasses import replace
from difflib import SequenceMatcher

from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.masking import DOT, masked

# Before Android 8 an empty field reports its hint as its text, and no hint.
PROMPT = re.compile(
    r"(?:[^\W\d_]+[ ,/-]+)*(?:pass ?(?:word|code|phrase)|pin|passwort|contraseña|senha|mot de passe|пароль)"
    r"(?:[ ,/-]+[^\W\d_]+)*[ :*]*|\D*(?:密码|密碼|パスワード|비밀번호)\D*",
    re.IGNORECASE,
)
MAX_PROMPT = 60
LIKENESS = 0.75


def without_passwords(screen: Screen, secrets: Collection[str] = ()) -> Screen:
    """Mask `secrets`, and any text in a password field that does not ask for a password."""
    widgets = tuple(replace(w, text=DOT + w.text) if _may_be_typed(w) else w for w in screen.widgets)
    misread = [w.text for w in screen.read if any(_resembles(w.text, secret) for secret in secrets)]
    return masked(replace(screen, widgets=widgets), [*secrets, *misread])


def _resembles(line: str, secret: str) -> bool:
    """OCR takes 0 for O and l for 1, which an exact search for the secret would let through."""
    line, secret = ("".join(text.casefold().split()) for text in (line, secret))
    parts = (line[start : start + len(secret)] for start in range(max(len(line) - len(secret), 0) + 1))
    return bool(secret) and any(SequenceMatcher(a=part, b=secret).ratio() >= LIKENESS for part in parts)


def _may_be_typed(widget: Widget) -> bool:
    if not widget.password or widget.text == widget.hint or not widget.text.strip(DOT):
        return False
    return len(widget.text) > MAX_PROMPT or not PROMPT.fullmatch(widget.text)
