import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.screen import Box, Screen, Size
from aurora_tui.screen.readers.hierarchy import MAX_DEPTH, MAX_WIDGETS
from aurora_tui.screen.readers.maestro import read_maestro, read_maestro_commands, read_maestro_csv

HEADER = "element_num,depth,attributes,parent_num\n"
anything = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "true", "[0,0][1,1]"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["attributes", "children", "bounds", "class"]), inner)
    ),
    max_leaves=8,
)


def node(kind, bounds, *children, id="", **more):
    attributes = {"class": f"android.widget.{kind}", "resource-id": id, "bounds": bounds, "enabled": "true"}
    return {"attributes": attributes | more, "children": list(children)}


def tree(*windows):
    return {
        "attributes": {},
        "children": [{"attributes": {"ignoreBoundsFiltering": "false"}, "children": list(windows)}],
    }


def compact(root):
    text = io.StringIO()

    def write(each, depth):
        pairs = (
            f"{name}={value}" for name, value in each["attributes"].items() if value not in ("", "false")
        )
        csv.writer(text).writerow([0, depth, "; ".join(pairs), ""])
        for child in each["children"]:
            write(child, depth + 1)

    write(root, 0)
    return f"Running on emulator-5554\n{HEADER}{text.getvalue()}\n"


def saying(text):
    return tree(node("TextView", "[0,0][9,9]", text=text))


BAR = node("FrameLayout", "[0,0][400,30]", id="com.android.systemui:id/status_bar")
PAGE = node(
    "FrameLayout",
    "[0,0][400,800]",
    node("EditText", "[0,100][400,140]", id="org.diary:id/pin", text="••••", hintText="PIN"),
    node("CheckBox", "[0,200][400,240]", accessibilityText='Stay; "signed" in, always', clickable="true"),
    node("Button", "[0,300][400,340]", text="Open", enabled="false"),
    id="android:id/content",
)
DIALOG = node(
    "FrameLayout",
    "[40,300][360,500]",
    node("Button", "[40,440][200,500]", id="android:id/button1", text="OK"),
)


@pytest.fixture(params=["json", "csv"])
def read(request):
    if request.param == "json":
        return lambda root: read_maestro(root, "a.json").widgets
    return lambda root: read_maestro_csv(compact(root), "a.csv").widgets


def test_what_maestro_drops_is_worked_out(read):
    screen = Screen(Size(400, 800), None, read(tree(BAR, PAGE, node("Toast", "[0,0][400,90]", text="Hi"))))
    root, pin, tick, button = screen.top
    assert (screen.package, root.box, len(screen.widgets)) == ("org.diary", Box(0, 0, 400, 800), 5)
    assert (pin.password, pin.hint, pin.parent) == (True, "PIN", root.index)
    assert (tick.checkable, tick.clickable, tick.description) == (True, True, 'Stay; "signed" in, always')
    assert (tick.enabled, button.enabled) == (True, False)


def test_a_dialog_of_androids_own_ids_is_the_apps(read):
    screen = Screen(Size(400, 800), None, read(tree(DIALOG, BAR, PAGE)))
    assert (screen.package, screen.top[1].text) == ("org.diary", "OK")


def test_an_iphones_tree_is_refused(read):
    with pytest.raises(InputError, match="of iOS or the web"):
        read({"attributes": {"title": "", "bounds": "[0,0][393,852]"}, "children": []})


def test_the_limits_hold(read):
    deep = leaf = node("View", "[0,0][1,1]")
    for _ in range(MAX_DEPTH):
        deep = node("View", "[0,0][1,1]", deep)
    with pytest.raises(InputError, match="nested more than 200"):
        read(deep)
    with pytest.raises(InputError, match="more than 20,000"):
        read(tree(*[leaf] * MAX_WIDGETS))


@given(st.text(st.characters(exclude_categories=["C"]) | st.sampled_from('\n;=", '), min_size=1))
def test_the_json_and_the_csv_give_the_same_text(text):
    for hierarchy in (read_maestro(saying(text), "a"), read_maestro_csv(compact(saying(text)), "a")):
        assert [widget.text for widget in hierarchy.widgets] == [text]


def test_the_first_failure_of_a_flow_is_read():
    commands = [
        {"metadata": {"timestamp": 10, "duration": 90, "error": {"hierarchyRoot": saying("Later")}}},
        {"metadata": {"timestamp": 1, "status": "COMPLETED"}},
        {"metadata": {"timestamp": 20, "duration": 30, "error": {"hierarchyRoot": saying("First")}}},
    ]
    assert read_maestro_commands(commands, "a").widgets[0].text == "First"
    with pytest.raises(InputError, match="no failed Maestro command"):
        read_maestro_commands(commands[1:2], "a")


@given(anything)
def test_any_json_is_read_or_refused(root):
    with suppress(InputError):
        widgets = read_maestro_commands([root, {"metadata": {"error": {"hierarchyRoot": root}}}], "a").widgets
        assert all(widget.parent is None or widget.parent < widget.index for widget in widgets)


@given(st.integers(0, 200), st.integers(0, 5), st.text(max_size=5))
def test_a_damaged_csv_is_read_or_refused(at, cut, noise):
    text = compact(saying("Hello"))
    with suppress(InputError):
        assert len(read_maestro_csv(text[:at] + noise + text[at + cut :], "a").widgets) <= 1


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('0,0,"",\n1,one,"",0\n', "line 3: a row needs four cells"),
        ('0,0,"bounds=wide",\n', "line 2: a node needs bounds"),
        ('0,0,"class=a.View",\n', "line 2: a node needs bounds"),
        ('0,0,"text=cut', "line 2: the CSV is not well formed"),
    ],
)
def test_an_error_names_line_and_cause(rows, message):
    with pytest.raises(InputError, match=message):
        read_maestro_csv(HEADER + rows, "a.csv")
