"""The day that a cell names. A spreadsheet program saves `1990-01-15` again in its own country's way."""

import re
from contextlib import suppress
from datetime import date, datetime

ORDERS = {
    r"\d{4}([-/.])\d\d?\1\d\d?": ("%Y %m %d",),
    r"\d\d?\.\d\d?\.\d{4}": ("%d %m %Y",),
    r"\d\d?([-/])\d\d?\1\d{4}": ("%d %m %Y", "%m %d %Y"),
    r"\d\d?([- ])[A-Za-z]{3,9}\1\d{4}": ("%d %b %Y", "%d %B %Y"),
    r"[A-Za-z]{3,9} \d\d?,? \d{4}": ("%b %d %Y", "%B %d %Y"),
}
MIDNIGHT = re.compile(r"[ T](0?0:00(:00)?|12:00(:00)? AM)\Z")
SHORT_YEAR = re.compile(r"\d\d?([-/.])(\d\d?|[A-Za-z]{3})\1\d\d")


def days_named(text: str) -> set[date]:
    """Empty if it is no date, and two if it is one like `01/02/1990`."""
    text = MIDNIGHT.sub("", text)
    orders = next((orders for shape, orders in ORDERS.items() if re.fullmatch(shape, text)), ())
    days = set()
    for order in orders:
        with suppress(ValueError):
            days.add(datetime.strptime(re.sub(r"[-/.,]", " ", text), order).date())
    return days


def lacks_century(text: str) -> bool:
    return bool(SHORT_YEAR.fullmatch(MIDNIGHT.sub("", text)))
