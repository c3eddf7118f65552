"""The control flow of steps gives the same verdict on a phone and on that check's recording."""

from random import Random

import pytest

from aurora_tui.generate.evidence import demonstrated
from aurora_tui.generate.offline import check_offline
from aurora_tui.properties.execution.check import check
from aurora_tui.workspace.values.form_values import FormValues
from tests.fake_driver import FakeDriver, Slides
from tests.pages import APP, button, page, text
from tests.properties.rig import written

DRY, WET = (page(button("Water"), text("Plant", "name"), text(soil, "soil")) for soil in ("Dry", "Wet"))


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        (["let was = text of #soil", "tap #water", "assert text of #soil != $was"], "passed"),
        (["tap #water", 'assert "Dry"'], "violated"),
        (["tap #water", 'stop if "Wet"'], "inconclusive"),
        (['if "Dry" then tap #water else tap #missing'], "passed"),
        (['if "Wet" then tap #missing else tap #water'], "passed"),
        (["maybe tap #missing", "maybe tap #water"], "passed"),
    ],
)
def test_live_and_offline_agree(steps, verdict):
    subject, driver = written(steps, ['"Wet"']), FakeDriver(Slides(DRY, WET), APP)
    live = check(subject, driver, Random(0), FormValues(), lambda _: False)
    offline = check_offline(subject, demonstrated(APP, "", driver.history, driver.screen))
    assert (live.verdict, offline.verdict, len(driver.actions)) == (verdict, verdict, 1)
