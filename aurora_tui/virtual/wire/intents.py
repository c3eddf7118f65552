"""Intents, as `am` and `pm` take them and as Android prints them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Self

from aurora_tui.screen.screen import full_activity
from aurora_tui.virtual.handset import Package
from aurora_tui.virtual.wire.phone import Phone

MAIN = "android.intent.action.MAIN"
LAUNCHER = "android.intent.category.LAUNCHER"
HOME = "android.intent.category.HOME"
WITH_ONE_VALUE = ("-a", "-c", "-d", "-f", "-n", "-p", "-t", "--user", "--esn", "--display")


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

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Self:
        """The intent that a command's arguments describe."""
        values: dict[str, str] = {}
        switches, target = set(), ""
        rest = iter(arguments)
        for argument in rest:
            if argument in WITH_ONE_VALUE:
                values[argument] = next(rest, "")
            elif argument.startswith(("-e", "--e")):
                values[argument] = "=".join(islice(rest, 2))
            elif argument.startswith("-"):
                switches.add(argument)
            else:
                target = argument
        if target and ":" not in target:
            values = {"-a": MAIN, "-c": LAUNCHER, "-n" if "/" in target else "-p": target} | values
        elif target:
            values["-d"] = target
        action, category, data, flags, package, component = (values.get(f"-{key}", "") for key in "acdfpn")
        return cls(action, category, data, flags, package, full_activity(component), switches)

    def __str__(self) -> str:
        parts = {
            "act": self.action,
            "cat": self.category and f"[{self.category}]",
            "dat": self.data,
            "flg": self.flags,
            "pkg": self.package,
            "cmp": short_activity(self.component),
        }
        return f"Intent {{ {''.join(f'{name}={value} ' for name, value in parts.items() if value)}}}"

    def resolve(self, phone: Phone) -> list[Package]:
        """The packages whose first activity this would start. No other activity is exported."""
        packages = [package for package in phone.packages().values() if package.activities]
        if self.component:
            return [package for package in packages if entry_point(package) == self.component]
        if self.action not in ("", MAIN) or self.category not in ("", LAUNCHER, HOME):
            return []
        return [
            package
            for package in packages
            if self.package in ("", package.name) and package.home == (self.category == HOME)
        ]


def entry_point(package: Package) -> str:
    """The activity that the launcher starts, as `package/full.Class`."""
    return f"{package.name}/{package.activities[0]}"


def short_activity(component: str) -> str:
    """An activity's name in its short form: `com.app/.Main` for `com.app/com.app.Main`."""
    package, _, name = component.partition("/")
    return f"{package}/{name.removeprefix(package)}" if name.startswith(f"{package}.") else component
