"""Further ways to carry out known features, which show what a first try cannot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.collections import collection_for, collects, grown
from aurora_tui.generate.evidence import Evidence, EvidenceStep
from aurora_tui.generate.reasoner import Feature
from aurora_tui.generate.routes import approach

FROM_ITS_COLLECTION, ELSEWHERE, WITH_MORE_TO_LOSE, TWISTED = 0.9, 0.7, 0.6, 0.4
"""Priorities. An item must still be marked when it is opened from its collection."""
MAY_MARK = ("", "toggle")
MAY_COLLECT = (*MAY_MARK, "collect", "create")
MAY_LOSE = ("", "choose", "create", "edit")
UNDO = ("delete", "move")
LISTS_SEARCHED = 3


def variations(
    app_model: AppModel, known: Sequence[Feature], tried: Mapping[Feature, Evidence]
) -> Iterator[Feature]:
    done = {feature: evidence for feature, evidence in tried.items() if evidence.complete}
    enrichers: dict[int, Feature] = {}
    for feature in known:
        for source, way in app_model.entrances(feature.page) if feature.pattern in MAY_MARK else ():
            if way.opens_item and collects(app_model, source, feature.goal):
                yield replace(feature, via=source.number, priority=FROM_ITS_COLLECTION)
        if evidence := tried.get(feature):
            yield from _watches(app_model, feature, evidence, known)
        if evidence := done.get(feature):
            yield from _twists(app_model, feature, evidence)
            yield from _searches(app_model, feature, evidence)
            yield from _from_a_count(app_model, feature, evidence)
            if _enriches(app_model, evidence):
                enrichers.setdefault(_place(app_model, feature), feature)
    for feature in known:
        place = _place(app_model, feature)
        is_at_risk = feature.pattern in MAY_LOSE and feature in done and place in enrichers
        if is_at_risk and _is_round_trip(app_model, done[feature], place):
            yield replace(feature, after=enrichers[place], priority=WITH_MORE_TO_LOSE)


def _watches(
    app_model: AppModel, feature: Feature, evidence: Evidence, known: Sequence[Feature]
) -> Iterator[Feature]:
    """A list has grown, and no label says why: try each control that did something to an item and stayed."""
    place = _place(app_model, feature)
    last = evidence.done or len(evidence.steps)
    stays = last == evidence.start + 1 and app_model.page_of(evidence.screens[last]) == place
    if not (feature.pattern in MAY_COLLECT and stays and app_model.subject(evidence)):
        return
    home = collection_for(app_model, feature.goal, place)
    open_pages = (
        page
        for page in grown(app_model)
        if not any(
            each.pattern in ("toggle", "collect") and collects(app_model, page, each.goal) for each in known
        )
    )
    # A shared stem may be chance, unless the label is one that collects.
    pages = [home] if home and feature.pattern else [*filter(None, [home]), *open_pages]
    if not any(feature.goal in page.gathers for page in app_model.pages):
        others = (page for page in pages if page.number != place)
        yield from (replace(feature, watch=page.number, priority=ELSEWHERE) for page in others)


def _searches(app_model: AppModel, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    """A field that empties a list is a search, and one on a page without items is for another page's."""
    step = evidence.steps[evidence.start]
    if step.move.gesture != "type":
        return
    if feature.pattern != "search" and _filters(app_model, step):
        yield replace(feature, pattern="search", via=feature.page, priority=ELSEWHERE)
    elif feature.pattern == "search" and not app_model.items(step.before):
        passed_over = {feature.page, *(page.number for page in grown(app_model))}
        lists = (page for page in app_model.pages if page.lists and page.number not in passed_over)
        for page in list(lists)[:LISTS_SEARCHED]:
            yield replace(feature, via=page.number, priority=ELSEWHERE)


def _from_a_count(app_model: AppModel, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    """What is written on one page may be counted on the page before it."""
    for source, way in (
        app_model.entrances(_place(app_model, feature))[:1] if _writes(app_model, evidence) else ()
    ):
        if not (way.opens_item or way.is_tab or source.is_overlay) and source.screens[0].counters:
            yield replace(feature, via=source.number, priority=TWISTED)


def _twists(app_model: AppModel, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    own = evidence.steps[evidence.start :]
    writes = _writes(app_model, evidence) and not (feature.pattern == "search" or _filters(app_model, own[0]))
    asks = any(app_model.structure(step.before).is_overlay for step in own[1:2])
    if writes:
        yield replace(feature, twist="rotate", priority=TWISTED)
    touched = [own[0].target, *own[0].before.descendants(own[0].target)] if own[0].target else []
    switches = feature.pattern == "toggle" and any(widget.checkable for widget in touched)
    if switches or (writes and feature.pattern == "create"):
        yield replace(feature, twist="restart", priority=TWISTED)
    if asks and feature.pattern in ("create", "delete"):
        yield replace(feature, twist="cancel", priority=TWISTED)
    if feature.pattern in UNDO and any("snackbar" in w.name for step in own for w in step.after.top):
        yield replace(feature, twist="undo", priority=TWISTED)


def _filters(app_model: AppModel, step: EvidenceStep) -> bool:
    had, has = (len(app_model.items(screen)) for screen in (step.before, step.after))
    return step.move.gesture == "type" and had > 1 and not has


def _writes(app_model: AppModel, evidence: Evidence) -> bool:
    return any(step.move.gesture == "type" and step.move.text in app_model.typed for step in evidence.steps)


def _enriches(app_model: AppModel, evidence: Evidence) -> bool:
    """Whether it fetched something from another app, such as a photo, and came back with it."""
    packages = [step.after.package for step in evidence.steps if step.move.gesture != "back"]
    return any(package != app_model.app for package in packages) and packages[-1] == app_model.app


def _is_round_trip(app_model: AppModel, evidence: Evidence, place: int) -> bool:
    """Whether it left a page for another of the app's, or made a choice in a menu, and came back."""
    steps = evidence.steps[evidence.start :]
    pages = [app_model.page(step.after) for step in steps]
    has_gone = not pages[0].is_overlay and pages[0].number != place
    has_chosen = any(
        step.move.gesture == "tap" and app_model.structure(step.before).is_overlay for step in steps
    )
    is_back = any(page.number == place for page in pages)
    return (has_gone or has_chosen) and is_back and all(map(app_model.is_own, pages))


def _place(app_model: AppModel, feature: Feature) -> int:
    """The page under the menus that offer it."""
    page, ways = approach(app_model, feature)
    return app_model.pages[page].ways[ways[0]] if ways and ways[0].opens_item else page
