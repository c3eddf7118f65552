"""DroidBot's state files: a flat list of views that name their children by position."""

from aurora_tui.errors import InputError
from aurora_tui.screen.readers.hierarchy import Hierarchy, check_limits
from aurora_tui.screen.readers.json_fields import JsonObject, box_of, list_of, text_of
from aurora_tui.screen.screen import full_activity
from aurora_tui.screen.widget import Widget

FLAGS = (
    "clickable",
    "long_clickable",
    "scrollable",
    "checkable",
    "checked",
    "selected",
    "focusable",
    "focused",
)


def read_droidbot(state: JsonObject, source: str) -> Hierarchy:
    """The visible views and the activity of a DroidBot state. `source` names it in errors."""
    views = state.get("views") or []
    if not isinstance(views, list) or not all(isinstance(view, dict) for view in views):
        raise InputError.at(source, '"views" must be a list of objects')
    widgets: list[Widget] = []
    unplaced = dict(enumerate(views))

    def add(place: int, parent: int | None, depth: int) -> None:
        check_limits(source, len(views), depth)
        view = unplaced.pop(place)
        if view.get("visible", True) or parent is None:
            widgets.append(_widget(view, len(widgets), parent, source, place))
            parent = len(widgets) - 1
        for child in list_of(view.get("children")):
            if isinstance(child, int | float) and child in unplaced:
                add(int(child), parent, depth + 1)

    for place in range(len(views)):
        if place in unplaced:
            add(place, None, 1)
    return Hierarchy(tuple(widgets), full_activity(text_of(state.get("foreground_activity"))))


def _widget(view: JsonObject, index: int, parent: int | None, source: str, place: int) -> Widget:
    return Widget(
        box_of(view.get("bounds"), source, f"views[{place}]"),
        class_name=text_of(view.get("class")),
        text=text_of(view.get("text")),
        description=text_of(view.get("content_description")),
        hint="",
        resource_id=text_of(view.get("resource_id")),
        package=text_of(view.get("package")),
        index=index,
        parent=parent,
        enabled=bool(view.get("enabled", True)),
        password=bool(view.get("is_password")),
        **{flag: bool(view.get(flag)) for flag in FLAGS},
    )
