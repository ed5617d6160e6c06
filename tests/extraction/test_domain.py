import pytest

from webfoot.errors import WebfootError
from webfoot.extraction import segments
from webfoot.extraction.domain import Domain, load_domain
from webfoot.page import read_page


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "domain.yaml").write_bytes(text.encode(encoding))
    return load_domain(tmp_path / "domain.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_words_inherit_classes_and_stay_words(tmp_path, encoding):
    domain = load(
        tmp_path, "lexicon:\r\n  Answer: [no, ON, 010]\r\n  Oui: {parent: Answer, words: Sûr, }\r\n", encoding
    )
    assert [domain.classes(word) for word in ("No", "on", "010", "SÛR")] == [("Answer",)] * 3 + [("Oui", "Answer")]


def test_a_domain_survives_as_data():
    weather = load_domain("weather")
    again = Domain.from_data(weather.to_data(), "rules")
    assert (again.delimiters, again.lexicon) == (weather.delimiters, weather.lexicon)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lexikon: {}", '"lexikon" is unknown'),
        ("lexicon: {A: {parent: B}}", "its parent B is not in the lexicon"),
        ("lexicon: {A: {parent: B}, B: {parent: A}}", "its own ancestor"),
        ("lexicon: {A: [freezing rain]}", "not a single word"),
        ("lexicon:\n  A: [x]\n  A: [y]", 'line 3: the key "A" is there twice'),
        ("delimiters: [{level: 5, start: x}]", "delimiter 1: give a `level`"),
        ("delimiters: [{level: 3, start: '('}]", "not a valid expression"),
        ("delimiters: [{level: 3, start: '{Day}'}]", "no words of the class Day"),
        ("delimiters: [{level: 3, start: '(a{999}){999}'}]", "counted repeats"),
        ("lexicon: {A: &a [x], B: *a}", "aliases"),
        ("[" * 30 + "]" * 30, "deeper than the limit"),
        ("[" * 100_000, "nesting"),
        ("lexicon:\n\tA: x", "line 2: this is not valid YAML"),
        ("\x00", "not valid YAML"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(WebfootError, match=message):
        load(tmp_path, text)


def test_an_unknown_name_lists_the_shipped_domains():
    with pytest.raises(WebfootError, match=r"\(weather\)"):
        load_domain("wether")


def test_a_delimiter_that_backtracks_without_end_is_stopped(monkeypatch):
    monkeypatch.setattr(segments, "PATTERN_SECONDS", 0.05)
    domain = Domain.from_data({"delimiters": [{"level": "3p", "start": "(a|aa)+$"}]}, "test")
    with pytest.raises(WebfootError, match="Simplify it"):
        segments.segment(read_page("a" * 80 + "b"), domain)
