"""What each motif looks like, in words that the CLIP text encoder can compare with a picture."""

TEMPLATES = ("a screenshot of {} in an android app", "mobile app ui: {}")

DESCRIPTIONS: dict[str, tuple[str, ...]] = {
    "ad": (
        "a full-screen advertisement with an install button",
        "an interstitial ad for a game with a close button",
        "an upgrade to premium subscription offer",
        "a promotion with a discount coupon",
    ),
    "calendar": (
        "a calendar",
        "a date picker",
        "a time picker",
        "an alarm clock or timer",
        "a weather forecast",
    ),
    "catalog": (
        "a grid of product pictures",
        "a gallery of photo thumbnails",
        "a grid of wallpapers",
        "shelves of album and book covers",
    ),
    "feed": ("a news feed", "a social media timeline of posts", "a list of headlines with thumbnails"),
    "form": (
        "a registration form with many input fields",
        "an edit profile form",
        "a checkout address form",
        "a calculator with input fields",
        "a form to add a new entry",
    ),
    "home": ("an open navigation drawer", "a main menu with big buttons", "a dashboard with a grid of icons"),
    "list": ("a plain list of text rows", "an empty list with no items", "a list of contacts or files"),
    "login": (
        "a login screen with email and password",
        "sign in with facebook or google buttons",
        "a forgot password screen",
        "entering a pin or verification code",
    ),
    "map": ("a street map", "google maps with location pins", "a satellite map"),
    "onboarding": (
        "an onboarding intro slide with page dots",
        "a welcome screen with a get started button",
        "a tutorial overlay with coach marks",
        "choosing your language or interests",
    ),
    "player": (
        "a music player with play and pause buttons",
        "a video player",
        "a voice recorder",
        "a radio player",
    ),
    "popup": (
        "an alert dialog",
        "a permission request dialog",
        "an open overflow menu",
        "a share bottom sheet",
    ),
    "product": (
        "a product detail page",
        "a user profile page",
        "a recipe page",
        "details of a place or a movie",
    ),
    "search": ("a search box with a keyboard", "search suggestions", "search results", "search filters"),
    "settings": ("a settings screen with switches", "preferences with check boxes", "notification settings"),
    "splash": ("a splash screen with a logo", "a loading spinner", "a blank screen"),
    "terms": ("terms and conditions", "a privacy policy", "a license agreement with an accept button"),
    "travel": ("a flight search", "booking a hotel with dates and guests", "booking a train, bus or taxi"),
    "message": (
        "a chat conversation",
        "composing an email",
        "writing a comment",
        "a note editor with a keyboard",
    ),
    "viewer": ("a full-screen photo", "an article to read", "a page of a document", "a camera viewfinder"),
    "web": ("a web browser with an address bar", "a website in chrome", "a web page"),
}
