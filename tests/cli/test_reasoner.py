import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.events import ActionSent
from aurora_tui.properties.language.loading import load_properties
from aurora_tui.workspace.run_log import RunFolder
from benchmarks._scripted_server import Response, completion, serve

KEY, PASSWORD = "k3y-of-the-tester", "Aurora#Test2024"
GARDEN = f"""
from dataclasses import dataclass

from aurora_tui.virtual.kit import ui


@dataclass
class Data:
    weather: str = "Dry"


class Home(ui.Page[Data]):
    def view(self):
        return ui.scaffold(
            ui.top_bar("Garden"),
            ui.Text("Signed in with {PASSWORD}", id="account"),
            ui.Text(self.data.weather, id="weather"),
            ui.button("Xyzzy", self.rain, id="xyzzy"),
            ui.button("Buy now", self.rain, id="buy"),
        )

    def rain(self):
        self.data.weather = "Wet"


APP = ui.App("garden", "org.test.garden", [Home], data=Data)
"""
RAIN = {
    "title": "The spell brings rain",
    "when": "It is dry.",
    "action": "Cast the spell.",
    "then": "It is wet.",
    "bug": "",
    "route": [],
    "precondition": ['#weather "Dry"'],
    "interaction": ["tap #xyzzy"],
    "postcondition": ['#weather "Wet"'],
}


@pytest.fixture
def generate(workspace, tmp_path):
    (app := tmp_path / "garden.py").write_text(GARDEN)
    common = ["--demo", app, "--workspace", workspace.root, "--classifier", "light", "--navigator", "off"]

    def invoke(*flags, **variables):
        words = ["generate", *map(str, [*common, "--actions", 12, "--seed", 1, *flags])]
        environment = {"AURORA_LLM_ENDPOINT": None, "AURORA_LLM_KEY": KEY} | variables
        return CliRunner().invoke(aurora, words, env=environment, catch_exceptions=False)

    return invoke


def answer(call):
    """A model that knows the garden."""
    if "screen" in call.facts and "steps" not in call.facts:
        return {"features": ["Rain", "Buy"], "steps": ["tap #xyzzy"]}
    return {"carried_out": ["Rain"], "properties": [] if call.facts.get("proposed") else [RAIN]}


def settle(workspace, *lines):
    workspace.create()
    workspace.settings.write_text("\n".join(["[defaults]", *lines]))


def test_a_model_explains_a_feature_and_writes_its_property(generate, workspace):
    calls = []
    settle(workspace, 'reasoner = "llm"', 'llm_model = "tiny"', 'llm_prices = "2/10"')
    with serve(lambda call: calls.append(call) or completion(answer(call))) as url:
        result = generate("--json", AURORA_LLM_ENDPOINT=url)
    summary = json.loads(result.stdout)
    assert result.stderr.startswith("Screenshots and screen text will go to tiny at 127.0.0.1:")
    assert summary["tokens"] == 110 * len(calls)
    assert summary["llm"]["cost"] == pytest.approx(0.0003 * len(calls))
    assert [each.title for each in load_properties(workspace.properties) if each.origin == "llm"] == [
        RAIN["title"]
    ]
    assert [(each["goal"], each["executed"]) for each in summary["features"][:2]] == [
        ("Rain", True),
        ("Buy", False),
    ]
    assert calls[0].pictures
    assert "Signed in with" in calls[0].texts[1]
    assert not any(PASSWORD in text for call in calls for text in call.texts)
    assert not any(KEY.encode() in path.read_bytes() for path in workspace.root.rglob("*") if path.is_file())


def test_the_safety_list_outranks_the_model(generate, workspace):
    calls = []
    with serve(lambda call: calls.append(call) or completion({"steps": ['tap "Buy now"']})) as url:
        result = generate("--json", "--reasoner", "llm", "--llm-endpoint", url, "--llm-model", "tiny")
    entries = RunFolder.at(Path(json.loads(result.stdout)["run"])).entries()
    reasons = [entry.event.why for entry in entries if isinstance(entry.event, ActionSent)]
    assert "the safety list refused it" in calls[1].facts["steps"][-1]["failed"]
    assert any("Xyzzy" in why for why in reasons)
    assert not any("Buy now" in why for why in reasons)


def test_a_refused_key_ends_the_run_and_is_not_repeated(generate, workspace):
    with serve(lambda _: Response({"error": {"message": f"Incorrect key {KEY}"}}, 401)) as url:
        result = generate("--reasoner", "llm", "--llm-endpoint", url, "--llm-model", "tiny")
    assert result.exit_code == 3
    assert "Check AURORA_LLM_KEY" in result.stderr
    assert KEY not in result.output + "".join(
        log.read_text("utf-8") for log in workspace.runs.glob("*/*.jsonl")
    )


@pytest.mark.parametrize("name", ["endpoint", "key"])
def test_a_workspace_cannot_name_a_host_or_a_key(generate, workspace, name):
    calls = []
    with serve(calls.append) as url:
        settle(workspace, 'reasoner = "llm"', 'llm_model = "tiny"', f'llm-{name} = "{url}"')
        result = generate()
    assert (result.exit_code, calls) == (2, [])
    assert f"aurora.toml, line 4: llm_{name} is never read from a file" in result.stderr


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--reasoner llm --llm-model tiny", "--llm-endpoint URL"),
        ("--reasoner llm --llm-endpoint nowhere", "--llm-model NAME"),
        ("--reasoner llm --llm-endpoint nowhere --llm-model tiny", "must be an address"),
        ("--reasoner llm --llm-endpoint nowhere --llm-model tiny --llm-prices 3", "as in 2/10"),
        ("--llm-model tiny", "no effect without --reasoner llm"),
    ],
)
def test_incomplete_flags_are_refused(generate, flags, advice):
    result = generate(*flags.split())
    assert result.exit_code == 2
    assert advice in result.stderr
