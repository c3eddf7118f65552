"""Intents, as `am` and `pm` take them and as Android prints them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from aurora_tui.screen.screen import full_activity
from aurora_tui.virtual.handset import Package
from aurora_tui.virtual.wire.phone import Phone

MAIN = "android.intent.action.MAIN"
LAUNCHER = "android.intent.category.LAUNCHER"
HOME = "android.intent.category.HOME"
VIEW = "android.intent.action.VIEW"
LINK_CATEGORIES = ("android.intent.category.DEFAULT", "android.intent.category.BROWSABLE")
WITH_ONE_VALUE = ("-a", "-c", "-d", "-f", "-n", "-p", "-t", "--user", "--esn", "--display")


class Match(NamedTuple):
    """An activity that an intent would start."""

    package: Package
    activity: str
    """The full class name."""


@dataclass
class Intent:
    """An Android intent, with the parts that `am` and `pm` read."""

    action: str = ""
    category: str = ""
    data: str = ""
    flags: str = ""
    package: str = ""
    component: str = ""
    switches: set[str] = field(default_factory=set)
    """Options that belong to the command, such as `-W`."""
    extras: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Self:
        """The intent that a command's arguments describe."""
        values: dict[str, str] = {}
        switches, extras, target = set(), {}, ""
        rest = iter(arguments)
        for argument in rest:
            if argument in WITH_ONE_VALUE:
                values[argument] = next(rest, "")
            elif argument.startswith(("-e", "--e")):
                key = next(rest, "")
                extras[key] = next(rest, "")
            elif argument.startswith("-"):
                switches.add(argument)
            else:
                target = argument
        if target and ":" not in target:
            values = {"-a": MAIN, "-c": LAUNCHER, "-n" if "/" in target else "-p": target} | values
        elif target:
            values["-d"] = target
        action, category, data, flags, package, component = (values.get(f"-{key}", "") for key in "acdfpn")
        return cls(action, category, data, flags, package, full_activity(component), switches, extras)

    def __str__(self) -> str:
        parts = {
            "act": self.action,
            "cat": self.category and f"[{self.category}]",
            "dat": self.data,
            "flg": self.flags,
            "pkg": self.package,
            "cmp": short_activity(self.component),
        }
        told = "".join(f"{name}={value} " for name, value in parts.items() if value)
        return f"Intent {{ {told}{'(has extras) ' if self.extras else ''}}}"

    def resolve(self, phone: Phone) -> list[Match]:
        """The activities that this would start. Only an app's first and those with filters are exported."""
        packages = [package for package in phone.packages().values() if package.activities]
        firsts = [Match(package, package.activities[0]) for package in packages]
        filters = [(Match(package, each.activity), each) for package in packages for each in package.links]
        if self.component:
            exported = (*firsts, *(match for match, _ in filters))
            return [each for each in exported if f"{each.package.name}/{each.activity}" == self.component][:1]
        if self.data and self.action in ("", VIEW) and self.category in ("", *LINK_CATEGORIES):
            found = [match for match, each in filters if each.matches(self.data)]
        elif not self.data and self.action in ("", MAIN) and self.category in ("", LAUNCHER, HOME):
            found = [match for match in firsts if match.package.home == (self.category == HOME)]
        else:
            found = []
        return [match for match in dict.fromkeys(found) if self.package in ("", match.package.name)]


def entry_point(package: Package) -> str:
    """The activity that the launcher starts, as `package/full.Class`."""
    return f"{package.name}/{package.activities[0]}"


def short_activity(component: str) -> str:
    """An activity's name in its short form: `com.app/.Main` for `com.app/com.app.Main`."""
    package, _, name = component.partition("/")
    return f"{package}/{name.removeprefix(package)}" if name.startswith(f"{package}.") else component
