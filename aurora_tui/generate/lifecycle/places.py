"""A page that the life cycle knows, and what tells one page from another."""

from dataclasses import dataclass, field

from aurora_tui.analysis.page_index import TITLE_BREAK
from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.vocabulary import length
from aurora_tui.generate.lifecycle.pilot import Steps
from aurora_tui.generate.lifecycle.selectors import fixed_part
from aurora_tui.properties.language import steps as s
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.roles import is_web_view
from aurora_tui.screen.selector import Selector

TITLE_WORDS = 3


@dataclass(eq=False)
class Place:
    """A page of the app, with the steps that first led to it."""

    screens: list[Screen]
    """Its viewports from the top down, as they were first seen."""
    route: Steps
    """The steps from the app's start."""
    parent: "Place | None" = None
    entrance: Steps = ()
    """The steps from its parent."""
    pages: set[str] = field(default_factory=set)
    """What the run's index of pages calls it."""
    landmark: Selector | None = None
    """A control that is known to be its own, such as the button that adds to its list."""
    shortcuts: list[Steps] = field(default_factory=list)
    """Other steps that have led here, such as those of a link in every page's header."""
    modes: list[str] = field(default_factory=list)
    """The conditions that no menu is unfolded on it, and that it shows all its items."""
    latest: list[Screen] = field(default_factory=list)
    """Its viewports as they were last looked over."""
    login: Steps = ()
    """The route to it through a log-in, if it can also be reached without. What lies beyond it needs that."""
    is_late: bool = False
    """Whether it was found after an item had been made, and so may not be there without one."""
    item: str = ""
    """What the app calls the item of ours whose page it is, if it is one's."""
    item_name: Selector | None = None
    """What finds that item's name."""
    later_looks: list[Screen] = field(default_factory=list)
    """Other first viewports that its entrance has led to, as when an empty page has got its first item."""
    misses: int = 0
    """How often its route has not led to it."""
    is_gone: bool = False
    """Whether the app shows it no more, as with an introduction."""

    @property
    def top(self) -> Screen:
        """Its first viewport."""
        return self.screens[0]

    @property
    def looks(self) -> list[Screen]:
        """Each first viewport that it has had."""
        return [self.top, *self.later_looks]

    @property
    def owner(self) -> Selector | None:
        """What finds the name of the item of ours whose page it is, or lies beyond."""
        return next(filter(None, (each.item_name for each in line_of(self))), None)

    def is_of_other_item(self, screen: Screen) -> bool:
        """Whether a screen lacks the name of our item, which this shows. Other items' pages look the same."""
        owner = self.owner
        return owner is not None and owner.exists(self.top) and not owner.exists(screen)

    @property
    def depth(self) -> int:
        """How many pages come before it."""
        return self.parent.depth + 1 if self.parent else 0

    @property
    def name(self) -> str:
        """What a title calls it: by its own title if that is short, or else by the control that opens it."""
        if self.item:
            return f"the page of {self.item}"
        title, last = title_of(self.top), self.entrance[-1] if self.entrance else None
        is_own = (
            title
            and length(title) <= TITLE_WORDS
            and not (self.parent and title == title_of(self.parent.top))
        )
        if not is_own and isinstance(last, s.Touch) and any(each.value for each in last.target.matches):
            return str(last.target.matches[0].value).strip(" :")
        return title or "the first page"


def is_overlay(screen: Screen) -> bool:
    """Whether a dialog or a menu is in front, be it a web page's smallest."""
    return analyse(screen).structure.is_overlay or any(map(_is_web_dialog, screen.top))


def is_in_site(screen: Screen) -> bool:
    """Whether a screen is a web page with no dialog over it, and so has its site's header and menus."""
    return any(map(is_web_view, screen.top)) and not is_overlay(screen)


def title_of(screen: Screen) -> str:
    """A page's own title, without the name of its site."""
    structure = analyse(screen).structure
    return TITLE_BREAK.split(structure.document_title or (structure.title.text if structure.title else ""))[0]


def heading_of(screen: Screen) -> str:
    """The first words of a page that are on no control."""
    return next(filter(None, (fixed_part(each.text) for each in analyse(screen).structure.loose_texts)), "")


def _is_web_dialog(widget: Widget) -> bool:
    return widget.kind == "Dialog" and bool(widget.box.area)


def line_of(place: Place | None) -> list[Place]:
    """A place, its parent, and so on."""
    return [place, *line_of(place.parent)] if place else []
