from dataclasses import replace

import pytest

from aurora_tui.device.android.server import AdbServer
from aurora_tui.events import RunStarted
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.app import AuroraApp
from aurora_tui.tui.setup import Setup
from tests.traces import APP
from tests.tui.harness import at_desk, logged


@pytest.fixture
def setup(workspace, fixed_demos):
    models = Models(workspace, "light")
    return Setup(workspace, models, RunOptions(actions=2), AdbServer.from_environment(), fixed_demos)


async def test_an_app_is_found_and_run(setup, serve_phones):
    server, _ = serve_phones(emulator_5554="device")
    async with at_desk(AuroraApp(replace(setup, server=server))) as tester:
        await tester.sees(APP)
        await tester.press("/", *"diary", "enter", "enter")
        await tester.sees("FINISHED", "The budget is spent")


async def test_without_a_phone_the_demos_are_offered(setup, serve_phones):
    server, _ = serve_phones()
    async with at_desk(AuroraApp(replace(setup, server=server))) as tester:
        await tester.sees("No phone is attached", "shop", "notes")


async def test_an_unauthorised_phone_says_what_to_do(setup, serve_phones):
    server, _ = serve_phones(R58M123="unauthorized")
    async with at_desk(AuroraApp(replace(setup, server=server))) as tester:
        await tester.sees("unauthorized", "USB debugging")


async def test_picking_twice_as_a_double_click_does_starts_one_run(setup, serve_phones, workspace):
    server, _ = serve_phones(emulator_5554="device")
    async with at_desk(AuroraApp(replace(setup, server=server))) as tester:
        await tester.sees(APP)
        apps = tester.app.screen.query_one("#apps")
        apps.action_select()
        apps.action_select()
        await tester.sees("FINISHED")
    assert len(logged(workspace, RunStarted)) == 1
