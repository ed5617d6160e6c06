"""Simple queries, and what can be done with their matches."""

import json
import re

import pytest
from sample_terms import rows

import webfoot
from webfoot.errors import UsageError
from webfoot.formats import arrays
from webfoot.project import intake

FRENCH = "Le serveur lit sa configuration. Configurez le client avant l’installation du serveur web."
NEWS = [
    {
        "id": "1",
        "url": "https://a.example/x/1",
        "date": "2024-01-05",
        "genre": "blog",
        "text": "Cold wind blows. Winds arrive.",
    },
    {
        "id": "2",
        "url": "https://a.example/y/2",
        "date": "2024-03-01",
        "genre": ["blog", "news"],
        "text": "A wind drops.",
    },
    {"id": "3", "url": "https://b.example/3", "date": "2024-03-09", "text": "Brisk wind comes over the sea."},
]


def matches(texts, query, **options):
    return [line.match for line in webfoot.concordance(texts, query, **options)]


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    source = tmp_path_factory.mktemp("news") / "news.jsonl"
    source.write_text("".join(f"{json.dumps(row)}\n" for row in NEWS))
    project = webfoot.Project(source.with_name("p"))
    project.corpus(source, lang="en")
    return project


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("config*", ["configuration", "Configurez"]),
        ("*ation", ["configuration", "installation"]),
        ("l?t", ["lit"]),
        ("serveur|client", ["serveur", "client", "serveur"]),
        ("serveur web | client", ["client", "serveur web"]),
        ("serveur * sa", ["serveur lit sa"]),
        ("l'install*", ["l’installation"]),
        ('"serveurs web"', ["serveur web"]),
    ],
)
def test_wildcards_and_alternatives(query, expected):
    assert matches(FRENCH, query, lang="fr") == expected


def test_a_wildcard_folds_what_a_word_does():
    assert matches("Les œuvres de l’État.", "oeuv*|eta*", lang="fr") == ["œuvres", "État"]


@pytest.mark.parametrize("query", ["config.*", "(serveur|client) web", r"\w+tion", "serveur|"])
def test_a_regular_expression_outside_cql_is_an_error_and_not_an_empty_result(query):
    with pytest.raises(UsageError):
        webfoot.concordance(FRENCH, query, lang="fr")


@pytest.mark.parametrize("query", ["cannot", "don't", "C++", "e.g.", "3.5", r"why\?", "user@example.org", "10km"])
def test_a_word_is_found_however_it_was_tokenised(query):
    text = "You cannot, so don't use C++ (e.g. 3.5), but why? Ask user@example.org, 10km away."
    assert matches(text, query, lang="en") == [query.replace("\\", "")]


@pytest.mark.parametrize(
    ("lang", "text", "query"),
    [
        ("fi", "Paketti asennetaan heti. Jokainen paketti sisältää ohjeet.", "paketti"),
        ("ja", "パッケージをインストールします。管理者はパッケージの設定ファイルを編集できます。", "パッケージ"),
        ("th", "ติดตั้งแพ็กเกจแล้ว แต่ละแพ็กเกจมีเอกสาร", "แพ็กเกจ"),
        (None, "zyx 42 zyx", "zyx"),
    ],
)
def test_no_model_is_needed(lang, text, query):
    assert [match.lower() for match in matches(text, query, lang=lang)] == [query, query]


def test_word_lists_and_collocates_need_no_model():
    text = "Uusi paketti asennetaan. Uusi paketti toimii."
    assert [(one.lemma, one.frequency) for one in webfoot.frequencies(text, 2, lang="fi")] == [
        ("paketti", 2),
        ("uusi", 2),
    ]
    assert webfoot.collocates(text, "paketti", lang="fi")[0].lemma == "uusi"


def test_headlines_and_paragraphs_in_another_language_count():
    english = "The council has said that it will build a wind farm on the hill before the end of the year."
    french = "Les habitants du village ne veulent pas de ces wind farms dont on leur parle depuis des années."
    text = f"Council Backs New Wind Farms\n\n{english}\n\n{french}\n\n{english}"
    lines = list(webfoot.concordance(text, "wind farm"))
    assert [text[line.start : line.end] for line in lines] == ["Wind Farms", "wind farm", "wind farms", "wind farm"]
    assert matches(text, '"year" "\\." "The"') == []


