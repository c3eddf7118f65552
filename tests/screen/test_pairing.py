import json
from pathlib import Path

import pytest
from PIL import Image

from aurora_tui.errors import InputError
from aurora_tui.screen.files import find_pictures, hierarchy_beside, load_screen, unpaired_notice
from tests.traces import STATES, write_trace

XML = '<hierarchy><node text="Hi" bounds="[0,0][90,160]"/></hierarchy>'
STATE = json.dumps({"views": [{"text": "Hi", "bounds": [[0, 0], [90, 160]]}]})
TREE = {"children": [{"attributes": {"text": "Hi", "class": "a.View", "bounds": "[0,0][90,160]"}}]}
COMMANDS = json.dumps([{"metadata": {"error": {"hierarchyRoot": TREE}}}])
CSV = 'element_num,depth,attributes,parent_num\n0,0,"text=Hi; class=a.View; bounds=[0,0][90,160]",\n'
HERE = Path()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text=None):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    if text is None:
        Image.new("RGB", (90, 160)).save(path)
    else:
        path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("picture", "hierarchy", "text"),
    [
        ("screen_2024-03-01_100000.jpg", "state_2024-03-01_100000.json", STATE),
        ("all_states/screen_12.png", "all_states/state_12.json", STATE),
        ("a.png", "a.json", "Running on emulator-5554\nNone: \n" + json.dumps({"attributes": {}} | TREE)),
        ("a.png", "a.csv", CSV),
        (
            "f/screenshots/step-005-tapOn-v1.2.png",
            "f/screen-hierarchy/step-005-tapOn-v1.2.json",
            json.dumps(TREE),
        ),
        ("screenshot-❌-1700000000000-(log in.yaml).png", "commands-(log in.yaml).json", COMMANDS),
        ("screenshot-shard-2-❌-1700000000000-(a).png", "commands-shard-2-(a).json", COMMANDS),
        ("appium-inspector-2024-03-01T10_00_58.100Z.png", "app-source-2024-03-01T10_01_03.900Z.xml", XML),
    ],
)
def test_a_picture_finds_the_hierarchy_that_its_tool_saved(picture, hierarchy, text):
    write(hierarchy, text)
    assert [widget.text for widget in load_screen(write(picture)).widgets] == ["Hi"]
    assert unpaired_notice([HERE], []) == ""


@pytest.mark.parametrize(
    ("picture", "other", "text"),
    [
        ("labels.png", "labels.csv", "id,motif\n"),
        ("screenshot-⚠️-1700000000000-(a).png", "commands-(a).json", COMMANDS),
        ("screenshot-❌-1700000000000-(a).png", "commands-(a).json", '[{"metadata": {"error": {}}}]'),
        ("appium-inspector-2024-03-01T10-00-00.000Z.png", "app-source-2024-03-01T10-05-00.000Z.xml", XML),
        ("appium-inspector-2024-03-01T99-00-00.000Z.png", "app-source-2024-03-01T99-00-00.000Z.xml", XML),
    ],
)
def test_a_file_of_another_moment_or_kind_is_not_taken(picture, other, text):
    write(other, text)
    assert hierarchy_beside(write(picture)) is None


def test_each_download_of_the_inspector_goes_with_the_nearest_only():
    sources = [write(f"app-source-2024-03-01T10_00_{second}.000Z.xml", XML) for second in (14, 30)]
    pictures = [write(f"appium-inspector-2024-03-01T10_00_{second}.000Z.png") for second in (10, 33, 50)]
    assert list(map(hierarchy_beside, pictures)) == [*sources, None]


def test_only_the_states_of_a_trace_are_screens():
    folder = write_trace(Path("out"))
    for name in ("views/view_0a1b.png", "temp/screen_2024-03-01_100000.png", "stylesheets/img/up.png"):
        write(folder / name)
    pictures = find_pictures([HERE])
    assert len(pictures) == len(STATES)
    assert all(load_screen(picture).widgets for picture in pictures)


def test_unpaired_hierarchies_are_reported_once_and_other_files_never():
    for name, text in {
        "a.xml": XML,
        "a.json": STATE,
        "b.xml": XML,
        "c.csv": CSV,
        "d.json": STATE,
        "e.json": COMMANDS,
    }.items():
        write(name, text)
    for name, text in {
        "pom.xml": "<project/>",
        "v.json": '{"views": 3}',
        "l.csv": "id",
        "n.json": "[1",
    }.items():
        write(name, text)
    write("a.png")
    notice = unpaired_notice([HERE], [])
    assert notice.startswith(
        "Left out 4 hierarchies with no matching picture: b.xml, c.csv, d.json and 1 more."
    )


def test_a_hierarchy_that_gave_its_picture_no_widgets_is_reported():
    write("a.xml", XML)
    assert "1 hierarchy with no matching picture: a.xml." in unpaired_notice(
        [write("a.png")], [Path("a.png")]
    )


def test_a_folder_of_hierarchies_alone_is_told_what_it_lacks():
    write("a.xml", XML)
    with pytest.raises(InputError, match="a hierarchy is read only with its picture"):
        find_pictures([HERE])
