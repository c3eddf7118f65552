"""Ask which motif a screen is."""

from textual.dom import DOMNode

from aurora_tui.recognize.dataset.store import SaveOutcome
from aurora_tui.recognize.motifs import MOTIFS, OTHER
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.screen import Screen
from aurora_tui.tui.background import tell
from aurora_tui.tui.dialogs.choose import Chooser, ChooserItem
from aurora_tui.tui.labeller import Labeller

TITLES = MOTIFS | {OTHER: "None of these"}
SAVED = {
    SaveOutcome.ADDED: "Saved to",
    SaveOutcome.DUPLICATE: "Already in",
    SaveOutcome.RELABELLED: "Moved to",
}


async def ask_motif(node: DOMNode, labeller: Labeller, title: str, ranking: Ranking | None) -> str | None:
    """The motif that the tester chooses, or None if they cancel. A new name is added to the dataset."""
    likeliest = [guess.motif for guess in ranking.guesses] if ranking else []
    items = [
        ChooserItem(motif, TITLES.get(motif, "Your own"))
        for motif in dict.fromkeys(likeliest + labeller.motifs)
    ]
    chooser = Chooser(title, items, hint="Type to filter, or name a motif of your own", new="a new motif")
    name = await node.app.push_screen_wait(chooser)
    return await labeller.add_motif(name) if name else None


async def save_screen(node: DOMNode, labeller: Labeller, screen: Screen, motif: str) -> None:
    """Save a screen to the dataset, and show a toast that says where it went."""
    saved = await labeller.save(screen, motif)
    tell(node, f"{SAVED[saved.outcome]} dataset/{saved.entry.motif}.")
