import pytest
from py3langid import langid

from webfoot.lang import identifier_model
from webfoot.lang.identifier_model import Identifier

TEXT = "Les éoliennes tournent au large des côtes bretonnes."


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(identifier_model, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "webfoot"


def odds(identifier, text):
    best = {}
    for lang, value in zip(identifier.languages, identifier.log_odds(text).tolist(), strict=True):
        best[lang] = max(value, best.get(lang, value))
    return best


def test_the_odds_are_those_of_py3langid():
    ours, theirs = Identifier(), langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE)
    for text in (
        TEXT,
        TEXT.upper(),
        TEXT * 9,
        "e\u0301te\u0301 \0 the",
        "风力发电机在海上转动。",
        "Ветар дува с мора.",
    ):
        assert odds(ours, text) == pytest.approx(dict(theirs.rank(text)), rel=1e-5)


def test_the_cached_model_gives_the_same_odds_and_is_mended_when_cut_short(cache):
    unpacked = odds(Identifier(), TEXT)
    assert odds(Identifier(), TEXT) == unpacked
    (path,) = cache.glob("*/moves.npy")
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    assert odds(Identifier(), TEXT) == unpacked
    assert path.read_bytes() == whole


def test_languages_are_identified_where_the_cache_cannot_be_written(cache):
    cache.write_text("A file, where a folder should be.")
    found = odds(Identifier(), TEXT)
    assert max(found, key=found.get) == "fr"
