"""N-grams, keywords, collocates, sketches and trends."""

import itertools
import json
import math

import pytest

import webfoot
from webfoot.errors import UsageError, WebfootError
from webfoot.lang.facts import languages_with
from webfoot.queries import sketch


def test_ngrams_stop_at_punctuation_and_sentences():
    texts = ["A long-term plan helps. Plans help, plans help.", "The long-term plan fails in the end\n\nThe end"]
    found = webfoot.ngrams(texts, lang="en")
    assert {one.ngram: (one.size, one.frequency, one.documents) for one in found} == {
        "long-term": (2, 2, 2),
        "term plan": (2, 2, 2),
        "long-term plan": (3, 2, 2),
        "plans help": (2, 2, 1),
        "the end": (2, 2, 1),
    }
    (first, *_) = webfoot.ngrams(texts, lang="en", size=2, lemmas=True)
    assert (first.ngram, first.frequency) == ("plan help", 3)
    holding = webfoot.ngrams(texts, lang="en", size=3, containing="fails", min_frequency=1)
    assert [one.ngram for one in holding] == ["term plan fails", "plan fails in", "fails in the"]
    with pytest.raises(UsageError, match="from 1 to 12"):
        webfoot.ngrams(texts, size=0)


def test_a_frequency_list_is_a_reference_for_keywords(tmp_path, cli, caplog):
    (tmp_path / "list.csv").write_text("word,count\nthe,600\nturn,10\nturns,30\nwind,n/a\nin,360\n")
    (tmp_path / "own.txt").write_text("The rotor turns in the wind.")
    rows = cli("words", "own.txt", "--against", "list.csv", "--lang", "en").stdout.splitlines()
    found = {row["lemma"]: row["reference_per_million"] for row in map(json.loads, rows)}
    assert found == {"rotor": 0, "wind": 0, "turn": 40_000, "in": 360_000, "the": 600_000}
    with pytest.raises(WebfootError, match="another language"):
        webfoot.frequencies("Le chien dort dans le jardin.", lang="fr", against=tmp_path / "list.csv")
    assert 'want of a count: 1, such as "wind n/a"' in caplog.text


def test_each_language_has_its_own_sketch():
    french, english = "Nous avons acheté une table ronde pour la cuisine.", "They have bought a round table for us."
    found = webfoot.sketch([english, french, french], "table")
    assert [lang for lang, _ in itertools.groupby(row.lang for row in found)] == ["fr", "en"]
    assert [row for row in found if row.lang == "en"] == webfoot.sketch([english], "table")


def test_keywords_are_the_words_that_the_reference_lacks():
    own, reference = ["The rotor turns in the wind."] * 9, ["The dog turns in the garden."] * 20
    found = webfoot.frequencies(own, None, lang="en", against=reference)
    assert [(one.lemma, one.frequency, one.reference_frequency) for one in found[:3]] == [
        *(("rotor", 9, 0), ("wind", 9, 0), ("the", 18, 40))
    ]
    assert (found[0].score, found[2].score) == (round(18 * math.log(29 / 9), 2), 0)
    with pytest.raises(WebfootError, match="no text in en"):
        webfoot.frequencies(
            "The rotor turns slowly in the wind all day.", against="Le chien dort dans le jardin de la maison."
        )


def test_collocates_have_sides_and_log_dice():
    texts = ["The heavy rotor turns.", "A heavy rotor stops.", "Turn the rotor.", "A heavy load turns."]
    found = {one.lemma: one for one in webfoot.collocates(texts, "rotor", lang="en", window=2)}
    assert [(found[word].left, found[word].right) for word in ("heavy", "turn")] == [(2, 0), (1, 1)]
    assert found["heavy"].log_dice == round(14 + math.log2(2 * 2 / (3 + 3)), 2)
    after = webfoot.collocates(texts, "rotor", lang="en", left=0, by="logdice")
    assert [one.lemma for one in after] == ["stop", "turn"]


