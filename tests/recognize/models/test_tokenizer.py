import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from aurora_tui.recognize.models.tokenizer import (
    MAX_TOKENS,
    SPECIAL_PIECES,
    UNKNOWN_ID,
    SentenceTokenizer,
    save_tokenizer,
)

PIECES = ["▁log", "in", "▁in", "▁", "▁login", "密码", "▁longestpieceyet", "fi", *"logincestpyf密码"]


@pytest.fixture(scope="module")
def whole():
    """A tokenizer with the real one's rules, and all of a small vocabulary in memory."""
    scored = [(piece, -3 - number / 8) for number, piece in enumerate(PIECES)]
    tokenizer = Tokenizer(models.Unigram([*SPECIAL_PIECES, *scored], UNKNOWN_ID, byte_fallback=False))
    tokenizer.normalizer = normalizers.NFKC()
    splitters = [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(splitters)
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


@pytest.fixture(scope="module")
def light(whole, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tokenizer")
    whole.save(str(folder / "whole.json"))
    save_tokenizer(folder / "whole.json", folder)
    return SentenceTokenizer(folder)


@given(text=st.lists(st.sampled_from([*PIECES, " ", "ﬁ"]) | st.characters(codec="utf-8")).map("".join))
@example(text="")
@example(text="longestpieceyet \U0010fffd")
@example(text="log in " * MAX_TOKENS)
def test_the_ids_are_those_that_the_whole_vocabulary_gives(whole, light, text):
    assert light.ids(text) == whole.encode(text).ids
