"""What a dump says of a page, by the rules of Chromium on Android."""

from aurora_tui.screen import Box, Point
from aurora_tui.screen.actions import Swipe
from tests.virtual.browser.user import eventually


def test_nodes_have_androids_classes_and_labels(user):
    user.open(
        """<title>Shop</title><h1>Tea</h1><p>Green <b>leaf</b></p>
        <a href="/basket.html" id="to-basket">Basket</a>
        <a href="/help.html" style="display:block;height:9px"></a><img alt="A cup" width=20 height=20>
        <button aria-label="Close">x</button><button disabled><span>Buy</span> now</button>
        <label>Name <input placeholder="Ann"></label><input type=password value=hunter2 id=word>
        <input type=checkbox checked><ul><li onclick="">First</ul><select><option>Red</select>"""
    )
    assert user.sees('WebView "Shop"').parent == user.find("WebView")[0].index
    assert user.find('TextView "Tea"')
    link = user.sees('desc="Basket"')
    assert (link.kind, link.text, link.resource_id, link.clickable) == ("View", "", "to-basket", True)
    assert [child.text for child in user.screen.children(link)] == ["Basket"]
    assert user.find('desc="help" clickable')
    assert user.sees('Image desc="A cup"').text == ""
    assert user.sees('Button desc="Close"').text == ""
    assert user.screen.children(user.sees('Button "Buy now" disabled clickable')) == ()
    assert user.sees('EditText hint="Name Ann"').text == ""
    assert (user.sees("#word").text, user.sees("#word").password) == ("•••••••", True)
    assert user.find("CheckBox checked")
    assert user.find('clickable has "First" child of ListView')
    assert user.screen.children(user.sees('View "Red" clickable')) == ()


def test_a_dump_tells_nothing_that_a_phone_would_not_see(user):
    user.open(
        """<button class="save" name="save" data-testid="save">Go</button><p aria-hidden=true>Decoration</p>
        <p style="display:none">Gone</p><p style="visibility:hidden">Unseen</p>
        <div style="height:0;overflow:hidden"><p>Folded</p></div><p style="margin-top:3000px">Below</p>"""
    )
    assert user.sees('Button "Go"').resource_id == ""
    assert [widget.label for widget in user.screen.top if widget.label] == ["Go"]


def test_boxes_are_where_the_picture_has_them_in_frames_and_after_scrolling(user):
    user.open(
        """<body style="margin:0;height:3000px"><p style="position:fixed;top:0;margin:0">Pinned</p>
        <iframe src="/inner" style="position:absolute;left:50px;top:400px;border:5px solid"></iframe>""",
        inner="""<body style="margin:10px">
        <button style="all:unset;display:block;width:40px;height:30px;background:#00f"></button>""",
    )
    assert user.sees("Button").box == Box(130, 878, 210, 938)
    pinned = user.sees('"Pinned"').box
    user.device.perform(Swipe(Point(600, 700), Point(600, 300)))

    def is_scrolled_and_drawn_there():
        box = user.sees("Button").box
        red, _, blue = user.device.screenshot().image().getpixel(box.centre)
        return 200 < box.top < 700 and red < 30 < 220 < blue

    # On a busy machine, the page may still be moving.
    assert eventually(is_scrolled_and_drawn_there)
    assert user.sees('"Pinned"').box == pinned


def test_only_what_has_more_to_show_is_scrollable(user):
    rows = "".join(f"<p>Row {number}</p>" for number in range(30))
    user.open(
        f'<div id=long style="height:200px;overflow:auto">{rows}</div><p id=short style="overflow:auto">A'
    )
    long = user.sees("#long")
    assert user.find("scrollable") == [long]
    assert not user.find('"Row 8"')
    user.device.perform(Swipe(Point(300, long.box.bottom - 10), Point(300, long.box.top + 10)))
    user.sees('"Row 8"')


def test_changes_that_touch_no_attribute_are_seen(user):
    user.open(
        """<input id=field><div id=host></div>
        <script>const root = host.attachShadow({mode: "closed"})</script>
        <button onclick="field.value = 'set'">Set</button>
        <button onclick="root.innerHTML = 'shadow'">Grow</button>"""
    )
    user.tap('"Set"')
    user.sees('#field "set"')
    user.tap('"Grow"')
    user.sees('"shadow"')


def test_a_page_of_any_depth_is_read(user):
    user.open("""<button>Top</button><script>
        let inner = document.body;
        for (let id = 0; id < 600; id++)
            inner = inner.appendChild(Object.assign(document.createElement("div"), {id}));
        inner.innerHTML = "Deep";
    </script>""")
    assert user.sees('"Top"').kind == "Button"
