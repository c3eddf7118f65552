"""A flow while it is being written: its commands, the variables that it reads, and what to warn of."""

import re
from collections.abc import Mapping, Sequence
from textwrap import wrap

from aurora_tui.check.bug import Bug
from aurora_tui.check.maestro.commands import Command, as_yaml, js_name, script, typing
from aurora_tui.properties.export.source import WIDTH
from aurora_tui.screen.masking import MASK, mask_text
from aurora_tui.screen.selector import quoted
from aurora_tui.secrecy.known import SHORTEST, is_word
from aurora_tui.text import printable
from aurora_tui.workspace.values.columns import CODE


class Draft:
    """The flow of one bug, so far."""

    def __init__(self, bug: Bug, secrets: Mapping[str, str]) -> None:
        """`secrets` gives the column of each text that the flow must not spell out."""
        self.bug = bug
        self.blocks: list[str] = []
        """The YAML, in pieces that each begin with a comment."""
        self.variables: list[str] = []
        self.cautions: list[str] = []
        self._secrets = secrets
        # A plain word or a digit may be in a longer text by chance.
        distinct = (each for each in secrets if len(each) >= SHORTEST and not is_word(each))
        self._distinct = sorted(distinct, key=len, reverse=True)

    def add(self, words: str, commands: Sequence[Command] = ()) -> None:
        """Add some commands, under a comment that says what they do."""
        self.blocks.append(self.comment(words) + (as_yaml(list(commands)) if commands else ""))

    def comment(self, words: str) -> str:
        """Some words as lines of comment, without a secret."""
        return "".join(f"# {line}\n" for line in wrap(printable(self._safe(words)), WIDTH))

    def caution(self, words: str) -> None:
        """Note, once, a reason why the flow may not do what the bug's steps did."""
        if (safe := self._safe(words)) not in self.cautions:
            self.cautions.append(safe)

    def masked(self, text: str) -> str:
        """A text of the app's, without a secret."""
        return mask_text(text, self._distinct)

    def variable(self, column: str) -> str:
        """The variable for a column of the form values. Maestro takes any `MAESTRO_…` from the shell."""
        if (name := f"MAESTRO_FORM_{js_name(column.upper())}") not in self.variables:
            self.variables.append(name)
        if column == CODE:
            self.caution(f"{name} is a one-time code, which must still be valid when the flow types it")
        return name

    def variable_for(self, text: str) -> str | None:
        """The variable that stands for a text, if that is a secret."""
        return self.variable(self._secrets[text]) if text in self._secrets else None

    def typing(self, text: str) -> list[Command]:
        """The commands that type a text, with a variable for each secret in it."""
        is_mixed = self._distinct and text not in self._secrets
        pieces = re.split(f"({'|'.join(map(re.escape, self._distinct))})", text) if is_mixed else [text]
        commands: list[Command] = []
        for piece in pieces:
            name = self.variable_for(piece)
            commands += [{"inputText": script(name)}] if name else typing(piece)
        return commands

    def _safe(self, words: str) -> str:
        """Some words without a secret, even one as short as a digit of a PIN that a step spells out."""
        for secret in self._secrets:
            words = words.replace(quoted(secret), MASK).replace(f"type {secret} ", f"type {MASK} ")
        return mask_text(words, self._secrets)
