"""Which page collects the items that a control marks: "Add to basket" and "Basket"."""

from aurora_tui.analysis.screen import analyse
from aurora_tui.analysis.vocabulary import words
from aurora_tui.generate.app_model import AppModel, Page

STEM = 4


def collects(app_model: AppModel, page: Page, label: str) -> bool:
    """Whether it was seen to, or its title or a control that opens it shares a stem with the label."""
    doors = [way.label for _, way in app_model.entrances(page.number) if not way.opens_item]
    stems = {word[:STEM] for word in words(label) if len(word) >= STEM}
    named = {word[:STEM] for name in map(words, (*doors, page.name)) if len(name) <= 2 for word in name}
    return label in page.gathers or not stems.isdisjoint(named)


def collection_for(app_model: AppModel, label: str, source: int) -> Page | None:
    others = (page for page in app_model.pages if page.number != source and _stands_alone(app_model, page))
    return next((page for page in others if collects(app_model, page, label)), None)


def grown(app_model: AppModel) -> list[Page]:
    """The pages that have come to show an item of another page."""
    found = []
    for page in (each for each in app_model.pages if _stands_alone(app_model, each)):
        first, *later = page.screens
        texts = {widget.text for each in later for widget in each.front if not each.is_docked(widget)}
        gained = (text for text in texts if not first.showing(text))
        has_any = any(not (app_model.is_stable(name) or app_model.is_made_up(name)) for name in gained)
        if has_any and not (first.fields or analyse(first.screen).structure.scroller):
            found.append(page)
    return found


def _stands_alone(app_model: AppModel, page: Page) -> bool:
    """Not so the page of an item, which differs from one item to the next."""
    is_of_item = any(way.opens_item for _, way in app_model.entrances(page.number)[:1])
    return app_model.is_own(page) and not (page.is_overlay or is_of_item)
