"""Turns the descriptions of the motifs into vectors, with SigLIP's text tower."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec

import numpy as np

from aurora_tui.built_in import shipped_path
from aurora_tui.errors import ModelError
from aurora_tui.recognize.clip.classifier import WEIGHTS
from aurora_tui.recognize.light.weights import Arrays, Floats, load_parts
from aurora_tui.recognize.models.manifest import HubModel, Progress, pinned_model
from aurora_tui.recognize.training import INSTALL_EXTRA

TEXT_LENGTH = 64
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
OWNERS = [motif for motif, descriptions in DESCRIPTIONS.items() for _ in descriptions]
TEMPLATES = ("a screenshot of {} in an android app", "mobile app ui: {}")
PROMPTS = [[t.format(d) for t in TEMPLATES] for descriptions in DESCRIPTIONS.values() for d in descriptions]


def prompts_for(motifs: Sequence[str], progress: Progress) -> Arrays:
    """The weights of `Prompts`: a vector for each description, and each motif's share in it."""
    model = pinned_model("image-encoder")
    source = hashlib.sha256(repr((model.revision, PROMPTS)).encode()).hexdigest()
    vectors = _shipped_vectors(source)
    if vectors is None:
        vectors = _encode(model, progress)
    # A tester's own motif has no description, so it gets the average of them all.
    owned = np.array([[owner == motif or motif not in DESCRIPTIONS for owner in OWNERS] for motif in motifs])
    shares = owned / owned.sum(axis=1, keepdims=True)
    return {"source": np.array(source), "vectors": vectors.astype(np.float16), "shares": shares}


def no_prompts(motifs: Sequence[str]) -> Arrays:
    """The weights of `Prompts` that have no opinion, for a user's own encoder, whose text tower we lack."""
    return {"vectors": np.zeros((0, 0)), "shares": np.zeros((len(motifs), 0))}


def _shipped_vectors(source: str) -> Floats | None:
    """The shipped vectors if the descriptions are unchanged, which spares downloading the text tower."""
    with suppress(ModelError, KeyError):
        shipped = load_parts(shipped_path("models") / WEIGHTS)["prompts"]
        if str(shipped["source"]) == source:
            return shipped["vectors"]
    return None


def _encode(model: HubModel, progress: Progress) -> Floats:
    if not find_spec("transformers"):
        raise ModelError(f"New descriptions of motifs need transformers. {INSTALL_EXTRA}")
    import torch
    from transformers import AutoTokenizer, SiglipTextModel, logging

    logging.set_verbosity_error()  # It would list every weight of the image tower as unexpected.
    try:
        tokenizer = AutoTokenizer.from_pretrained(model.repo, revision=model.revision)
        tower = SiglipTextModel.from_pretrained(model.repo, revision=model.revision)
    except OSError as error:
        raise ModelError(f"Could not download the text tower of {model.repo}; try again.") from error
    vectors = []
    for wordings in PROMPTS:
        ids = tokenizer(wordings, padding="max_length", max_length=TEXT_LENGTH, return_tensors="pt").input_ids
        with torch.no_grad():
            vectors.append(torch.nn.functional.normalize(tower(ids).pooler_output).mean(dim=0).numpy())
        progress("Reading the descriptions of motifs", len(vectors), len(PROMPTS))
    return np.stack(vectors)
