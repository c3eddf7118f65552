"""Which page collects the items that a control marks, as "Basket" does for "Add to basket"."""

from aurora_tui.analysis.vocabulary import words
from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.pages import Page

SHORTEST_STEM = 4
LONGEST_ENDING = 2
NAME_WORDS = 2
"""A longer text is a sentence, and not the name of a page."""


def names_page(label: str, name: str) -> bool:
    """Whether a word of a label, less a short ending, begins a word of a page's name."""
    long_words = (word for word in words(label) if len(word) >= SHORTEST_STEM)
    stems = tuple(word[: max(SHORTEST_STEM, len(word) - LONGEST_ENDING)] for word in long_words)
    return len(words(name)) <= NAME_WORDS and any(word.startswith(stems) for word in words(name))


def collects(app_model: AppModel, page: Page, label: str) -> bool:
    """Whether a page collects a control's items: it was seen to, or the label names it or its entrance."""
    entrances = [each.label for _, each in app_model.entrances(page.number) if not each.opens_item]
    return label in page.collected_by or any(names_page(label, name) for name in (*entrances, page.name))


def collection_for(app_model: AppModel, label: str, source: int) -> Page | None:
    """The page, other than `source`, that collects the items of the control with this label."""
    others = (page for page in app_model.pages if page.number != source and _may_collect(app_model, page))
    return next((page for page in others if collects(app_model, page, label)), None)


def grown_pages(app_model: AppModel) -> list[Page]:
    """The pages that have come to show an item of another page."""
    found, texts = [], app_model.texts
    for page in (each for each in app_model.pages if _may_collect(app_model, each)):
        first, *later = page.screens
        shown = {widget.text for each in later for widget in each.front if not each.is_docked(widget)}
        gained = (text for text in shown if not first.showing(text))
        has_item = any(not (texts.is_own(name) or texts.has_typed(name)) for name in gained)
        if has_item and not (first.fields or first.scroller):
            found.append(page)
    return found


def _may_collect(app_model: AppModel, page: Page) -> bool:
    """Whether a page is the app's own, and neither an overlay nor the page of one item."""
    is_of_item = any(transition.opens_item for _, transition in app_model.entrances(page.number)[:1])
    return app_model.is_own(page) and not (page.is_overlay or is_of_item)
