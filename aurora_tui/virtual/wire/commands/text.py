"""Programs that write and filter text."""

import re
from collections.abc import Callable, Sequence

from aurora_tui.virtual.wire.jobs import Program
from aurora_tui.virtual.wire.shell.call import Call, CommandError, Pipe

DEFAULT_LINES = 10
SPECIAL_WHEN_ESCAPED = "|+?(){}"
"""The characters that a basic regular expression treats as special only when they are escaped.

In an extended one it is the reverse.
"""


def echo(call: Call) -> None:
    """Run `echo`, which prints its arguments."""
    if call.args[:1] == ["-n"]:
        call.streams.out(" ".join(call.args[1:]).encode())
    else:
        call.print(" ".join(call.args))


def cat(call: Call) -> Program:
    """Run `cat`, which copies files or standard input to standard output."""
    source = _source(call, call.args)
    while chunk := (yield from source.read()):
        call.streams.out(chunk)
    return 0


def grep(call: Call) -> Program:
    """Run `grep`, which prints or counts the lines that match."""
    pairs, arguments = call.options("EFcioqvm:e:", "line-buffered")
    options = dict(pairs)
    patterns = [value for option, value in pairs if option == "-e"] or arguments[:1]
    pattern = _compile(patterns, options)
    limit = 1 if "-q" in options else call.integer(options.get("-m", "0"))
    matches = 0

    def take(line: str) -> bool:
        nonlocal matches
        if bool(pattern.search(line)) == ("-v" in options):
            return True
        matches += 1
        if not options.keys() & {"-q", "-c"}:
            call.print(*([match[0] for match in pattern.finditer(line)] if "-o" in options else [line]))
        return matches != limit

    yield from _each_line(_source(call, arguments if "-e" in options else arguments[1:]), take)
    if "-c" in options:
        call.print(matches)
    return 0 if matches else 1


def head(call: Call) -> Program:
    """Run `head`, which prints the first lines."""
    left, source = _line_count(call)

    def take(line: str) -> bool:
        nonlocal left
        call.print(line)
        left -= 1
        return left > 0

    return (yield from _each_line(source, take)) if left > 0 else 0


def tail(call: Call) -> Program:
    """Run `tail`, which prints the last lines."""
    count, source = _line_count(call)
    lines = (yield from source.read_all()).splitlines(keepends=True)
    call.streams.out(b"".join(lines[max(len(lines) - count, 0) :]))
    return 0


def wc(call: Call) -> Program:
    """Run `wc`, which counts lines, words and bytes."""
    options, paths = call.options("lwc")
    data = yield from _source(call, paths).read_all()
    counts = {"-l": data.count(b"\n"), "-w": len(data.split()), "-c": len(data)}
    wanted = dict(options) or counts
    call.print(" ".join([*(str(counts[option]) for option in wanted), *paths]))
    return 0


def _source(call: Call, paths: Sequence[str]) -> Pipe:
    return Pipe(b"".join(map(call.read_file, paths))) if paths else call.streams.stdin


def _line_count(call: Call) -> tuple[int, Pipe]:
    call.args[:] = [re.sub(r"^-(?=\d)", "-n", argument) for argument in call.args]
    options, paths = call.options("n:")
    return call.integer(dict(options).get("-n", str(DEFAULT_LINES))), _source(call, paths)


def _each_line(source: Pipe, take: Callable[[str], bool]) -> Program:
    """Hand over lines as they arrive, for as long as `take` wants more."""
    rest = b""
    while chunk := (yield from source.read()):
        *lines, rest = (rest + chunk).split(b"\n")
        if not all(take(line.decode(errors="replace")) for line in lines):
            return 0
    if rest:
        take(rest.decode(errors="replace"))
    return 0


def _compile(patterns: Sequence[str], options: dict[str, str]) -> re.Pattern[str]:
    if not patterns:
        raise CommandError("grep: no REGEX", 2)
    if "-F" in options:
        patterns = [re.escape(pattern) for pattern in patterns]
    elif "-E" not in options:
        patterns = [re.sub(r"\\?.", _extended, pattern) for pattern in patterns]
    try:
        return re.compile("|".join(patterns), re.IGNORECASE if "-i" in options else 0)
    except re.error as error:
        raise CommandError(f"grep: bad regex '{patterns[0]}': {error.msg}", 2) from None


def _extended(token: re.Match[str]) -> str:
    character = token[0][-1]
    if character not in SPECIAL_WHEN_ESCAPED:
        return token[0]
    return character if token[0] != character else f"\\{character}"
