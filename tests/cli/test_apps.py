import json

from click.testing import CliRunner

from aurora_tui.cli.root import aurora
from aurora_tui.clock import VirtualClock
from aurora_tui.virtual.apps.loader import BUNDLED, load_app
from aurora_tui.virtual.simulator.simulator import Simulator
from aurora_tui.virtual.wire.server import serve
from tests.traces import APP, write_trace


def apps(*flags):
    return json.loads(CliRunner().invoke(aurora, ["apps", "--json", *flags]).stdout)["apps"]


def test_the_bundled_apps_are_listed():
    listed = apps("--demo")
    assert [app["name"] for app in listed] == list(BUNDLED)
    assert listed[0] == {"name": "shop", "package": "com.example.shop"}


def test_a_phones_apps_are_listed():
    with serve(Simulator([load_app("shop")]), VirtualClock()) as phone:
        assert {"name": "shop", "package": "com.example.shop"} in apps(
            "--adb-server", f"127.0.0.1:{phone.port}"
        )


def test_a_traces_app_is_listed(tmp_path):
    assert APP in [app["package"] for app in apps("--replay", str(write_trace(tmp_path)))]
