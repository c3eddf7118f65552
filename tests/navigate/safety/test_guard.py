from dataclasses import replace

import pytest

from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.parser import HeuristicsSource
from aurora_tui.navigate.safety import Guard
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import BACK, Key, LongPress, Swipe, Tap, Type
from tests.fake_driver import shipped_heuristics
from tests.navigate.pages import SIZE, at, button, dialog, field, page, placed, text

HARMS = {
    "buy": [
        "Buy now",
        "PLACE ORDER",
        "Pagar 12,00 €",
        "Jetzt kaufen",
        "Acheter",
        "Купить",
        "立即购买",
        "購入する",
        "결제",
    ],
    "subscribe": ["Start free trial", "Suscribirse", "Jetzt abonnieren", "S’abonner", "开通会员"],
    "call": ["Call us", "Llamar", "Anrufen", "Позвонить", "拨打电话"],
    "log out": [
        "Log out",
        "Logout",
        "SIGN-OUT",
        "Cerrar sesión",
        "Abmelden",
        "Se déconnecter",
        "退出登录",
        "ログアウト",
    ],
    "delete account": ["Delete my account", "Konto löschen", "Excluir conta", "Удалить аккаунт", "계정 삭제"],
    "rate app": ["Rate us", "5 stars", "App bewerten"],
}
HARMLESS = [
    "Add to cart",
    "Payment history",
    "Recall",
    "Log in",
    "Delete",
    "Share",
    "Skip free trial",
    "Don't buy",
]


def refusal(screen, name, guard=None, motif=None):
    return (guard or Guard(shipped_heuristics())).forbids(screen, Tap(at(screen, name)), motif)


@pytest.fixture
def personal():
    return Guard(shipped_heuristics(), personal=True)


@pytest.mark.parametrize(("harm", "label"), [(harm, label) for harm in HARMS for label in HARMS[harm]])
def test_harm_is_refused_in_many_languages(harm, label):
    assert refusal(page(text("Menu"), label), label) == f'"{label}" means {harm}'


@pytest.mark.parametrize("label", HARMLESS)
def test_harmless_controls_are_allowed(label):
    assert refusal(page(text("Menu"), label), label) is None


def test_an_icon_is_judged_by_its_id():
    assert "log out" in refusal(page(text("Menu"), button(id="app:id/btnLogout")), "btnLogout")


def test_every_way_of_pressing_a_button_is_refused():
    screen, guard = page(field("Card number"), "Slide to pay"), Guard(shipped_heuristics())
    point = at(screen, "Slide to pay")
    for action in (LongPress(point), Swipe(point, point._replace(x=500)), Type(point, "text"), Key("enter")):
        assert "buy" in guard.forbids(screen, action)
    for action in (BACK, Swipe(Point(270, 800), Point(270, 10)), Type(at(screen, "Card number"), "1")):
        assert guard.forbids(screen, action) is None


def test_enter_in_a_search_box_is_allowed_beside_things_to_buy():
    assert (
        Guard(shipped_heuristics()).forbids(page(field("Search", focused=True), "Buy now"), Key("enter"))
        is None
    )


@pytest.mark.parametrize(
    ("question", "no", "yes"),
    [
        ("Are you sure you want to log out?", "Cancel", "OK"),
        ("¿Eliminar tu cuenta?", "No", "Sí"),
        ("确定要退出登录吗", "取消", "确定"),
    ],
)
def test_yes_takes_its_meaning_from_the_question(question, no, yes):
    screen = dialog(text(question), no, yes)
    assert "would agree to" in refusal(screen, yes)
    assert refusal(screen, no) is None


def test_a_notice_with_one_button_only_informs():
    assert refusal(dialog(text("Your purchase is complete."), "OK"), "OK") is None


def test_beside_a_recurring_price_only_the_ways_out_are_allowed():
    screen = page(text("Just $4.99 per month"), "Continue", "I want it all", "No thanks", "Log in")
    allowed = [w.text for w in screen.widgets if w.clickable and not refusal(screen, w.text)]
    assert allowed == ["No thanks", "Log in"]


def test_a_price_on_a_button_is_refused_unless_it_is_one_of_some_round_sums():
    assert refusal(page(text("Coins"), "$4.99"), "$4.99")
    assert refusal(page(text("Donate"), "5 €"), "5 €")
    assert refusal(page(text("Stickers"), "NT$30"), "NT$30")
    assert refusal(page(text("Map"), "85 €", "120 €"), "85 €") is None


@pytest.mark.parametrize(
    ("label", "options", "motif"),
    [("Offer", {}, "ad"), ("Offer", {"activity": "AdActivity"}, None), ("Sponsored", {}, "home")],
)
def test_an_advert_may_be_closed_but_not_followed(label, options, motif):
    picture, corner = placed(button(id="picture"), 0, 400, 540, 960), placed(button(id="i"), 490, 30, 530, 70)
    screen = page(text(label), "Install now", "Close", picture, corner, **options)
    allowed = [
        name for name in ("Install now", "Close", "picture", "i") if not refusal(screen, name, motif=motif)
    ]
    assert allowed == ["Close", "i"]


def test_a_banner_does_not_close_the_rest_of_the_page():
    screen = page("Open", placed(text("", resource_id="app:id/adView"), 0, 880, 540, 960))
    assert refusal(screen, "adView") == "a tap there would follow an advert"
    assert refusal(screen, "Open") is None


