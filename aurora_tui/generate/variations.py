"""Further ways to carry out known features, which show what a first try cannot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from aurora_tui.generate.chart import Chart
from aurora_tui.generate.evidence import Evidence
from aurora_tui.generate.kinship import collects
from aurora_tui.generate.reasoner import Feature
from aurora_tui.generate.routes import approach

FROM_ITS_COLLECTION, WITH_MORE_TO_LOSE, TWISTED = 0.9, 0.6, 0.4
"""Priorities. An item must still be marked when it is opened from its collection."""
HARMLESS = ("", "choose")
UNDO = ("delete", "move")


def variations(chart: Chart, known: Sequence[Feature], done: Mapping[Feature, Evidence]) -> Iterator[Feature]:
    enrichers: dict[int, Feature] = {}
    for feature in known:
        for source, way in chart.entrances(feature.page) if feature.pattern == "toggle" else ():
            if way.opens_item and collects(chart, source, feature.goal):
                yield replace(feature, via=source.number, priority=FROM_ITS_COLLECTION)
        if evidence := done.get(feature):
            yield from _twists(chart, feature, evidence)
            if _enriches(chart, evidence):
                enrichers.setdefault(_place(chart, feature), feature)
    for feature in known:
        place = _place(chart, feature)
        is_at_risk = feature.pattern in HARMLESS and feature in done and place in enrichers
        if is_at_risk and _is_round_trip(chart, done[feature], place):
            yield replace(feature, after=enrichers[place], priority=WITH_MORE_TO_LOSE)


def _twists(chart: Chart, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    own = evidence.steps[evidence.start :]
    writes = any(step.move.gesture == "type" and step.move.text in chart.typed for step in own)
    asks = any(chart.anatomy(step.before).is_overlay for step in own[1:2])
    if writes and feature.pattern in ("create", "edit"):
        yield replace(feature, twist="rotate", priority=TWISTED)
    touched = [own[0].target, *own[0].before.descendants(own[0].target)] if own[0].target else []
    switches = feature.pattern == "toggle" and any(widget.checkable for widget in touched)
    if switches or (writes and feature.pattern == "create"):
        yield replace(feature, twist="restart", priority=TWISTED)
    if asks and feature.pattern in ("create", "delete"):
        yield replace(feature, twist="cancel", priority=TWISTED)
    if feature.pattern in UNDO and any("snackbar" in w.name for step in own for w in step.after.top):
        yield replace(feature, twist="undo", priority=TWISTED)


def _enriches(chart: Chart, evidence: Evidence) -> bool:
    """Whether it fetched something from another app, such as a photo, and came back with it."""
    packages = [step.after.package for step in evidence.steps if step.move.gesture != "back"]
    return any(package != chart.app for package in packages) and packages[-1] == chart.app


def _is_round_trip(chart: Chart, evidence: Evidence, place: int) -> bool:
    """Whether it left a page for another of the app's, or made a choice in a menu, and came back."""
    steps = evidence.steps[evidence.start :]
    pages = [chart.page(step.after) for step in steps]
    has_gone = not pages[0].is_overlay and pages[0].number != place
    has_chosen = any(step.move.gesture == "tap" and chart.anatomy(step.before).is_overlay for step in steps)
    is_back = any(page.number == place for page in pages)
    return (has_gone or has_chosen) and is_back and all(map(chart.is_own, pages))


def _place(chart: Chart, feature: Feature) -> int:
    """The page under the menus that offer it."""
    page, ways = approach(chart, feature)
    return chart.pages[page].ways[ways[0]] if ways and ways[0].opens_item else page
