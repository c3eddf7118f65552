"""RICO's view trees, put in the terms that accessibility services use."""

from aurora_tui.errors import InputError
from aurora_tui.screen.box import Size
from aurora_tui.screen.readers.hierarchy import Hierarchy, check_limits
from aurora_tui.screen.readers.json_fields import JsonObject, box_of, list_of, text_of
from aurora_tui.screen.screen import full_activity
from aurora_tui.screen.widget import Widget

GRID = Size(1440, 2560)
FRAMEWORK = ("android.widget.", "android.webkit.", "android.view.")
KNOWN_CONTAINERS = (".RecyclerView", ".ViewPager", ".DrawerLayout")


def read_rico(data: JsonObject, source: str) -> Hierarchy:
    """The visible views and the activity of a RICO file. `source` names it in errors."""
    window = data.get("activity")
    root = window.get("root") if isinstance(window, dict) else None
    if not isinstance(root, dict):
        raise InputError.at(source, '"activity" must hold a "root" view')
    activity = full_activity(text_of(data.get("activity_name")))
    widgets: list[Widget] = []

    def add(view: JsonObject, parent: int | None, is_row: bool, depth: int) -> None:
        check_limits(source, len(widgets) + 1, depth)
        index = len(widgets)
        lineage = _lineage(view)
        widgets.append(
            Widget(
                box_of(view.get("bounds"), source, f"view {index + 1} ({lineage[0]})"),
                class_name=next(filter(_is_known_class, lineage), lineage[0]),
                text=text_of(view.get("text")),
                description=text_of(view.get("content-desc")),
                hint=text_of(view.get("text-hint")),
                resource_id=text_of(view.get("resource-id")),
                package=activity.partition("/")[0],
                index=index,
                parent=parent,
                enabled=bool(view.get("enabled", True)),
                clickable=is_row or bool(view.get("clickable")),
                long_clickable=bool(view.get("long-clickable")),
                scrollable=bool(view.get("scrollable-vertical") or view.get("scrollable-horizontal")),
                checkable=any(name.endswith((".CompoundButton", ".CheckedTextView")) for name in lineage),
                selected=bool(view.get("selected")),
                focusable=bool(view.get("focusable")),
                focused=bool(view.get("focused")),
            )
        )
        # A list takes the taps on its rows, and accessibility reports each row as clickable.
        has_rows = "android.widget.AbsListView" in lineage and bool(view.get("clickable"))
        for child in list_of(view.get("children")):
            if isinstance(child, dict) and child.get("visible-to-user", True):
                add(child, index, has_rows, depth + 1)

    add(root, None, False, 1)
    return Hierarchy(tuple(widgets), activity, GRID)


def _lineage(view: JsonObject) -> list[str]:
    return [text_of(view.get("class")), *map(text_of, list_of(view.get("ancestors")))]


def _is_known_class(name: str) -> bool:
    return (name.startswith(FRAMEWORK) and "$" not in name) or name.endswith(KNOWN_CONTAINERS)
