import json
import sys

import pytest

from aurora_tui.errors import RunError
from aurora_tui.launch.risks import app_command_risks
from aurora_tui.runs.fresh_start import FreshStart
from aurora_tui.workspace.trust import trust
from tests.runs.rig import TILL, execute


def test_a_reset_script_that_changes_during_a_run_is_not_run(wary, workspace):
    def start_twice(context):
        fresh_start = FreshStart(context)
        fresh_start(context.driver("run"))
        script.write_text("open('ran', 'a').write('pulled')")
        fresh_start(context.driver("run"))

    workspace.create()
    (script := workspace.root / "reset.py").write_text("open('ran', 'a').write('trusted')")
    command = json.dumps([sys.executable, str(script)])
    workspace.settings.write_text(f'[apps."{TILL.package}"]\nreset = {command}')
    trust(app_command_risks(workspace))
    with pytest.raises(RunError, match="reset command was not run"):
        execute(start_twice, workspace)
    assert (workspace.root / "ran").read_text() == "trusted"
