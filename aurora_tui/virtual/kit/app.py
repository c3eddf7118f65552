"""An app's manifest."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from aurora_tui.virtual.kit.bugs import Bug
from aurora_tui.virtual.kit.glyphs import icon_character
from aurora_tui.virtual.kit.hierarchy import Toolkit
from aurora_tui.virtual.kit.page import Handler, Page, handlers_of
from aurora_tui.virtual.kit.theme import Theme, resolve

PACKAGE_NAME = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", re.ASCII)
LINK_PREFIX = re.compile(r"[a-z][a-z\d+.-]*://\S*")


@dataclass(frozen=True, eq=False)
class App:
    """An app for the virtual phone: its name, package, pages and seeded bugs."""

    name: str
    package: str
    pages: Sequence[type[Page[Any]]]
    """Every page that the app may open. The launcher starts the first."""
    _: KW_ONLY
    data: Callable[[], object] = dict
    """Makes the data of a fresh install."""
    icon: str = "android"
    theme: Theme = field(default_factory=Theme)
    toolkit: Toolkit = "views"
    portrait: bool = False
    """Whether it stays upright when the phone is turned."""
    bugs: Sequence[Bug] = ()
    """The seeded bugs that its pages ask about with `has`."""
    links: Mapping[str, type[Page[Any]]] = field(default_factory=dict)
    """The page that opens for the deep links which begin in some way, such as `shop://orders/`."""

    def __post_init__(self) -> None:
        if not PACKAGE_NAME.fullmatch(self.package):
            raise ValueError(f"{self.package!r} is not a package name such as 'com.example.hello'")
        if not self.pages or not all(
            isinstance(page, type) and issubclass(page, Page) for page in self.pages
        ):
            raise ValueError("an app's pages must be a list of one or more Page classes")
        if not all(LINK_PREFIX.fullmatch(link) and page in self.pages for link, page in self.links.items()):
            raise ValueError(
                "each of an app's links must begin as 'hello://' does, and lead to one of its pages"
            )
        icon_character(self.icon)
        resolve("primary", self.theme)

    @property
    def label(self) -> str:
        """The name that the launcher shows."""
        return self.name[:1].upper() + self.name[1:]

    @property
    def activities(self) -> tuple[str, ...]:
        """The full class names of its activities. The launcher starts the first."""
        return tuple(dict.fromkeys(map(self.activity, self.pages)))

    @property
    def methods(self) -> frozenset[str]:
        """The signatures of all handlers: the denominator of method coverage."""
        return frozenset(map(self.signature, self._handlers()))

    @property
    def harmful_methods(self) -> frozenset[str]:
        """Those of `methods` that cannot run unless a harmful control is pressed."""
        return frozenset(self.signature(handler) for handler in self._handlers() if handler.after_harm)

    def activity(self, page: type[Page[Any]]) -> str:
        """The full class name of the activity that shows a page."""
        return f"{self.package}.MainActivity" if self.toolkit == "compose" else self._class(page.__name__)

    def signature(self, handler: Handler) -> str:
        """A handler's name as AndroLog writes it: `<com.example.shop.LoginActivity: void signIn()>`."""
        first, *rest = handler.name.split("_")
        return f"<{self._class(handler.owner)}: void {first}{''.join(map(str.title, rest))}()>"

    def _class(self, page_name: str) -> str:
        return f"{self.package}.{page_name}{'Screen' if self.toolkit == 'compose' else 'Activity'}"

    def _handlers(self) -> set[Handler]:
        return {handler for page in self.pages for handler in handlers_of(page)}
