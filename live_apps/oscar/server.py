"""The shop's server: `seed DATA` or `serve DATA PORT`."""

import shutil
from decimal import Decimal
from pathlib import Path

import oscar
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.urls import URLPattern, URLResolver, include, path
from django.views.static import serve
from oscar import defaults

from live_apps.django_site import CONTEXT_PROCESSORS, MIDDLEWARE, Settings, run

PRODUCTS = {
    "Kitchen": (
        ("Copper Kettle", "42.00", "Boils a litre and whistles."),
        ("Bread Knife", "18.50", "A long blade with a beech handle."),
        ("Linen Apron", "9.75", "It has two deep pockets."),
        ("Stand Mixer", "129.00", "Six speeds and a steel bowl."),
    ),
    "Garden": (
        ("Watering Can", "14.25", "Holds five litres."),
        ("Hand Trowel", "6.50", "For pots and borders."),
        ("Teak Bench", "210.00", "Seats three."),
        ("Bird Feeder", "23.00", "Hangs from any branch."),
    ),
    "Stationery": (
        ("Fountain Pen", "35.00", "A fine nib, and blue ink."),
        ("Pocket Notebook", "4.20", "Eighty ruled pages."),
        ("Desk Lamp", "57.00", "Its arm bends both ways."),
        ("Brass Ruler", "11.00", "Thirty centimetres long."),
    ),
}
# Oscar asks a CDN for jQuery before it falls back on its own copy.
LOCAL_JQUERY = """{% extends "oscar/base.html" %}{% load static %}
{% block cdn_scripts %}<script src="{% static 'oscar/js/jquery/jquery.min.js' %}"></script>{% endblock %}"""


def own_settings(data: Path) -> Settings:
    """The Django settings that the shop adds to the common ones."""
    loaders = [
        ("django.template.loaders.locmem.Loader", {"oscar/base.html": LOCAL_JQUERY}),
        "django.template.loaders.app_directories.Loader",
    ]
    return {name: value for name, value in vars(defaults).items() if name.startswith("OSCAR_")} | {
        "AUTHENTICATION_BACKENDS": ["oscar.apps.customer.auth_backends.EmailBackend"],
        # The catalogue is a filtered search, which Haystack's simple backend answers with nothing.
        # Only seeding writes the index, so a reset need not restore it.
        "HAYSTACK_CONNECTIONS": {
            "default": {
                "ENGINE": "haystack.backends.whoosh_backend.WhooshEngine",
                "PATH": str(data / "index"),
            }
        },
        "INSTALLED_APPS": [*oscar.INSTALLED_APPS, "sorl.thumbnail"],
        "LANGUAGE_CODE": "en-gb",
        "LANGUAGES": [("en-gb", "English")],
        "LOGIN_REDIRECT_URL": "/accounts/",
        "MEDIA_ROOT": data / "media",
        "MEDIA_URL": "/media/",
        "MIDDLEWARE": [*MIDDLEWARE, "oscar.apps.basket.middleware.BasketMiddleware"],
        # With Whoosh, facets are labelled with word stems and "None".
        "OSCAR_SEARCH_FACETS": {"fields": {}, "queries": {}},
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "OPTIONS": {
                    "loaders": [("django.template.loaders.cached.Loader", loaders)],
                    "context_processors": [
                        *CONTEXT_PROCESSORS,
                        "django.template.context_processors.i18n",
                        "oscar.apps.search.context_processors.search_form",
                        "oscar.apps.checkout.context_processors.checkout",
                        "oscar.apps.communication.notifications.context_processors.notifications",
                        "oscar.core.context_processors.metadata",
                    ],
                },
            }
        ],
    }


def routes() -> list[URLPattern | URLResolver]:
    """The site's URL patterns: the shop's, and one for its pictures."""
    return [
        path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
        path("", include(apps.get_app_config("oscar").urls[0])),
    ]


def seed() -> None:
    """Create the first products, a customer with a wish list, a review and the search index."""
    settings.MEDIA_ROOT.mkdir()
    shutil.copy(finders.find(f"oscar/img/{settings.OSCAR_MISSING_IMAGE_URL}"), settings.MEDIA_ROOT)
    apps.get_model("address.Country").objects.create(
        iso_3166_1_a2="US", printable_name="United States", is_shipping_country=True
    )
    customer = apps.get_model("auth.User").objects.create_user(
        "mira", "mira@example.com", "Maple-7305", first_name="Mira", last_name="Oakhollow"
    )
    _stock_the_shop()
    kettle = apps.get_model("catalogue.Product").objects.get(title="Copper Kettle")
    customer.wishlists.create(name="Birthday").add(kettle)
    kettle.reviews.create(
        name="Tobin", email="tobin@example.com", score=4, title="Quick to boil", body="The handle stays cool."
    )
    call_command("update_index", verbosity=0)


def _stock_the_shop() -> None:
    goods = apps.get_model("catalogue.ProductClass").objects.create(name="Goods")
    partner = apps.get_model("partner.Partner").objects.create(name="Warehouse")
    for name, rows in PRODUCTS.items():
        category = apps.get_model("catalogue.Category").add_root(name=name)
        for title, price, description in rows:
            product = goods.products.create(title=title, description=description)
            product.categories.add(category)
            product.stockrecords.create(
                partner=partner, partner_sku=product.slug, price=Decimal(price), num_in_stock=500
            )


if __name__ == "__main__":
    run(own_settings, routes, seed)