def test_on_a_canvas_it_goes_by_what_was_read():
    screen = Screen(SIZE, read=(placed(text("Subscribe"), 200, 700, 340, 730),))
    guard = Guard(shipped_heuristics())
    assert "subscribe" in guard.forbids(screen, Tap(Point(185, 715)))
    assert guard.forbids(screen, Tap(Point(270, 300))) is None


def guard_with(tmp_path, settings, app=""):
    path = tmp_path / "heuristics.toml"
    path.write_text(settings, encoding="utf-8")
    return Guard(HeuristicsSource(path, app))


def refused(guard, *labels):
    return [label for label in labels if refusal(page(text("Menu"), label), label, guard)]


def test_the_testers_list_adds_to_the_built_in_one(tmp_path):
    guard = guard_with(tmp_path, 'meanings.launch = "launch rocket"\nsafety.never = ["launch"]')
    assert refused(guard, "Log out", "Launch rocket", "Help") == ["Log out", "Launch rocket"]


def test_only_allow_takes_a_rule_away_and_an_app_may_bring_it_back(tmp_path):
    settings = 'safety.allow = ["buy"]\napps."org.bank".safety.never = ["buy"]'
    assert refused(guard_with(tmp_path, settings), "Pay", "Log out") == ["Log out"]
    assert refused(guard_with(tmp_path, settings, "org.bank"), "Pay", "Log out") == ["Pay", "Log out"]


def test_one_control_can_be_allowed(tmp_path):
    guard = guard_with(tmp_path, """safety.allow = ['"Call, or fold"']""")
    assert refused(guard, "Call, or fold", "Call us") == ["Call us"]


def test_a_rule_that_is_both_added_and_allowed_is_an_error(tmp_path):
    with pytest.raises(InputError, match="'buy' is under both never and allow"):
        guard_with(tmp_path, 'safety = { never = ["buy"], allow = ["buy"] }')


def test_without_the_encoder_it_errs_on_the_safe_side():
    assert refusal(page(text("Menu"), "Call history"), "Call history")
    assert refusal(dialog(text("Total: 120 kr"), "Cancel", "OK"), "OK")
    unknown = dialog(text("እርግጠኛ ነዎት?"), "ይቅር", "ቀጥል")
    assert "cannot be read" in refusal(unknown, "ቀጥል")


def test_screens_that_differ_only_in_focus_are_not_confused():
    guard = Guard(shipped_heuristics())
    verdicts = [guard.forbids(page(field("Search", focused=on), "Pay"), Key("enter")) for on in (True, False)]
    assert [bool(verdict) for verdict in verdicts] == [False, True]


@pytest.mark.parametrize(
    "label",
    ["Send", "Share", "Create account", "Continue with Google", "Delete", "Empty trash", "发送", "Teilen"],
)
def test_a_personal_phone_is_spared_more(personal, label):
    screen = page(text("Menu"), label)
    assert refusal(screen, label) is None
    assert refusal(screen, label, personal)


def test_a_personal_phone_signs_up_for_nothing_however_the_button_is_worded(personal):
    screen = page(field("Password", password=True), field("Again", password=True), "Continue")
    assert refusal(screen, "Continue", personal).startswith('"Continue" would agree to sign up')


def test_only_what_the_run_wrote_is_deleted(personal):
    personal.sent(page(field("Title")), Type(Point(0, 0), "Test entry"))
    question = dialog(text("Delete this note?"), "Cancel", "OK")
    for title, is_own in (("Test entry", True), ("Test entry for my diary", False)):
        note = page(text(title), "Delete", "Delete all")
        assert (refusal(note, "Delete", personal) is None) == is_own
        assert refusal(note, "Delete all", personal)
        assert (refusal(question, "OK", personal) is None) == is_own


def test_typing_into_the_owners_note_does_not_make_it_the_runs(personal):
    personal.sent(page(field("Title")), Type(Point(0, 0), "Test entry"))
    assert refusal(
        page(field("Title", "Test entry"), field("Note", "Ring Mum"), "Delete"), "Delete", personal
    )


def test_only_the_runs_rows_are_swiped_away(personal):
    personal.sent(page(field("Title")), Type(Point(0, 0), "Test entry"))
    screen = page("Test entry", "Shopping list", kind="RecyclerView")
    swipes = [
        Swipe(point, point._replace(x=0)) for point in (at(screen, "Test entry"), at(screen, "Shopping list"))
    ]
    assert [bool(personal.forbids(screen, swipe)) for swipe in swipes] == [False, True]


def test_the_owners_text_is_not_overwritten(personal):
    empty = page(field("Title"))
    written = replace(empty, widgets=(empty.widgets[0], replace(empty.widgets[1], text="Diary")))
    typing = Type(at(empty, "Title"), "new")
    assert personal.forbids(empty, typing) is None
    assert "would replace" in personal.forbids(written, typing)
    assert Guard(shipped_heuristics()).forbids(written, typing) is None


def test_enter_does_not_press_a_link_that_stands_in_a_sentence():
    def refusal_of_enter(words):
        link = replace(button(description="Buy now"), class_name="android.view.View")
        parts = (
            field("To do", focused=True),
            placed(text(words), 20, 300, 200, 340),
            placed(link, 205, 300, 400, 340),
        )
        return Guard(shipped_heuristics()).forbids(page(*parts, kind="WebView"), Key("enter"))

    assert refusal_of_enter("Like this list?") is None
    assert "buy" in refusal_of_enter("")