@pytest.mark.parametrize(
    ("lang", "text", "word", "expected"),
    [
        (
            "en",
            "They built an old bridge. The bridge collapsed. We walked on the bridge. The bridge was destroyed. "
            "Roads and bridges need money. They paid the bridge toll. The cost of the bridge has doubled.",
            "bridge",
            "modifier old; modifies toll; object of build; object of destroy; subject of collapse; subject of need; "
            "complement of cost; complement of walk; preposition before of; preposition before on; and/or road",
        ),
        (
            "fr",
            "Il installe un paquet binaire. Ce paquet contient tout. Le paquet est supprimé. Voici les paquets et les "
            "fichiers. La liste des paquets change.",
            "paquet",
            "modifier binaire; object of installer; object of supprimer; subject of contenir; complement of liste; "
            "preposition before de; and/or fichier",
        ),
        ("es", "Ella instala un paquete nuevo.", "nuevo", "modifies paquete"),
        ("de", "Wir müssen das neue Paket installieren.", "Paket", "modifier neu; object of installieren"),
    ],
    ids=["en", "fr", "es", "de"],
)
def test_a_sketch_lists_collocates_by_relation(lang, text, word, expected):
    found = {f"{row.relation} {row.lemma}" for row in webfoot.sketch(text, word, lang=lang)}
    assert found - {"object of voici"} == set(expected.split("; "))


def test_a_sketch_ranks_by_log_dice_and_not_by_frequency():
    texts = ["I see a big bridge."] * 3 + ["I see a wooden bridge."] * 2 + ["I see a big house."] * 20
    found = [row for row in webfoot.sketch(texts, "bridge", lang="en") if row.relation == "modifier"]
    assert [(row.lemma, row.frequency, row.example) for row in found] == [
        ("wooden", 2, "wooden bridge"),
        ("big", 3, "big bridge"),
    ]
    assert found[0].log_dice == round(14 + math.log2(4 / 7), 2)
    with pytest.raises(WebfootError, match="needs tags"):
        webfoot.sketch("Uusi paketti toimii.", "paketti", lang="fi")


@pytest.mark.parametrize("lang", languages_with("sketch.toml"))
def test_each_languages_relations_replace_known_ones(lang):
    assert sketch._grammar(sketch.DATA / lang).keys() <= sketch._grammar(sketch.DATA).keys()
    assert sketch._relations(lang)


def snapshot(folder, text, **facts):
    source = folder.with_suffix(".jsonl")
    source.write_text(json.dumps({"url": "https://a.example/", "text": text} | facts))
    webfoot.Project(folder).corpus(source, lang="en")
    return folder


def test_snapshots_of_a_site_are_followed_one_by_one(tmp_path, cli):
    old, new = (
        snapshot(tmp_path / "old", "Coal burns well.", date="2020-01-01"),
        snapshot(tmp_path / "new", "Wind blows."),
    )
    found = webfoot.trends([old, new], ["coal", "wind"])
    assert [(one.period, one.phrase, one.frequency, one.words) for one in found] == [
        *(("old", "coal", 1, 3), ("old", "wind", 0, 3), ("new", "coal", 0, 2), ("new", "wind", 1, 2))
    ]
    done = cli("trends", "wind", "-p", old, "-p", new, "-f", "csv", "--chart", "chart.svg")
    assert [line.split(",")[0] for line in done.stdout.split()] == ["period", "old", "new"]
    other = snapshot(tmp_path / "other", "Wind.", url="https://b.example/", date="2020-02-01")
    assert [one.period for one in webfoot.trends([old, other], "wind")] == ["2020-01", "2020-02"]


def test_an_undated_page_counts_when_it_was_fetched(tmp_path):
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nThe wind blows."
    head = (
        "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.example/\r\nWARC-Date: 2021-06-30T10:00:00Z\r\n"
    )
    head += f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    (warc := tmp_path / "a.warc").write_bytes(head.encode() + block + b"\r\n\r\n")
    project = webfoot.Project(tmp_path / "p")
    project.corpus(warc, lang="en")
    assert project.trends("wind") == webfoot.trends(warc, "wind", lang="en")
    assert [(one.period, one.frequency) for one in project.trends("wind", by="day")] == [("2021-06-30", 1)]


def test_the_commands_write_rows(tmp_path, cli):
    (tmp_path / "a.txt").write_text("The old bridge fell. The old bridge stood.")
    (tmp_path / "b.txt").write_text("The old man fell. The old man stood.")
    assert (
        cli("ngrams", "a.txt", "--lang", "en", "-n", "3", "-f", "tsv")
        .stdout.splitlines()[1]
        .startswith("the old bridge\t")
    )
    assert cli("sketch", "bridge", "a.txt", "--lang", "en", "-f", "table").stdout.split()[:3] == [
        "modifier",
        "old",
        "2",
    ]
    first = json.loads(cli("words", "a.txt", "--against", "b.txt", "--lang", "en").stdout.splitlines()[0])
    assert (first["lemma"], first["reference_frequency"]) == ("bridge", 0)
