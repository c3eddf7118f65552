import re
import zipfile
from xml.etree.ElementTree import Element, SubElement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.device.manifest_links import OPEN_TO_PAGES, RESOURCES, VIEW, links_in
from aurora_tui.virtual.handset import LinkFilter, Package
from aurora_tui.virtual.wire.apk_writer import apk_with, write_apk
from tests.device.test_apps import REAL_APK


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("apk") / "app.apk"


def android(attributes):
    return {f"android:{name}": value for name, value in attributes.items()}


def declare(path, *data, names=OPEN_TO_PAGES, **activity):
    manifest = Element("manifest", package="org.app")
    activity = SubElement(SubElement(manifest, "application"), "activity-alias", android(activity))
    intent_filter = SubElement(activity, "intent-filter")
    for name in names:
        SubElement(intent_filter, "action" if name == VIEW else "category", android({"name": name}))
    intent_filter.extend(Element("data", android(each)) for each in data)
    path.write_bytes(apk_with(manifest))
    return path


APP = {"scheme": "app", "host": "h"}


@pytest.mark.parametrize(
    ("data", "links"),
    [
        ([{"scheme": "app", "path": "/ignored"}], ["app://"]),
        (
            [
                {"scheme": "http"},
                {"scheme": "https"},
                {"host": "*.a.example", "port": "8443"},
                {"path": "/x"},
            ],
            ["https://www.a.example:8443/x"],
        ),
        ([APP, {"pathPrefix": "/item/"}, {"pathPrefix": "/cart"}], ["app://h/item/1", "app://h/cart"]),
        (
            [APP, {"pathPattern": r"/u/.*/a*file\.pdf"}, {"pathPattern": ".*"}],
            ["app://h/u/1/file.pdf", "app://h/1"],
        ),
        ([APP, {"pathSuffix": ".gpx"}], ["app://h/1.gpx"]),
        ([APP, {"mimeType": "image/*"}], []),
        ([{"scheme": "https"}], []),
        ([{"scheme": "https", "host": "*"}], []),
        ([{"scheme": "content", "host": "h"}], []),
        ([{"scheme": "app", "host": "@7F0C001F"}], []),
    ],
)
def test_an_address_is_made_up_for_each_part_of_a_filter(path, data, links):
    assert links_in(declare(path, *data)) == links


def test_only_what_a_web_page_could_open_counts(path):
    assert links_in(declare(path, APP, exported="false")) == []
    assert links_in(declare(path, APP, enabled="false")) == []
    assert [links_in(declare(path, APP, names=OPEN_TO_PAGES - {name})) for name in OPEN_TO_PAGES] == [[]] * 3


def test_a_host_is_looked_up_in_the_resources_of_a_real_apk(path):
    declare(path, {"scheme": "app", "host": "@7F0C001F"})
    with zipfile.ZipFile(REAL_APK) as real, zipfile.ZipFile(path, "a") as apk:
        apk.writestr(RESOURCES, real.read(RESOURCES))
    assert links_in(path) == ["app://ATX"]
    assert links_in(REAL_APK) == []


@given(st.from_regex(r"[a-e]{1,4}://([a-zé]{1,5}(:[1-9]{2})?(/[a-z/]{0,5})?)?", fullmatch=True))
def test_the_link_for_a_virtual_apps_filter_fits_it(path, prefix):
    link_filter = LinkFilter("org.app.Main", prefix)
    path.write_bytes(write_apk(Package("org.app", "App", (link_filter.activity,), links=(link_filter,))))
    (link,) = links_in(path)
    assert re.fullmatch(f"{prefix}1?", link)
    assert link_filter.matches(link)
