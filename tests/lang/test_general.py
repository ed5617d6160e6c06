import pytest
import wordfreq

from webfoot.lang.dictionaries import lemma_dictionary
from webfoot.lang.general import markers, per_million


@pytest.mark.parametrize("lang", ["fr", "da"])  # Danish has only the small list.
def test_rates_are_those_that_wordfreq_gives(lang):
    listed = [(word, rate) for word, rate in wordfreq.get_frequency_dict(lang).items() if word.isalpha()][::500]
    words, rates = zip(*listed, strict=True)
    assert per_million(words, lang).tolist() == pytest.approx([1e6 * rate for rate in rates])


def test_a_language_that_wordfreq_lacks_does_not_get_a_neighbours_words():
    assert per_million(["der", "und"], "gsw").tolist() == [0, 0]
    assert markers("gsw") == {}


@pytest.mark.parametrize(("lang", "word"), [("no", "ikke"), ("hr", "kuća"), ("sr", "кућа"), ("de", "straße")])
def test_wordfreqs_aliases_and_spellings_hold(lang, word):
    assert per_million([word], lang)[0] == pytest.approx(1e6 * wordfreq.word_frequency(word, lang), rel=0.01)
    assert per_million([word], lang)[0] > 10


def test_simplemma_gives_a_mapping_of_strings_or_refuses_the_language():
    dictionary = lemma_dictionary("da")
    assert dictionary["husene"] == "hus" and isinstance(next(iter(dictionary)), str)
    assert lemma_dictionary("gsw") == {}
