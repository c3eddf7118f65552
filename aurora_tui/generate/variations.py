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
        if feature.pattern in HARMLESS and feature in done and (place := _place(chart, feature)) in enrichers:
            if _is_round_trip(chart, done[feature], place):
                yield replace(feature, after=enrichers[place], priority=WITH_MORE_TO_LOSE)


def _twists(chart: Chart, feature: Feature, evidence: Evidence) -> Iterator[Feature]:
    own = evidence.steps[evidence.start :]
    writes = any(step.move.gesture == "type" and step.move.text in chart.typed for step in own)
    asks = any(chart.anatomy(step.before).is_overlay for step in own[1:2])
    if writes and feature.pattern in ("create", "edit"):
        yield replace(feature, twist="rotate", priority=TWISTED)
    if (writes and feature.pattern == "create") or (
        feature.pattern == "toggle" and own[0].target and own[0].target.checkable
    ):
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
    screens = evidence.screens[evidence.start :]
    pages = [chart.page(screen) for screen in screens]
    is_at_home = all(screen.package == chart.app for screen in screens)
    has_gone = not pages[1].is_overlay and pages[1].number != place
    has_chosen = (
        any(page.is_overlay for page in pages)
        and evidence.steps[evidence.start + 1 :][:1] != ()
        and not (pages[1].is_overlay and evidence.steps[evidence.start + 1].move.gesture == "back")
    )
    return is_at_home and (has_gone or has_chosen) and any(page.number == place for page in pages[1:])


def _place(chart: Chart, feature: Feature) -> int:
    """The page under the menus that offer it."""
    page, ways = approach(chart, feature)
    return chart.pages[page].ways[ways[0]] if ways and ways[0].opens_item else page
