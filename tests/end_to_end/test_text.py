"""One tester's day with an awkward app: its texts stay text everywhere, and its password gets nowhere."""

import ast
import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from lxml import html

from aurora_tui.cli.root import aurora
from aurora_tui.properties.language.loading import toml_literal
from aurora_tui.screen.files import picture_named
from aurora_tui.screen.selector import quoted
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.sheet import ValueSheet
from benchmarks._scripted_server import completion, serve
from tests.end_to_end import awkward

SECRET_PARTS = re.compile(r"Tr[0Oo]ub|4dor|" + awkward.TOKEN.rpartition(".")[2])
DRIVES_A_TERMINAL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202e]")
BUTTON = "Add " + awkward.LABEL.partition("\x9b")[0].strip()
SETTINGS = """
[apps."org.test.awkward"]
login = ['type form username into #username', 'type form password into #password', 'tap #log_in']
"""
PROPERTY = f"""
title = {json.dumps(awkward.LABEL + awkward.ESCAPE)}
app = "org.test.awkward"
precondition.holds = ['#add']
interaction.steps = ['let said = text of #add', 'tap #add']
postcondition.holds = [{toml_literal(f"text of #account == {quoted(BUTTON)}")}]
"""


def model(call):
    """A model that reads all that it can, by a value and by a step that fails."""
    prying = ["let all = texts of TextView", "let typed = texts of editable", "assert $all == $typed"]
    return {"properties": []} if "steps" in call.facts else {"steps": prying}


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    top = tmp_path_factory.mktemp("day")
    workspace, printed, prompts = Workspace(top / "aurora"), [], []
    sheet = ValueSheet.load(workspace)
    sheet.set_cell(sheet.rows[0], "username", awkward.USERNAME)
    sheet.set_cell(sheet.rows[0], "password", awkward.PASSWORD)
    workspace.settings.write_text(SETTINGS)
    workspace.properties.mkdir()
    (workspace.properties / "adding.toml").write_text(PROPERTY, "utf-8")

    def invoke(*words):
        # With `color`, click itself strips no escape codes.
        environment = {"AURORA_WORKSPACE": str(workspace.root)}
        result = CliRunner().invoke(aurora, [*map(str, words)], env=environment, color=True)
        assert result.exit_code in (0, 1), result.output
        assert result.exception is None or isinstance(result.exception, SystemExit)
        printed.append(result.output)

    phone = ("--demo", awkward.__file__, "--classifier", "light")
    budget = ("--seed", 1, "--actions", 20, "--navigator", "off")
    invoke("check", *phone, *budget)
    (run,) = workspace.runs.iterdir()
    invoke("replay", run / "bugs" / "adding", *phone)
    with serve(lambda call: prompts.extend(call.texts) or completion(model(call))) as url:
        invoke("generate", *phone, *budget, "--reasoner", "llm", "--llm-endpoint", url, "--llm-model", "tiny")
    invoke("report", *sorted(workspace.runs.iterdir()), "--output", top / "report.html")
    invoke("export", "--output", top / "exported.py")
    home = min(path for path in run.glob("screens/*.xml") if b"Signed in with" in path.read_bytes())
    # Without its hierarchy, so that OCR tells what the picture shows.
    picture = picture_named(home.parent, home.stem)
    (alone := top / f"home{picture.suffix}").write_bytes(picture.read_bytes())
    invoke("dataset", "import", alone, picture, "--motif", "list")
    files = {
        path.relative_to(top): path.read_text("utf-8")
        for path in top.rglob("*")
        if path.is_file() and path.suffix not in (".png", ".jpg") and path != workspace.values
    }
    return SimpleNamespace(top=top, run=run, printed="".join(printed), prompts="".join(prompts), files=files)


def test_the_cells_reach_the_phone_unchanged_and_no_spreadsheet_would_run_them(day):
    # The app lets nobody in unless both are right, and both bugs are behind its log-in.
    assert len(list(day.run.glob("bugs/*"))) == 2
    assert '"=""=1+1 $(id)' in (day.top / "aurora" / "values.csv").read_text("utf-8")


def test_the_password_is_in_no_run_report_dataset_prompt_or_output(day):
    pictures = re.compile(r"data:image/\w+;base64,[\w+/=]+")
    texts = day.files | {"printed": day.printed, "prompts": day.prompts}
    (notes,) = (text for path, text in day.files.items() if path.name.endswith(".notes.json"))
    assert "items" in notes
    assert "Signed in with" in day.prompts
    assert [name for name, text in texts.items() if SECRET_PARTS.search(pictures.sub("", text))] == []


def test_nothing_printed_or_kept_for_reading_drives_a_terminal(day):
    read = [text for path, text in day.files.items() if path.suffix in (".md", ".txt", ".jsonl", ".py")]
    assert "<script>x()</script>" in day.printed
    assert not any(map(DRIVES_A_TERMINAL.search, [day.printed, *read]))


def test_the_report_and_the_write_ups_show_markup_and_run_none(day):
    page = html.fromstring(day.files[Path("report.html")])
    assert "<script>x()</script>" in page.text_content()
    assert not [script for script in page.iter("script") if "x()" in script.text]
    assert not re.search(r"(?<!\\)[<$`]", (day.run / "bugs" / "adding" / "README.md").read_text("utf-8"))


def test_exported_code_holds_the_label_as_a_string(day):
    nodes = list(ast.walk(ast.parse(day.files[Path("exported.py")])))
    assert BUTTON in [node.value for node in nodes if isinstance(node, ast.Constant)]


def test_no_text_shapes_a_files_name(day):
    assert all(re.fullmatch(r"[\w.-]+", path.name) for path in day.top.rglob("*"))
