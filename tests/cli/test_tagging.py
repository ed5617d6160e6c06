import itertools
import json

import pytest

from webfoot.api.tagging import tag, train_tagger
from webfoot.errors import UsageError, WebfootError

NOUNS = ["bolt", "drak", "fim", "gurp", "klen", "morv", "plit", "snod", "trub", "vask"]


def treebank(nouns):
    """A made-up language, in which plurals end in -ok and verbs in -ire."""
    sentences = (
        f"1\tta\tta\tDET\n2\t{a}ok\t{a}\tNOUN\n3\t{b}ire\t{b}a\tVERB\n4\t{b}\t{b}\tNOUN\n5\t.\t.\tPUNCT\n"
        for a, b in itertools.product(nouns, repeat=2)
    )
    return "\n".join(sentences)


def test_tag_keeps_the_order_of_languages_and_counts_the_others(cli, tmp_path):
    texts = {
        "a": "Les éoliennes tournent au large des côtes bretonnes.",
        "b": "Hän asuu Helsingissä ja opiskelee yliopistossa.",
        "c": "The turbines are turning off the coast of the island.",
        "d": "Les pommes de terre poussent dans les champs voisins.",
    }
    (tmp_path / "texts.jsonl").write_text("\n".join(json.dumps({"id": id, "text": texts[id]}) for id in texts))
    done = cli("tag", "texts.jsonl")
    assert [line[-1] for line in done.stdout.splitlines() if line.startswith("# newdoc id = ")] == ["a", "c", "d"]
    assert "\tturbines\tturbine\tNOUN\t" in done.stdout
    assert "fi 1" in done.stderr


def test_declaring_a_language_without_a_model_is_wrong_usage(cli):
    assert "train-tagger" in cli("tag", "-", "--lang", "fi", input="Hei", status=2).stderr


def test_a_trained_model_tags_words_that_it_never_saw(cli, tmp_path):
    (tmp_path / "train.conllu").write_text(treebank(NOUNS))
    (tmp_path / "test.conllu").write_text(treebank(["zelp", "hurn"]))
    done = cli("train-tagger", "train.conllu", "--lang", "qaa", "-o", "my.model", "--test", "test.conllu")
    assert done.stdout == "20 words: tokens 100.00, UPOS 100.00, lemmas 100.00\n"
    (text,) = tag("ta wompok jaldire fim.", lang="qaa", model=tmp_path / "my.model")
    assert [token.lemma for token in text.tokens] == ["ta", "womp", "jalda", "fim", "."]
    with pytest.raises(UsageError, match='a model for the language "qaa", not "fr"'):
        tag("Bonjour", lang="fr", model=tmp_path / "my.model")


def test_one_word_without_a_lemma_is_enough_to_train_and_training_repeats(tmp_path):
    (tmp_path / "one.conllu").write_text("1\tHej\t_\tINTJ\n")
    for name in ("first", "second"):
        train_tagger(tmp_path / "one.conllu", tmp_path / name, lang="qaa")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    assert next(tag("Hej", lang="qaa", model=tmp_path / "first")).tokens == [("Hej", "hej", "INTJ", 0, 3)]


def test_a_model_is_not_scored_on_its_training_data(tmp_path):
    (tmp_path / "bank.conllu").write_text(treebank(NOUNS))
    with pytest.raises(UsageError, match="is trained on"):
        train_tagger(tmp_path / "bank.conllu", tmp_path / "model", lang="qaa", test=tmp_path / "bank.conllu")


def test_a_file_that_is_no_model_is_refused(tmp_path):
    (tmp_path / "notes.npz").write_text("notes")
    with pytest.raises(WebfootError, match="is not a tagger model"):
        tag("Bonjour", lang="fr", model=tmp_path / "notes.npz")


def test_a_grammar_needs_its_language(tmp_path):
    with pytest.raises(UsageError, match="--lang"):
        tag("Bonjour", grammar=tmp_path / "mine.toml")
