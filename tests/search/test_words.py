import unicodedata

import pytest
from hypothesis import given, strategies as st

from webfoot.search.morphology import morphology
from webfoot.search.words import Words


@given(st.lists(st.text(max_size=30) | st.text("ae\u0301\xad 東ー\n-", max_size=12), max_size=4))
def test_words_are_the_text_at_their_offsets(texts):
    words, joined = Words(*texts), "\n".join(texts)
    assert words.strings == [joined[start:end] for start, end in zip(words.start, words.end, strict=True)]
    assert words.strings == [word for text in texts for word in Words(text).strings]


@pytest.mark.parametrize(
    ("lang", "spellings"),
    [
        ("fr", ["élèves", "ELEVE", unicodedata.normalize("NFD", "élève")]),
        ("fr", ["cœur", "coeurs"]),
        ("fr", ["régulières", "regulier"]),
        ("de", ["Straße", "STRASSEN", "Stra\xadße"]),
        ("de", ["Häuser", "Haeuser", "hauser"]),
        ("pt", ["informação", "informacoes"]),
        ("ru", ["новый", "новая"]),
        ("en", ["ﬁles", "ＦＩＬＥ"]),
        ("ja", ["ガ", "ｶﾞ", "カ\u3099"]),
    ],
)
def test_spellings_of_a_word_share_a_stem(lang, spellings):
    found = [morphology(lang).keys(word).stem for word in Words(*spellings).strings]
    assert len(found) == len(spellings)
    assert len(set(found)) == 1
