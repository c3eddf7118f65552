"""Aurora on Django's admin, which is installed from PyPI the first time."""

import json

from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from live_apps.app import load_app
from live_apps.proxy import serve
from tests.websites import browser_or_skip

PROPERTY = "theme-survives-restart"


def test_it_logs_in_finds_a_fault_and_shrinks_it_to_steps_that_replay(tmp_path):
    def invoke(*words):
        flags = ["--workspace", tmp_path, "--json"]
        result = CliRunner().invoke(aurora, list(map(str, [*words, *flags])), catch_exceptions=False)
        return json.loads(result.stdout)

    browser_or_skip()
    app = load_app("django_admin")
    with serve(app, list(app.faults)) as proxy:
        app.copy_workspace(tmp_path, proxy.server_port)
        for other in (tmp_path / "properties").iterdir():
            if other.stem != PROPERTY:
                other.unlink()
        (bug,) = invoke("check", "--actions", 25, "--seed", 1)["violations"]
        assert (bug["property"], bug["status"]) == (PROPERTY, "confirmed")
        assert bug["steps"] <= 4
        assert invoke("replay", bug["path"])["outcome"] == "shown"
        proxy.faults = []
        assert invoke("replay", bug["path"])["outcome"] == "gone"
