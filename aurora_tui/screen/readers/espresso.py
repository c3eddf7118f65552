"""The page source of Appium's Espresso driver, put in the terms that accessibility services use."""

from collections.abc import Mapping

WIDGET_KINDS = {
    "AutoCompleteTextView": "AutoCompleteTextView",
    "CheckedTextView": "CheckedTextView",
    "TextView": "TextView",
    "EditText": "EditText",
    "FloatingActionButton": "ImageButton",
    "ImageButton": "ImageButton",
    "RadioButton": "RadioButton",
    "ToggleButton": "ToggleButton",
    "Button": "Button",
    "ImageView": "ImageView",
    "CheckBox": "CheckBox",
    "Switch": "Switch",
    "SwitchCompat": "Switch",
    "SwitchMaterial": "Switch",
    "Spinner": "Spinner",
    "SeekBar": "SeekBar",
    "DecorView": "FrameLayout",
}
"""How a view's own class ends, and the kind that it is reported as. The first that fits counts."""


def accessible_attributes(view: Mapping[str, str]) -> dict[str, str]:
    """A view's attributes as Appium's UiAutomator2 driver would give them."""
    class_name, resource_id = view.get("class", ""), view.get("resource-id", "")
    kind = next((kind for ending, kind in WIDGET_KINDS.items() if class_name.endswith(ending)), None)
    # Espresso writes `app` for the app's package.
    if resource_id.startswith("app:"):
        resource_id = view.get("package", "app") + resource_id.removeprefix("app")
    return {
        **view,
        "class": f"android.widget.{kind}" if kind else class_name,
        "resource-id": resource_id,
        # Its `hint` only says whether the text is one.
        "hint": view.get("text", "") if view.get("hint") == "true" else "",
        "displayed": view.get("visible", "true"),
    }
