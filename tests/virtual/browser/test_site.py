import pytest
from hypothesis import given
from hypothesis import strategies as st

from aurora_tui.errors import InputError
from aurora_tui.virtual.browser.site import Origin, Site
from aurora_tui.virtual.kit.app import PACKAGE_NAME


@pytest.mark.parametrize(
    ("url", "on_loopback", "package"),
    [
        ("http://localhost:8000/app", True, "web.localhost"),
        ("HTTP://127.0.0.2", True, "web.localhost"),
        ("http://[::1]:3000/", True, "web.localhost"),
        ("http://shop.localhost/", True, "web.localhost"),
        ("https://my-shop.example.com/", False, "web.my_shop.example.com"),
        ("http://localhost.example.com/", False, "web.localhost.example.com"),
        ("http://192.0.2.7:81/", False, "web.n192.n0.n2.n7"),
        ("https://bücher.example/", False, "web.xn__bcher_kva.example"),
    ],
)
def test_an_address_gives_the_apps_package(url, on_loopback, package):
    site = Site.parse(url)
    assert (site.origin.on_loopback, site.package) == (on_loopback, package)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "localhost:8000",
        "file:///etc/hosts",
        "ws://localhost",
        "http://",
        "http://a:port/",
        "http://a;b/",
        "http://*/",
    ],
)
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(InputError, match="--web needs a web address"):
        Site.parse(url)


def test_a_password_in_an_address_is_refused_and_not_repeated():
    with pytest.raises(InputError, match="no user name or password") as refusal:
        Site.parse("http://ann:hunter2@localhost/")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("rest", "stored"),
    [
        ("/app?key=hunter2", "/app…"),
        ("?hunter2", "…"),
        ("/app#key=hunter2", "/app#…"),
        ("/app#/inbox?key=hunter2", "/app#/inbox…"),
        ("/app;key=hunter2/inbox", "/app;…"),
        ("/app#/inbox", "/app#/inbox"),
    ],
)
def test_an_address_is_stored_without_its_parameters(rest, stored):
    assert Site.parse(f"http://localhost{rest}").public_url == f"http://localhost{stored}"


def test_an_origin_is_its_scheme_host_and_port():
    site = Site.parse("https://example.com/a", ["http://example.org:81/ignored"])
    assert all(map(site.admits, ["https://EXAMPLE.com:443/b", "wss://example.com", "http://example.org:81"]))
    assert not any(map(site.admits, ["http://example.com", "https://a.example.com", "http://example.org"]))


@given(st.text() | st.from_regex(r"https?://[\w.:\[\]-]{1,12}(/.{0,5})?", fullmatch=True))
def test_any_text_is_refused_or_gives_a_package_and_an_origin_that_reads_back(url):
    try:
        site = Site.parse(url)
    except InputError:
        return
    assert PACKAGE_NAME.fullmatch(site.package)
    assert Origin.of(str(site.origin)) == site.origin
