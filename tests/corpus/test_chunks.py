import pytest
from hypothesis import given, settings, strategies as st

import webfoot


def document(paragraphs, lang="en"):
    text = "\n\n".join(text for _, text in paragraphs)
    return webfoot.Document("p", None, None, None, lang, text, levels=[level for level, _ in paragraphs])


def test_chunks_stay_in_their_sections_and_carry_their_headings():
    one = document(
        [(1, "Port"), (2, "Tides"), (0, "Ebb."), (0, "Flow."), (2, "Fees"), (3, "Berths"), (0, "Ten."), (1, "Index")]
    )
    assert [(chunk.headings, chunk.text) for chunk in one.chunks()] == [
        (("Port", "Tides"), "Port\n\nTides\n\nEbb.\n\nFlow."),
        (("Port", "Fees", "Berths"), "Fees\n\nBerths\n\nTen."),
        (("Index",), "Index"),
    ]


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["The tide had turned.", "Then Dr. J. Lee sailed.[1]", '"Is it so late?" he said.']),
        ("de", ["Die Flut kam früh.", "Am 3. Mai fuhr er ab."]),
        ("ja", ["港の底に砂がたまって、船が入りにくい。", "工事は三か月ぐらいかかる予定です。"]),
    ],
)
def test_a_long_paragraph_is_cut_between_sentences(lang, sentences):
    text = ("" if lang == "ja" else " ").join(sentences)
    assert [chunk.text for chunk in document([(0, text)], lang).chunks(33)] == sentences


PARAGRAPH = st.lists(st.sampled_from(["a", "Word", "x" * 30, ". ", " ", "\n y", "。"]), max_size=20).map("z".join)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0, 0, 1, 2]), PARAGRAPH.map("t{}t".format))), st.integers(20, 80))
def test_chunks_fit_and_lose_nothing(paragraphs, size):
    one = document(paragraphs)
    chunks = one.chunks(size)
    assert all(0 < len(chunk.text) <= size and chunk.text == one.text[chunk.start : chunk.end] for chunk in chunks)
    assert "".join("".join(chunk.text for chunk in chunks).split()) == "".join(one.text.split())


def test_a_size_too_small_is_refused():
    with pytest.raises(webfoot.UsageError, match="at least 20"):
        document([]).chunks(0)
