"""What `check`, `run` and `report` print of the changes since a baseline."""

from collections.abc import Iterator

from aurora_tui.check.baseline import Changes

MOST_PAGES = 8


def change_lines(changes: Changes) -> Iterator[str]:
    """The counts of new, known and fixed bugs, and what no longer shows or is no longer reached."""
    assert changes.baseline
    baseline = changes.baseline.content
    yield f"Changes  {changes.counts} since run {', '.join(baseline.runs)} (build {baseline.build.name})"
    for bug in changes.fixed:
        yield f"Fixed: {bug.title}"
    for bug, reason in changes.unseen.items():
        yield from (f"Still known, though not seen: {bug.title}", f"  because {reason.rstrip('.')}")
    if changes.lost_properties:
        yield f"No longer decided: {', '.join(changes.lost_properties)}"
    if pages := list(dict.fromkeys(changes.lost_pages.values())):
        more = f", and {len(pages) - MOST_PAGES} more" if len(pages) > MOST_PAGES else ""
        yield f"No longer reached: {', '.join(pages[:MOST_PAGES])}{more}"


def change_data(changes: Changes) -> dict[str, object]:
    """The same as `--json` prints it."""
    assert changes.baseline
    return {
        "baseline": changes.baseline.content.runs,
        "fixed": [bug.name for bug in changes.fixed],
        "not_seen": [{"name": bug.name, "reason": reason} for bug, reason in changes.unseen.items()],
        "properties_lost": list(changes.lost_properties),
        "pages_lost": list(changes.lost_pages.values()),
    }
