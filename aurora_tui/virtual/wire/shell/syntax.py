"""Parse the part of the shell language that tools send: lists, pipes, quotes, variables and redirections."""

import re
from dataclasses import dataclass
from functools import lru_cache

BLANKS = re.compile(r"(?:[ \t]|\\\n)*(?:#[^\n]*)?")
OPERATOR = re.compile(r"&&|\|\||[;&|()\n]")
REDIRECTION = re.compile(r"&>|\d?(?:>>|>&|>|<)")
VARIABLE = re.compile(r"\$(?:\{([A-Za-z_]\w*|[?!$\d])\}|([A-Za-z_]\w*|[?!$#@*\d]))", re.ASCII)
BARE = re.compile(r"[^ \t\n;&|()<>'\"\\$`]+|\$")
QUOTED = re.compile(r'[^"\\$`]+|[$\\]')
QUOTED_ESCAPE = re.compile(r'\\([$`"\\\n])')
MAX_NESTING = 30


class ShellSyntaxError(Exception):
    """A command line cannot be parsed. The text is what mksh would say."""


@dataclass(frozen=True)
class Text:
    """A literal part of a word."""

    text: str
    quoted: bool


@dataclass(frozen=True)
class Variable:
    """A `$name` in a word."""

    name: str
    quoted: bool


@dataclass(frozen=True)
class Substitution:
    """A `$(...)` in a word, or a command in backquotes."""

    script: "Script"
    quoted: bool


Part = Text | Variable | Substitution
Word = tuple[Part, ...]


@dataclass(frozen=True)
class Redirection:
    """An operator such as `>` or `2>&`, with its file or descriptor."""

    operator: str
    target: Word


@dataclass(frozen=True)
class Command:
    """One command of a pipeline, with its redirections."""

    words: tuple[Word, ...]
    redirections: tuple[Redirection, ...]
    group: "Script | None" = None
    """What stands in brackets, in place of words."""


Pipeline = tuple[Command, ...]


@dataclass(frozen=True)
class Chain:
    """Pipelines joined by `&&` and `||`. It runs in the background if it ends in `&`."""

    links: tuple[tuple[str, Pipeline], ...]
    """Each pipeline, after the `&&` or `||` that leads to it."""
    background: bool


Script = tuple[Chain, ...]


@lru_cache(maxsize=256)
def parse(source: str) -> Script:
    """The syntax tree of a command line. Raises `ShellSyntaxError` if it is malformed."""
    return _Parser(source).script()


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._place = 0
        self._depth = 0

    def script(self, closer: str = "") -> Script:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ShellSyntaxError("syntax error: nested too deeply")
        chains = []
        while True:
            while self._operator("\n"):
                pass
            if closer and self._operator(closer):
                break
            if self._place == len(self._source):
                if closer:
                    raise ShellSyntaxError("syntax error: unmatched '('")
                break
            chains.append(self._chain())
        self._depth -= 1
        return tuple(chains)

    def _chain(self) -> Chain:
        links = [("", self._pipeline())]
        while operator := self._operator("&&", "||"):
            links.append((operator, self._pipeline()))
        return Chain(tuple(links), background=self._operator(";", "&", "\n") == "&")

    def _pipeline(self) -> Pipeline:
        commands = [self._command()]
        while self._operator("|"):
            commands.append(self._command())
        return tuple(commands)

    def _command(self) -> Command:
        while self._operator("\n"):
            pass
        group = self.script(")") if self._operator("(") else None
        words, redirections = [], []
        while True:
            self._take(BLANKS)
            if operator := self._take(REDIRECTION):
                self._take(BLANKS)
                if not (target := self._word()):
                    raise self._unexpected()
                redirections.append(Redirection(operator[0], target))
            elif word := self._word():
                words.append(word)
            else:
                break
        complete = bool(words or redirections) if group is None else not words
        if not complete or self._source.startswith("(", self._place):
            raise self._unexpected()
        return Command(tuple(words), tuple(redirections), group)

    def _word(self) -> Word:
        parts: list[Part] = []
        while True:
            if self._skip("'"):
                parts.append(Text(self._until("'"), quoted=True))
            elif self._skip('"'):
                parts += self._double_quoted()
            elif self._skip("\\"):
                escaped = self._source[self._place : self._place + 1]
                self._place += len(escaped)
                parts.append(Text(escaped.replace("\n", ""), quoted=True))
            elif expansion := self._expansion(quoted=False):
                parts.append(expansion)
            elif bare := self._take(BARE):
                parts.append(Text(bare[0], quoted=False))
            else:
                return tuple(parts)

    def _double_quoted(self) -> list[Part]:
        parts: list[Part] = [Text("", quoted=True)]
        while not self._skip('"'):
            if escape := self._take(QUOTED_ESCAPE):
                parts.append(Text(escape[1].replace("\n", ""), quoted=True))
            elif expansion := self._expansion(quoted=True):
                parts.append(expansion)
            elif text := self._take(QUOTED):
                parts.append(Text(text[0], quoted=True))
            else:
                raise ShellSyntaxError("no closing quote")
        return parts

    def _expansion(self, quoted: bool) -> Part | None:
        if self._skip("$("):
            return Substitution(self.script(")"), quoted)
        if self._skip("`"):
            return Substitution(parse(self._until("`")), quoted)
        variable = self._take(VARIABLE)
        return Variable(variable[1] or variable[2], quoted) if variable else None

    def _until(self, quote: str) -> str:
        start, end = self._place, self._source.find(quote, self._place)
        if end < 0:
            raise ShellSyntaxError("no closing quote")
        self._place = end + 1
        return self._source[start:end]

    def _operator(self, *wanted: str) -> str | None:
        self._take(BLANKS)
        match = OPERATOR.match(self._source, self._place)
        return match[0] if match and match[0] in wanted and self._skip(match[0]) else None

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._source, self._place):
            self._place = match.end()
        return match

    def _skip(self, text: str) -> bool:
        found = self._source.startswith(text, self._place)
        self._place += len(text) * found
        return found

    def _unexpected(self) -> ShellSyntaxError:
        token = self._take(OPERATOR) or self._take(REDIRECTION)
        return ShellSyntaxError(
            f"syntax error: unexpected '{token[0]}'" if token else "syntax error: unexpected EOF"
        )
