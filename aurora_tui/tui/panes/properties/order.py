"""The order of review: the proposals of one page together, and the strongest first."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aurora_tui.workspace.paths import Workspace

if TYPE_CHECKING:
    from aurora_tui.analysis.page_index import PageIndex
    from aurora_tui.properties.language.model import Property
    from aurora_tui.screen import Screen

STANDINGS = ("suspect", "held", "untried", "")
"""The order among proposals that would mean the same to a user. One that may have met a bug is first."""


@dataclass(frozen=True)
class Footing:
    """What a proposal's evidence says of its strength and its place. Without evidence, it has no page."""

    rank: int
    standing: str
    page: str

    @property
    def strength(self) -> tuple[int, int]:
        """A key that sorts the strongest first."""
        return self.rank, STANDINGS.index(self.standing)


class Footings:
    """The reader of proposals' footings, which reads the evidence of each only once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._known: dict[str, Footing] = {}
        self._indexes: dict[str, PageIndex] = {}
        self._page_names: dict[tuple[str, str], str] = {}
        self._reading = threading.Lock()

    def of(self, properties: Iterable[Property]) -> dict[str, Footing]:
        """The footing of each proposal among some properties, by its name. Blocks."""
        with self._reading:
            return {each.name: self._footing(each) for each in properties if each.status == "proposed"}

    def _footing(self, subject: Property) -> Footing:
        from aurora_tui.generate.reasoner import ORDINARY
        from aurora_tui.generate.store import Store

        if subject.name not in self._known:
            if (origin := Store(self._workspace).origin_of(subject)) is None:
                return Footing(ORDINARY, "", "")
            page = self._page_name(origin.screen) if origin.screen else ""
            self._known[subject.name] = Footing(origin.rank, origin.standing, page)
        return self._known[subject.name]

    def _page_name(self, screen: Screen) -> str:
        from aurora_tui.analysis.page_index import PageIndex
        from aurora_tui.check.stored_pages import page_name

        page = self._indexes.setdefault(screen.package, PageIndex()).page_of(screen)
        name = page_name(screen, screen.activity) or "a page without a title"
        return self._page_names.setdefault((screen.package, page), name)


def in_order(properties: Iterable[Property], footings: Mapping[str, Footing]) -> list[Property]:
    """Those with a footing by page, each page placed by its strongest; then the accepted; then the rest."""
    properties = list(properties)
    pages: dict[str, list[Property]] = {}
    under_review = (each for each in properties if each.name in footings)
    for each in sorted(under_review, key=lambda each: footings[each.name].strength):
        pages.setdefault(footings[each.name].page, []).append(each)
    others = (each for each in properties if each.name not in footings)
    return [
        *(each for page in pages.values() for each in page),
        *sorted(others, key=lambda each: each.status == "rejected"),
    ]
