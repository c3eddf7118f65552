"""Monkey's command line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aurora_tui.virtual.wire.shell.call import CommandError

DEFAULT_MIX = {
    "touch": 15,
    "motion": 10,
    "pinchzoom": 2,
    "trackball": 15,
    "rotation": 0,
    "permission": 0,
    "nav": 25,
    "majornav": 15,
    "syskeys": 2,
    "appswitch": 2,
    "flip": 1,
    "anyevent": 13,
}
"""The usual percentage of each kind of event, in the order in which Monkey numbers them."""
NUMBERS = ("-s", "--throttle", *(f"--pct-{kind}" for kind in DEFAULT_MIX))
SWITCHES = (
    "--hprof",
    "--ignore-crashes",
    "--ignore-native-crashes",
    "--ignore-security-exceptions",
    "--ignore-timeouts",
    "--kill-process-after-error",
    "--monitor-native-crashes",
    "--randomize-throttle",
)
MINUTES = "--running-minutes"
FORK_VALUES = ("--agent", "--ape", "--output-directory", "--act-blacklist-file", "--act-whitelist-file")
"""The options with a value that APE and Fastbot add, beside the running time."""
BAD_OPTIONS = 255
BAD_MIX = 251
USAGE = "usage: monkey [-p ALLOWED_PACKAGE [-p ALLOWED_PACKAGE] ...]\n              [OPTION]... COUNT"


@dataclass
class Options:
    """The options of one run of Monkey."""

    count: int | None = None
    """How many events to inject; None when the running time is limited instead."""
    verbosity: int = 0
    packages: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    switches: set[str] = field(default_factory=set)

    def mix(self) -> dict[str, float]:
        """The percentage of each kind of event.

        The kinds that were not given share what is left, in their usual proportions.
        """
        given = {
            kind: self.numbers[f"--pct-{kind}"] for kind in DEFAULT_MIX if f"--pct-{kind}" in self.numbers
        }
        left = 100 - sum(given.values())
        usual = sum(share for kind, share in DEFAULT_MIX.items() if kind not in given)
        if left < 0 or (left and not usual):
            raise CommandError(f"** Event weights {'>' if left < 0 else '!='} 100%", BAD_MIX)
        return {
            kind: float(given.get(kind, share and share * left / (usual or 1)))
            for kind, share in DEFAULT_MIX.items()
        }


def parse_options(arguments: Sequence[str], fork: bool) -> Options:
    """The options that Monkey's arguments give. With `fork`, those of APE and Fastbot are accepted too."""
    options = Options()
    rest = iter(arguments)
    for argument in rest:
        if argument.startswith("-v"):
            options.verbosity += 1
        elif argument in ("-p", "-c"):
            (options.packages if argument == "-p" else options.categories).append(next(rest, ""))
        elif argument in NUMBERS or (fork and argument == MINUTES):
            options.numbers[argument] = _number(argument, rest)
        elif argument in SWITCHES:
            options.switches.add(argument)
        elif fork and argument in FORK_VALUES:
            next(rest, None)
        elif argument.startswith("-"):
            raise _usage(f"Unknown option: {argument}")
        else:
            # As on a phone, whatever follows the count is ignored.
            options.count = _number("Count", iter([argument]))
            return options
    if MINUTES not in options.numbers:
        raise _usage("Count not specified")
    return options


def _number(name: str, rest: Iterator[str]) -> int:
    try:
        number = int(next(rest, ""))
    except ValueError:
        raise _usage(f"{name} is not a number") from None
    if abs(number) >= 2**63:
        raise _usage(f"{name} is not a number")
    return number if name == "-s" else max(number, 0)


def _usage(cause: str) -> CommandError:
    return CommandError(f"** Error: {cause}\n{USAGE}", BAD_OPTIONS)
