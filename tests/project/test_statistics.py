import csv
import json

import openpyxl
import pytest
from sample_projects import built, text, three_languages
from sample_texts import prose

import webfoot
from webfoot.errors import UsageError, WebfootError
from webfoot.page import HTML
from webfoot.project import intake
from webfoot.project.project import folder_of
from webfoot.project.statistics import sections, side_by_side
from webfoot.project.statistics.coverage import read_word_list
from webfoot.selection import Selection
from webfoot.sources import Resource


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return three_languages(tmp_path_factory.mktemp("projects") / "mixed")


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "mine.txt"
    path.write_text("Wind\njardin\njärven\nzebra\n", "utf-8")
    return path


def test_documents_and_words_are_counted_in_every_language(mixed):
    figures = mixed.stats()
    assert (figures.pages, figures.documents, figures.sites, figures.dropped) == (4, 3, 3, {"duplicate": 1})
    assert figures.languages == {"en": 1, "fr": 1, "fi": 1}
    assert (figures.words, figures.distinct_words, figures.hapaxes) == (17 + 13 + 14, 41, 38)
    assert (figures.tagged_documents, figures.sentences, sum(figures.categories.values())) == (2, 4, 30)
    assert (figures.crawl, figures.structure) == (None, {})


def test_phrases_with_the_same_lemmas_are_one(mixed, words):
    english, french = (mixed.stats(word_list=words, only_lang=lang) for lang in ("en", "fr"))
    assert (english.phrases, english.distinct_phrases, english.categories["NOUN"]) == (2, 1, 4)
    assert (french.phrases, french.distinct_phrases) == (2, 2)


def test_the_lexicon_gives_frequencies_commonest_first(mixed):
    rows = list(mixed.lexicon(min_frequency=2))
    assert [(row["word"], row["lang"], row["frequency"], row["documents"]) for row in rows] == [
        *(("ja", "fi", 2, 1), ("the", "en", 2, 1), ("wind", "en", 2, 1))
    ]
    assert rows[2]["per_million"] == pytest.approx(2e6 / 17)
    assert [row["word"] for row in mixed.lexicon(top=2, site="b.example")] == ["chère", "dans"]


def test_coverage_of_the_users_list(mixed, words):
    (cover,) = mixed.stats(word_list=words).coverage
    assert (cover.word_list, cover.size, cover.found, cover.share) == ("mine.txt", 4, 3, 0.75)
    assert cover.words_listed == pytest.approx(4 / 44)


@pytest.mark.parametrize("name", ["simplemma", "wordfreq"])
def test_coverage_of_a_named_list_is_by_language(tmp_path, name):
    project = built(tmp_path, [text("1", "The garden, the WINDOW and the qzxqzx")], lang="en")
    (cover,) = project.stats(word_list=name).coverage
    assert (cover.word_list, cover.lang, cover.found, cover.words_listed) == (name, "en", 4, pytest.approx(6 / 7))
    assert cover.size > 100_000


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# My words\r\n\r\nÉté \r\naujourd’hui\tADV\r\npomme de terre\r\n42\r\n".encode("utf-16")),
        ("a.csv", "My words\n\nRank;WORD\n1;e\u0301té\n2;aujourd'hui\n".encode("utf-8-sig")),
        ("a.csv", b"\xc3\xa9t\xc3\xa9\naujourd'hui\n"),
    ],
)
def test_word_lists_are_read_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_word_list(tmp_path / name).forms == {"été", "aujourd'hui"}


def test_a_word_that_could_be_a_header_hides_none_above_it(tmp_path):
    (tmp_path / "a.csv").write_text("wind\nrain\nform\nsun\n")
    assert read_word_list(tmp_path / "a.csv").forms == {"wind", "rain", "form", "sun"}


