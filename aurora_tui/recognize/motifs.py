"""The kinds of screen that ship with the tool. Titles follow the AURORA paper."""

MOTIFS: dict[str, str] = {
    "ad": "Advertisement",
    "calendar": "Calendar, time and weather",
    "catalog": "Catalog",
    "feed": "Feed",
    "form": "Form",
    "home": "Home menu",
    "list": "List",
    "login": "Log-in",
    "map": "Map",
    "onboarding": "Onboarding",
    "player": "Player",
    "popup": "Pop up",
    "product": "Product",
    "search": "Search",
    "settings": "Settings",
    "splash": "Splash",
    "terms": "Terms and conditions",
    "travel": "Travel booking",
    "message": "Type message",
    "viewer": "Viewer",
    "web": "Web browser",
}

# The label of a screen that fits no motif. It is neither trained on nor scored.
OTHER = "other"
