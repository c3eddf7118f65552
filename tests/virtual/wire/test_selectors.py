import adbutils
import pytest
import uiautomator2

from tests.properties.chores import PACKAGE, chores_app, many
from tests.properties.rig import served
from tests.virtual.apps.user import User

ROW, NAME, MINUTES = (f"{PACKAGE}:id/{name}" for name in ("row", "name", "minutes"))


@pytest.fixture
def d():
    with served(User(chores_app(chores=many(30)))) as (_, server):
        driver = uiautomator2.connect(
            adbutils.AdbClient(server.host, server.port, socket_timeout=30).device()
        )
        yield driver
        driver.stop_uiautomator()


def test_chains_instances_and_directions(d):
    assert d(resourceId=ROW).child(resourceId=NAME).count == d(resourceId=ROW).count > 5
    assert d(resourceId=ROW).child(resourceId=NAME)[2].get_text() == "Chore 2"
    assert d(resourceId=ROW, index=1).child(index=1).get_text() == "10 min"
    assert d(resourceId=ROW)[3].child(resourceId=MINUTES).get_text() == "20 min"
    assert d(text="Chore 1").sibling(resourceId=MINUTES).get_text() == "10 min"
    assert d(text="Chore 1").down(resourceId=NAME).get_text() == "Chore 2"
    assert not d(resourceId=ROW).child(description="New").exists


def test_exists_heeds_case_and_count_does_not(d):
    assert (bool(d(textContains="REMIND").exists), d(textContains="REMIND").count) == (False, 1)


def test_scrolling(d):
    scroll = d(scrollable=True).scroll
    assert not scroll.backward()
    assert scroll.to(text="Chore 20")
    assert not d(text="Chore 0").exists
    assert not scroll.to(text="Chore 99")
    assert d(text="Chore 29").exists
    d(scrollable=True).scroll.toBeginning()
    assert d(text="Chore 0").exists