def test_a_doubtful_word_list_is_refused(mixed, tmp_path):
    with pytest.raises(UsageError, match="Name a file, simplemma or wordfreq"):
        mixed.stats(word_list="lefff")
    book = openpyxl.Workbook()
    book.active.append(["wind", "vent"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(WebfootError, match='Put the header "word"'):
        mixed.stats(word_list=tmp_path / "a.xlsx")


def test_page_structure_and_sizes_and_code(tmp_path, words):
    page = (
        "<h1>Tea</h1><table><tr><td><a href=/a>hot</a><td><a href=/b>cold</a></table><pre><code>green tea</code></pre>"
    )
    project = built(tmp_path, [Resource("1", page, HTML), text("2", "Milk")], lang="en", keep_all=True)
    figures = project.stats(word_list=words)
    assert figures.structure.items() >= {"links": 2, "headings": 1, "tables": 1}.items()
    assert (figures.page_bytes, figures.text_bytes) == (len(page) + 4, len("Tea\n\nhot\ncold\n\ngreen tea") + 4)
    assert (figures.words, sum(figures.categories.values()), figures.phrases) == (6, 4, 0)


def test_shards_and_later_batches_do_not_change_the_figures(tmp_path, monkeypatch, words):
    pages = [text(str(n), f"{prose(n)} The wind turbine is tall.") for n in range(5)]
    whole = built(tmp_path / "a/p", pages, lang="en")
    monkeypatch.setattr(intake, "SHARD_PAGES", 2)
    grown = built(tmp_path / "b/p", pages[:3], lang="en")
    grown.stats(word_list=words)
    grown.corpus(pages[3:], lang="en")
    assert grown.stats(word_list=words) == whole.stats(word_list=words)
    assert list(grown.lexicon()) == list(whole.lexicon())
    assert [one.project for one in side_by_side([folder_of(whole), folder_of(grown)], words, Selection())] == [
        "a/p",
        "b/p",
    ]


def test_a_selection_does_not_undo_the_work_on_the_whole(mixed, words):
    mixed.stats(word_list=words)
    before = sorted(mixed.path.glob("tables/word-counts/*"))
    nothing = mixed.stats(site="z.example")
    assert (nothing.documents, nothing.words, nothing.coverage) == (0, 0, [])
    assert "Documents kept" in sections.as_text([nothing])
    assert sorted(mixed.path.glob("tables/word-counts/*")) == before != []


def test_the_command_compares_projects_for_people_and_for_programs(mixed, words, tmp_path, cli):
    built(tmp_path / "tiny", [text("1", "The wind blows.")], lang="en")
    command = "stats", "-p", mixed.path, "-p", "tiny", "--word-list", words
    table = [line.split() for line in cli(*command, "-f", "table").stdout.splitlines()]
    assert table[0] == ["mixed", "tiny"]
    assert ["Words", "44", "3"] in table
    assert ["fr", "33.3%", "0.0%"] in table
    assert [json.loads(line)["words"] for line in cli(*command).stdout.splitlines()] == [44, 3]
    rows = list(csv.reader(cli(*command, "-f", "csv").stdout.splitlines()))
    assert ["tiny", "Lexical coverage", "mine.txt: coverage", "25.0", "%"] in rows


def test_the_lexicon_command(mixed, cli):
    assert cli("lexicon", "-p", mixed.path, "--top", 1, "-f", "csv").stdout.split()[1].startswith("ja,fi,2,1,")


def test_words_and_the_lexicon_agree(tmp_path):
    english = "The 3 mills of the valley use /usr/the/bin, 24 hours in 7."
    project = built(
        tmp_path, [text("1", english), text("2", "Le vent souffle dans les pales de la vallée.")], keep_all=True
    )
    (form,) = (row for row in project.lexicon() if row["word"] == "the")
    (lemma,) = (one for one in webfoot.Project(project.path).frequencies() if one.lemma == "the")
    assert (lemma.frequency, lemma.per_million) == (form["frequency"], round(form["per_million"], 2))
