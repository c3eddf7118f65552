"""Variations of known features, which show what a plain attempt cannot. Each pattern lists its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.collections import collection_for, collects, grown_pages
from aurora_tui.generate.evidence import Evidence, EvidenceStep
from aurora_tui.generate.patterns.item_patterns import SEARCH
from aurora_tui.generate.reasoner import Feature, Twist
from aurora_tui.generate.routes import approach

FROM_ITS_COLLECTION, ELSEWHERE, WITH_MORE_TO_LOSE, TWISTED = 0.9, 0.7, 0.6, 0.4
"""The priorities of variations. The first is high, since its item must still be in the collection."""
LISTS_SEARCHED = 3
SNACKBAR_ID = "snackbar"
"""Part of the ids that the Material library gives to a snackbar, where Undo is offered."""


def variations(
    app_model: AppModel, known: Sequence[Feature], tried: Mapping[Feature, Evidence]
) -> Iterator[Feature]:
    """The variations that the attempts so far call for. Some may have been given before."""
    done = {feature: evidence for feature, evidence in tried.items() if evidence.complete}
    attachers: dict[int, Feature] = {}
    for feature in known:
        yield from _from_collections(app_model, feature)
        if evidence := tried.get(feature):
            yield from _watches(app_model, feature, evidence, known)
        if evidence := done.get(feature):
            yield from _twists(app_model, feature, evidence)
            yield from _searches(app_model, feature, evidence)
            yield from _from_page_with_count(app_model, feature, evidence)
            if _attaches(app_model, evidence):
                attachers.setdefault(_base_page(app_model, feature), feature)
    for feature in known:
        page = _base_page(app_model, feature)
        is_at_risk = "after attaching" in feature.pattern.variations and feature in done and page in attachers
        if is_at_risk and _is_round_trip(app_model, done[feature], page):
            yield replace(feature, after=attachers[page], priority=WITH_MORE_TO_LOSE)


def _from_collections(app_model: AppModel, feature: Feature) -> Iterator[Feature]:
    """The feature on an item that is opened from the page that collects it."""
    if "from collection" not in feature.pattern.variations:
        return
    for source, transition in app_model.entrances(feature.page):
        if transition.opens_item and collects(app_model, source, feature.goal):
            yield replace(feature, via=source.number, priority=FROM_ITS_COLLECTION)


def _watches(
    app_model: AppModel, feature: Feature, evidence: Evidence, known: Sequence[Feature]
) -> Iterator[Feature]:
    """A single step on an item, followed by a look at each page that may have collected that item."""
    base = _base_page(app_model, feature)
    last = evidence.done or len(evidence.steps)
    stays = last == evidence.start + 1 and app_model.page_of(evidence.screens[last]) == base
    is_explained = any(feature.goal in page.collected_by for page in app_model.pages)
    if is_explained or not (
        "watch" in feature.pattern.variations and stays and app_model.item_name(evidence)
    ):
        return
    named = collection_for(app_model, feature.goal, base)
    pages = [named] if named else []
    # The label may name a page by chance, unless it is also known to collect.
    if not (named and feature.pattern.is_known):
        markers = [each.goal for each in known if each.pattern.marks_items]
        grown = grown_pages(app_model)
        pages += [page for page in grown if not any(collects(app_model, page, goal) for goal in markers)]
    for page in pages:
        if page.number != base:
            yield replace(feature, watch=page.number, priority=ELSEWHERE)


def _searches(app_model: AppModel, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    """A search with a field that emptied its list, or for other pages' items if its own page has none."""
    step = evidence.steps[evidence.start]
    if step.move.gesture != "type":
        return
    if not feature.pattern.is_query and _empties_list(app_model, step):
        yield replace(feature, pattern=SEARCH, via=feature.page, priority=ELSEWHERE)
    elif feature.pattern.is_query and not app_model.items(step.before):
        passed_over = {feature.page, *(page.number for page in grown_pages(app_model))}
        lists = [page for page in app_model.pages if page.lists and page.number not in passed_over]
        for page in lists[:LISTS_SEARCHED]:
            yield replace(feature, via=page.number, priority=ELSEWHERE)


def _from_page_with_count(app_model: AppModel, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    """A feature that writes, begun on the page before its own if that may count what is written."""
    if not _writes(app_model, evidence):
        return
    for source, transition in app_model.entrances(_base_page(app_model, feature))[:1]:
        if (
            not (transition.opens_item or transition.is_tab or source.is_overlay)
            and source.screens[0].counters
        ):
            yield replace(feature, via=source.number, priority=TWISTED)


def _twists(app_model: AppModel, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    """The feature with a rotation, a restart, Cancel or Undo, where its attempt gave occasion for one."""
    own = evidence.steps[evidence.start :]
    is_query = feature.pattern.is_query or _empties_list(app_model, own[0])
    writes = _writes(app_model, evidence) and not is_query
    touched = [own[0].target, *own[0].before.descendants(own[0].target)] if own[0].target else []
    occasions: dict[Twist, bool] = {
        "restart": writes or any(widget.checkable for widget in touched),
        "cancel": any(app_model.structure(step.before).is_overlay for step in own[1:2]),
        "undo": any(SNACKBAR_ID in w.name for step in own for w in step.after.top),
    }
    if writes:
        yield replace(feature, twist="rotate", priority=TWISTED)
    for twist, has_occasion in occasions.items():
        if has_occasion and twist in feature.pattern.variations:
            yield replace(feature, twist=twist, priority=TWISTED)


def _empties_list(app_model: AppModel, step: EvidenceStep) -> bool:
    had, has = (len(app_model.items(screen)) for screen in (step.before, step.after))
    return step.move.gesture == "type" and had > 1 and not has


def _writes(app_model: AppModel, evidence: Evidence) -> bool:
    typed = app_model.texts.typed
    return any(step.move.gesture == "type" and step.move.text in typed for step in evidence.steps)


def _attaches(app_model: AppModel, evidence: Evidence) -> bool:
    """Whether an attempt fetched something from another app, such as a photo, and came back with it."""
    packages = [step.after.package for step in evidence.steps if step.move.gesture != "back"]
    return any(package != app_model.app for package in packages) and packages[-1] == app_model.app


def _is_round_trip(app_model: AppModel, evidence: Evidence, base: int) -> bool:
    """Whether an attempt left a page for another of the app's, or made a choice in a menu, and came back."""
    steps = evidence.steps[evidence.start :]
    pages = [app_model.page(step.after) for step in steps]
    has_gone = not pages[0].is_overlay and pages[0].number != base
    has_chosen = any(
        step.move.gesture == "tap" and app_model.structure(step.before).is_overlay for step in steps
    )
    is_back = any(page.number == base for page in pages)
    return (has_gone or has_chosen) and is_back and all(map(app_model.is_own, pages))


def _base_page(app_model: AppModel, feature: Feature) -> int:
    """The page under the menus that offer a feature."""
    page, lead_in = approach(app_model, feature)
    return app_model.pages[page].transitions[lead_in[0]] if lead_in and lead_in[0].opens_item else page