@pytest.mark.parametrize("width", [0, 7, 60])
def test_contexts_are_the_text_beside_the_match(width):
    for line in webfoot.concordance(FRENCH, "[]", lang="fr", width=width):
        assert (line.left, line.right) == (FRENCH[: line.start][::-1][:width][::-1], FRENCH[line.end :][:width])


def test_the_total_is_of_all_matches_whichever_lines_are_shown(news):
    found = news.concordance("wind", 2, offset=1)
    assert (found.total, found.documents, found.per_million) == (4, 3, round(4e6 / 14, 2))
    assert [line.right for line in found] == [" arrive.", " drops."]


def test_lines_sort_by_either_context(news):
    assert [line.right.split()[0] for line in news.concordance("wind", sort="right")] == [
        "arrive.",
        "blows.",
        "comes",
        "drops.",
    ]
    assert [line.left.split()[-1] for line in news.concordance("wind", sort="left")] == ["blows.", "A", "Brisk", "Cold"]


def test_a_sample_follows_its_seed(news):
    everything = list(news.concordance("[]"))
    first, again, other = (list(news.concordance("[]", sample=5, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert first == [line for line in everything if line in first]
    assert len(first) == 5


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("form", [("wind", 3, 3, 14), ("winds", 1, 1, 14)]),
        ("lemma", [("wind", 4, 3, 14)]),
        ("site", [("a.example", 3, 2, 8), ("b.example", 1, 1, 6)]),
        ("month", [("2024-01", 2, 1, 5), ("2024-03", 2, 2, 9)]),
        ("genre", [("blog", 3, 2, 8), ("news", 1, 1, 3), (None, 1, 1, 6)]),
    ],
)
def test_matches_are_counted_by_a_key(news, key, expected):
    for found in (news.concordance("wind"), webfoot.concordance(NEWS, "wind", lang="en")):
        assert [(one.value, one.frequency, one.documents, one.words) for one in found.count_by(key)] == expected


def test_an_unknown_key_names_the_known_ones(news):
    with pytest.raises(UsageError, match=r"month.*genre"):
        news.concordance("wind").count_by("gnere")


def test_a_selection_narrows_matches_and_sizes(news):
    found = news.concordance("wind", site="a.example/x", where="genre=blog")
    assert (found.total, found.per_million) == (2, 400_000)
    assert news.frequencies(1, where="genre=news")[0].per_million == round(1e6 / 3, 2)
    assert news.concordance("wind", only_lang="fr").total == 0


def test_shards_and_sorting_on_disk_change_nothing(tmp_path, monkeypatch):
    pages = rows([f"Mill {number} grinds the {word} corn." for number, word in enumerate(["old", "new", "wet"] * 3)])
    (source := tmp_path / "a.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in pages))
    monkeypatch.setattr(intake, "SHARD_PAGES", 2)
    monkeypatch.setattr(arrays, "_SORTED_AT_ONCE", 8)
    monkeypatch.setattr(arrays, "_SAMPLE_STEP", 2)
    project = webfoot.Project(tmp_path / "p")
    project.corpus(source, lang="en", keep_duplicates=True)
    assert [line.id for line in project.concordance("new corn")] == ["d1", "d4", "d7"]
    assert [hit.id for hit in project.search('"new corn"')] == ["d1", "d4", "d7"]


def test_an_input_without_words_gives_empty_results():
    assert webfoot.concordance("", "wind", lang="en").count_by("form") == []
    for function in (webfoot.frequencies, webfoot.ngrams):
        assert function("", lang="en") == []
    for function in (webfoot.collocates, webfoot.sketch):
        assert function("", "wind", lang="en") == function("Rain.", "wind", lang="en") == []


def test_the_command_gives_lines_then_the_total(news, cli):
    done = cli("concordance", "wind*", "-p", news.path, "--sort", "right", "--top", 1, "-f", "table", "--width", 5)
    assert re.fullmatch(r"ows\. \[Winds\] arri  https://a.example/x/1\n", done.stdout)
    assert "4 matches in 3 documents" in done.stderr
    assert (
        cli("concordance", "wind", "-p", news.path, "--count-by", "site", "-f", "csv")
        .stdout.split()[1]
        .startswith("a.example,3,")
    )
