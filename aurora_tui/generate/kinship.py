"""Which page collects the items that a control marks: "Add to basket" and "Basket"."""

from aurora_tui.generate.chart import Chart, Page
from aurora_tui.navigate.finding.vocabulary import words

STEM = 4


def collects(chart: Chart, page: Page, label: str) -> bool:
    """Whether the page's title, or a control that opens it, shares a stem with the label."""
    doors = [way.label for _, way in chart.entrances(page.number) if not way.opens_item]
    titles = [page.name]
    stems = {word[:STEM] for word in words(label) if len(word) >= STEM}
    return any(
        len(words(name)) <= 2 and word[:STEM] in stems for name in doors + titles for word in words(name)
    )


def collection_for(chart: Chart, label: str, source: int) -> Page | None:
    others = (page for page in chart.pages if page.number != source and not page.is_overlay)
    return next((page for page in others if chart.is_own(page) and collects(chart, page, label)), None)
