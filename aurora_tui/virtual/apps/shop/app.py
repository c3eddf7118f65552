"""The shop's manifest."""

from aurora_tui.virtual.apps.shop import bugs, entry, goods, service, tabs
from aurora_tui.virtual.apps.shop.data import Data
from aurora_tui.virtual.kit import ui

APP = ui.App(
    "shop",
    "com.example.shop",
    [
        *(entry.Splash, entry.Intro, entry.Terms, entry.Login, entry.SignUp, entry.Ad),
        *(tabs.Catalog, tabs.Favorites, tabs.Cart, tabs.Account),
        *(goods.Search, goods.Product, goods.Photos),
        *(service.Address, service.Checkout, service.Support, service.Settings),
    ],
    data=Data,
    icon="shopping_bag",
    theme=ui.Theme("#c2401f"),
    bugs=bugs.ALL,
)
