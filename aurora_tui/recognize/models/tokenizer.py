"""Splits a text into the sentence encoder's tokens, without holding the whole vocabulary in memory.

`tokenizers` needs 300 MB for the model's 250,000 pieces. So the pieces stay in a sorted file, and the library
is given only those that occur in the text at hand. It could have chosen no others.
"""

import json
import threading
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.models import Unigram

RULES_FILE = "tokenizer.json"
PIECES_FILE = "pieces.npy"
SCORES_FILE = "piece_scores.npy"
IDS_FILE = "piece_ids.npy"
MAX_TOKENS = 64
MAX_PIECE_LENGTH = 16
SPECIAL_PIECES = [("<s>", 0.0), ("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0)]
"""The start of the model's vocabulary. The rules name these by position, so every text is given them."""
UNKNOWN_ID = 3


def save_tokenizer(source: Path, folder: Path) -> None:
    """Split the hub's `tokenizer.json` into its rules and its sorted vocabulary, and save both."""
    rules = json.loads(source.read_bytes())
    entries = [(piece, score, number) for number, (piece, score) in enumerate(rules["model"]["vocab"])]
    pieces, scores, ids = zip(*sorted(entries[len(SPECIAL_PIECES) :]), strict=True)
    np.save(folder / PIECES_FILE, np.array(pieces))
    np.save(folder / SCORES_FILE, np.array(scores, np.float32))
    np.save(folder / IDS_FILE, np.array(ids, np.int32))
    rules["model"]["vocab"] = SPECIAL_PIECES
    rules |= {"added_tokens": [], "padding": None}
    (folder / RULES_FILE).write_text(json.dumps(rules), encoding="utf-8")


class SentenceTokenizer:
    """The tokenizer that `save_tokenizer` left in a folder. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / RULES_FILE))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._pieces = np.load(folder / PIECES_FILE, mmap_mode="r")
        self._scores = np.load(folder / SCORES_FILE)
        self._ids = np.load(folder / IDS_FILE)
        self._lock = threading.Lock()

    def ids(self, text: str) -> list[int]:
        """The model's ids for a text, with those of its start and end. A long text is cut short."""
        with self._lock:
            rows = self._rows_in(text)
            pieces = zip(self._pieces[rows].tolist(), self._scores[rows].tolist(), strict=True)
            self._tokenizer.model = Unigram([*SPECIAL_PIECES, *pieces], UNKNOWN_ID, byte_fallback=False)
            positions = self._tokenizer.encode(text).ids
        ids = [*range(len(SPECIAL_PIECES)), *self._ids[rows].tolist()]
        return [ids[position] for position in positions]

    def _rows_in(self, text: str) -> NDArray[np.intp]:
        """The rows of the vocabulary whose pieces occur in the text."""
        words = self._tokenizer.pre_tokenizer.pre_tokenize_str(self._tokenizer.normalizer.normalize_str(text))
        parts = {
            word[start : start + length]
            for word, _ in words
            for start in range(len(word))
            for length in range(1, MAX_PIECE_LENGTH + 1)
        }
        wanted = np.array(sorted(parts), self._pieces.dtype)
        rows: NDArray[np.intp] = np.searchsorted(self._pieces, wanted).clip(max=len(self._pieces) - 1)
        return np.unique(rows[self._pieces[rows] == wanted])
