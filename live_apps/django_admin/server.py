"""The admin's server: `seed DATA` or `serve DATA PORT`."""

from pathlib import Path

from django.apps import apps
from django.contrib import admin
from django.urls import URLResolver, path

from live_apps.django_site import CONTEXT_PROCESSORS, Settings, run

CONTRIB = (
    "admin",
    "auth",
    "contenttypes",
    "flatpages",
    "messages",
    "redirects",
    "sessions",
    "sites",
    "staticfiles",
)
GROUPS = ("Authors", "Editors", "Support")
PEOPLE = (("Mira", "Oakhollow", "Authors"), ("Tobin", "Fernwick", "Editors"), ("Wren", "Ashgrove", "Support"))
PAGES = (("/about/", "About us"), ("/hours/", "Opening hours"), ("/returns/", "Returns"))
REDIRECTS = (("/company/", "/about/"), ("/refunds/", "/returns/"))


def own_settings(_data: Path) -> Settings:
    """The Django settings that the admin adds to the common ones."""
    return {
        "INSTALLED_APPS": [f"django.contrib.{name}" for name in CONTRIB],
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": CONTEXT_PROCESSORS},
            }
        ],
    }


def routes() -> list[URLResolver]:
    """The site's URL patterns: only the admin's."""
    # There is no public site for "View site" and "View on site" to open.
    admin.site.site_url = None
    admin.site.get_model_admin(apps.get_model("flatpages.FlatPage")).view_on_site = False
    return [path("admin/", admin.site.urls)]


def seed() -> None:
    """Create the first users, groups, sites, pages and redirects."""
    users, groups, sites, pages, redirects = (
        apps.get_model(name).objects
        for name in ("auth.User", "auth.Group", "sites.Site", "flatpages.FlatPage", "redirects.Redirect")
    )
    users.create_superuser("admin", "admin@example.com", "Tulip-4821")
    for name in GROUPS:
        groups.create(name=name)
    for first, last, group in PEOPLE:
        user = users.create_user(
            first.lower(), f"{first.lower()}@example.com", first_name=first, last_name=last
        )
        user.groups.add(groups.get(name=group))
    sites.update(name="Main site")
    main = sites.get()
    sites.create(domain="news.example.com", name="Newsroom")
    for url, title in PAGES:
        pages.create(url=url, title=title, content=f"<h1>{title}</h1>").sites.add(main)
    for old, new in REDIRECTS:
        redirects.create(site=main, old_path=old, new_path=new)


if __name__ == "__main__":
    run(own_settings, routes, seed)
