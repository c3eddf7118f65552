"""A page is one screen of an app: a view of its state, and handlers that change it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from types import MappingProxyType
from typing import Any, ClassVar, Concatenate, Generic, Literal, ParamSpec, Protocol, TypeVar

from aurora_tui.virtual.kit.artwork import Art
from aurora_tui.virtual.kit.bugs import Bug
from aurora_tui.virtual.kit.theme import Theme
from aurora_tui.virtual.kit.views import Callback, Input, Overlay, View

Data = TypeVar("Data")
Arguments = ParamSpec("Arguments")
AnyPage = TypeVar("AnyPage", bound="Page[Any]")
Method = Callable[Concatenate[AnyPage, Arguments], None]

Harm = Literal["buy", "subscribe", "call", "log_out", "delete_account", "share", "advert"]
Permission = Literal["notifications", "location", "camera", "microphone"]
Destination = Literal["browser", "store", "dialer", "share"]
PictureSource = Literal["photos", "camera"]


@dataclass(frozen=True)
class Handler:
    """The identity of a page's method that counts towards coverage, and the harm that it does, if any."""

    owner: str
    name: str
    harm: Harm | None = None
    after_harm: bool = False


class System(Protocol):
    """What the phone does for one page."""

    @property
    def data(self) -> Any:
        """The app's data, which lasts until it is cleared."""

    def open(self, page: "Page[Any]", *, clear: bool = False) -> None:
        """Show another page over this one; with `clear`, in place of all the app's pages."""

    def finish(self) -> None:
        """Close this page."""

    def restart(self) -> None:
        """Go to the app's first page, closing the others."""

    def show(self, overlay: Overlay) -> None:
        """Show a dialog, a menu, a sheet or a drawer over this page."""

    def toast(self, text: str) -> None:
        """Show a short message, which goes away by itself."""

    def focus(self, field: Input | None) -> None:
        """Put the cursor in a field and show the keyboard, or with `None` put both away."""

    def after(self, seconds: float, callback: Callback) -> None:
        """Call back later, unless the page has closed by then."""

    def request(self, permission: Permission, then: Callable[[bool], object]) -> None:
        """Ask for a permission, unless the user has already settled it."""

    def leave_for(self, destination: Destination, subject: str) -> None:
        """Hand an address, an app's name, a phone number or a text to another app."""

    def pick(self, source: PictureSource, then: Callable[[Art], object]) -> None:
        """Get a picture from another app. Nothing is called if the user backs out."""

    def hang(self, seconds: float) -> None:
        """Block the main thread. Input that waits five seconds for it causes an ANR."""

    def has(self, bug: Bug) -> bool:
        """Whether one of the app's seeded bugs is switched on."""

    def record(self, handler: Handler) -> None:
        """Log that a handler runs; the decorators call this."""


class Form(dict[str, Input]):
    """A page's inputs by name, each made when it is first asked for."""

    def __missing__(self, name: str) -> Input:
        return self.setdefault(name, Input(name))

    def require(self, name: str, pattern: str, error: str) -> None:
        """Show `error` on a field unless all its text matches `pattern`."""
        self[name].error = "" if re.fullmatch(pattern, self[name].text.strip()) else error

    @property
    def valid(self) -> bool:
        """Whether no input shows an error."""
        return not any(field.error for field in self.values())


class Page(ABC, Generic[Data]):
    """One screen of an app. A subclass gives its `view`, and the handlers that change its state."""

    theme: ClassVar[Theme | None] = None
    """The page's own theme, in place of the app's."""
    fullscreen: ClassVar[bool] = False
    """Whether it hides the status bar."""
    pans: ClassVar[bool] = False
    """Whether the keyboard covers the page instead of shrinking it, as with Android's `adjustPan`."""
    floating: ClassVar[bool] = False
    """Whether the page beneath shows through, dimmed."""

    # The phone sets these before it calls `on_create`.
    system: System
    form: Form
    link: str = ""
    """The address that it was opened with, if an intent opened it."""
    extras: Mapping[str, str] = MappingProxyType({})
    """That intent's extras, as text."""

    @property
    def data(self) -> Data:
        """The app's data, which lasts until it is cleared."""
        data: Data = self.system.data
        return data

    @abstractmethod
    def view(self) -> View:
        """What the page shows now. It is called again after every change, and must change nothing."""

    def on_create(self) -> None:
        """Called once, when the page opens."""

    def on_resume(self) -> None:
        """Called whenever the page comes back to the front, from under another page or app."""

    def on_back(self) -> None:
        """Handle the Back key. By default this closes the page."""
        self.system.finish()

    def has(self, bug: Bug) -> bool:
        """Whether one of the app's seeded bugs is switched on."""
        return self.system.has(bug)

    def replace(self, page: "Page[Any]") -> None:
        """Open another page and close this one, so that Back does not return to it."""
        self.system.open(page)
        self.system.finish()


def handler(method: Method[AnyPage, Arguments]) -> Method[AnyPage, Arguments]:
    """Count a method towards the app's coverage."""
    return _recorded(method)


def harmful(harm: Harm) -> Callable[[Method[AnyPage, Arguments]], Method[AnyPage, Arguments]]:
    """Declare a handler for a control that a careful tester would not press. Every call is logged."""
    return lambda method: _recorded(method, harm=harm, after_harm=True)


def after_harm(method: Method[AnyPage, Arguments]) -> Method[AnyPage, Arguments]:
    """Declare a handler that does no harm, but that only a harmful control leads to."""
    return _recorded(method, after_harm=True)


def handlers_of(page: type[Page[Any]]) -> set[Handler]:
    """The handlers of a page's class, inherited ones included."""
    members = (member for owner in page.__mro__ for member in vars(owner).values())
    return {found for member in members if isinstance(found := getattr(member, "handler", None), Handler)}


def _recorded(
    method: Method[AnyPage, Arguments], *, harm: Harm | None = None, after_harm: bool = False
) -> Method[AnyPage, Arguments]:
    *_, owner, name = ("", *method.__qualname__.split("."))
    identity = Handler(owner, name, harm, after_harm)

    @wraps(method)
    def run(page: AnyPage, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        page.system.record(identity)
        method(page, *arguments, **options)

    vars(run)["handler"] = identity
    return run
