"""The day that a cell names. A spreadsheet program saves `1990-01-15` again in its own country's way."""

import re
from contextlib import suppress
from datetime import date, datetime

ORDERS = {
    r"\d{4}([-/.])\d\d?\1\d\d?": ("%Y %m %d",),
    r"\d\d?\.\d\d?\.\d{4}": ("%d %m %Y",),
    r"\d\d?([-/])\d\d?\1\d{4}": ("%d %m %Y", "%m %d %Y"),
    r"\d\d?([- ])[A-Za-z]{3}\1\d{4}": ("%d %b %Y",),
}


def days_named(text: str) -> set[date]:
    """Empty if it is no date, and two if it is one like `01/02/1990`."""
    orders = next((orders for shape, orders in ORDERS.items() if re.fullmatch(shape, text)), ())
    days = set()
    for order in orders:
        with suppress(ValueError):
            days.add(datetime.strptime(re.sub(r"[-/.]", " ", text), order).date())
    return days
