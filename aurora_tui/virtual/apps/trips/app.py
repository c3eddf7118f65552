"""The manifest of trips."""

from aurora_tui.virtual.apps.trips import account, booking, bugs, entry, guide, planning, stays, tabs
from aurora_tui.virtual.apps.trips.data import Data
from aurora_tui.virtual.kit import ui

APP = ui.App(
    "trips",
    "com.example.trips",
    [
        *(entry.Splash, entry.Terms, entry.Interests, entry.Welcome, entry.Email, entry.Password),
        *(tabs.Start, tabs.Wishlist, tabs.Trips, tabs.Account),
        *(booking.StaySearch, booking.Destinations, booking.Results, booking.Advert),
        *(stays.StayDetails, stays.Photos, stays.Map),
        *(planning.TripForm, planning.TripDetails, planning.Note, planning.Packing),
        *(guide.Magazine, guide.Article, guide.Forecast, guide.Help),
        *(account.Profile, account.Settings),
    ],
    data=Data,
    icon="flight",
    theme=ui.Theme("#00796b"),
    toolkit="compose",
    bugs=bugs.ALL,
)
