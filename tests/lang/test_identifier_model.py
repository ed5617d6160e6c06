import pytest

from webfoot.lang import identifier_model
from webfoot.lang.identifier_model import load_identifier

TEXT = "Les éoliennes tournent au large des côtes bretonnes."


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(identifier_model, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "webfoot"


def test_the_cached_model_gives_the_same_odds_and_is_mended_when_cut_short(cache):
    unpacked = load_identifier().rank(TEXT)
    assert load_identifier().rank(TEXT) == unpacked
    (path,) = cache.glob("*/moves.npy")
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    assert load_identifier().rank(TEXT) == unpacked
    assert path.read_bytes() == whole


def test_languages_are_identified_where_the_cache_cannot_be_written(cache):
    cache.write_text("A file, where a folder should be.")
    assert load_identifier().classify(TEXT)[0] == "fr"
