import pytest

from aurora_tui.navigate.safety import Guard
from aurora_tui.screen.actions import OpenLink
from tests.fake_driver import shipped_heuristics


@pytest.fixture(scope="module", params=["with the encoder", "without"])
def guard(request, encoder):
    return Guard(shipped_heuristics(), encoder=lambda: None if request.param == "without" else encoder)


@pytest.mark.parametrize(
    ("link", "harm"),
    [
        ("app://logout", "log out"),
        ("https://a.example/auth/sign_out?next=/", "log out"),
        ("https://a.example/go?to=%2FlogOut", "log out"),
        ("app://account/7/delete", "delete account"),
        ("app://pay?to=1", "buy"),
        ("app://konto/abmelden", "log out"),
        ("tel:2025550143", "call"),
        ("-n org.app/.DeleteAccountActivity", "delete account"),
        ("-a org.app.DO --es what subscribe", "subscribe"),
    ],
)
def test_a_link_is_judged_by_its_words(guard, link, harm):
    assert guard.forbids_link(OpenLink.parse(link)).endswith(f"means {harm}")


def test_the_usual_ways_in_are_allowed(guard):
    paths = (
        "",
        "home",
        "orders/1",
        "login?user=a",
        "cart",
        "settings",
        "account",
        "product/1",
        "oauth/callback",
    )
    links = ["https://pay.example/help", "-n .DebugActivity", *(f"pay://{path}" for path in paths)]
    assert [link for link in links if guard.forbids_link(OpenLink.parse(link))] == []


def test_deleting_is_refused_on_a_personal_phone():
    guards = [Guard(shipped_heuristics(), personal) for personal in (True, False)]
    assert [bool(each.forbids_link(OpenLink("app://notes/3/delete"))) for each in guards] == [True, False]
