"""Mask the credentials that apps write to their logs."""

import re

from aurora_tui.screen.masking import MASK

SECRET_NAME = r"(?:token|secret|passw(?:or)?d|pwd|api[_-]?key|access[_-]?key|session(?:[_-]?id)?|signature)"
TOKENS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"""((?:authorization|cookie)\\?["']? ?[:=] ?).+""",
        r"(\bbearer +)[\w.~+/=-]{8,}",
        rf"""({SECRET_NAME}\\?["']? ?[:=] ?\\?")[^"\n]+""",
        rf"""({SECRET_NAME}\\?["']? ?[:=] ?'?)(?!\\?"|android\.os\.Binder)[^\s&,;'")}}]+""",
        r"(://[^/\s:@]{1,200}:)[^/\s@]+(?=@)",
        r"()(?<![\w-])eyJ[\w-]+\.[\w-]+\.[\w-]*",
        r"()\b(?:AIza|AKIA|ya29\.|gh[pousr]_|xox[a-z]-|sk[-_])[\w.-]{16,}",
    )
)
"""In each, the first group is kept and the rest is masked."""


def mask_tokens(text: str) -> str:
    for token in TOKENS:
        text = token.sub(rf"\g<1>{MASK}", text)
    return text
