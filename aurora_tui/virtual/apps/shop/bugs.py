"""The bugs seeded in the shop."""

from aurora_tui.virtual.kit import ui

WRONG_PRODUCT = ui.Bug("shop-wrong-product", "Once the catalog is sorted, a card opens another product.")
CART_COUNT = ui.Bug("shop-cart-count", "The cart's count of items ignores quantities.")
FAVORITE_KEPT = ui.Bug("shop-favorite-kept", "A product whose heart is turned off stays in Favorites.")
NOT_FOUND = ui.Bug("shop-not-found", "Search does not find products that are in the cart.")
BUTTON_MISSING = ui.Bug("shop-button-missing", "Add to cart is missing after a look at the photos.")
REVIEW_LOST = ui.Bug("shop-review-lost", "A review is not saved once another color has been chosen.")
REVIEW_CRASH = ui.Bug("shop-review-crash", "Saving an empty review crashes the app.", "crash")

ALL = (WRONG_PRODUCT, CART_COUNT, FAVORITE_KEPT, NOT_FOUND, BUTTON_MISSING, REVIEW_LOST, REVIEW_CRASH)
