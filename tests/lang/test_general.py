import pytest
import wordfreq

from webfoot.lang.general import markers, per_million


@pytest.mark.parametrize("lang", ["fr", "da"])  # Danish has only the small list.
def test_rates_are_those_that_wordfreq_gives(lang):
    listed = [(word, rate) for word, rate in wordfreq.get_frequency_dict(lang).items() if word.isalpha()][::500]
    words, rates = zip(*listed, strict=True)
    assert per_million(words, lang).tolist() == pytest.approx([1e6 * rate for rate in rates])


def test_a_language_that_wordfreq_lacks_does_not_get_a_neighbours_words():
    assert per_million(["der", "und"], "gsw").tolist() == [0, 0]
    assert markers("gsw") == {}
