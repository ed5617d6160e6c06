import logging

import pytest
from sample_terms import ENGLISH, WIND, rows

import webfoot
from webfoot.errors import UsageError, WebfootError
from webfoot.queries.trends import trend_chart


def matches(texts, phrase, lang="fr", **options):
    return [line.match for line in webfoot.concordance(texts, phrase, lang=lang, **options)]


def test_a_phrase_is_found_in_any_case_and_inflection_unless_exact():
    found = matches(WIND, "Energie eolienne")
    assert found[:2] == ["énergie éolienne", "Énergie éolienne"]
    assert "énergies éoliennes" in matches(WIND, "énergie éolienne")
    assert matches(WIND, "énergies éoliennes", exact=True) == ["énergies éoliennes"]
    assert matches(WIND, "tourner") == ["tournent"]


def test_a_line_gives_its_place_and_context():
    (line,) = webfoot.concordance(rows(WIND), "pomme de terre", lang="fr", width=9)
    assert (line.left, line.match, line.right, line.id) == ("Les ", "pommes de terre", " poussent", "d3")
    assert WIND[3][line.start : line.end] == line.match


def test_compounds_match_however_they_are_cut_but_function_words_do_not_fuse():
    assert matches(ENGLISH, "wind-farm", "en") == ["wind farm", "wind farms", "windfarm"]
    assert matches("Un coup de main arrive demain.", "demain") == ["demain"]
    assert matches("Un coup de main arrive demain.", "de main") == ["de main"]


def test_no_match_crosses_a_sentence_or_a_document():
    assert matches(["Il aime le vent\n\nFort est le roi du vent", "fort bien"], "vent fort") == []


def test_top_stops_the_lines_and_a_phrase_needs_a_word():
    assert len(matches(WIND, "pale", top=2)) == 2
    with pytest.raises(UsageError, match="holds no word"):
        webfoot.concordance(WIND, " - ")


def test_words_are_counted_by_lemma():
    found = webfoot.frequencies("Les pales tournent, et une pale se brise.", lang="fr", tags="noun")
    assert [(one.lemma, one.tag, one.frequency, one.per_million) for one in found] == [("pale", "NOUN", 2, 250000)]
    with pytest.raises(UsageError, match="Universal tag"):
        webfoot.frequencies(WIND, tags="name")


def test_collocates_lie_within_the_window_and_the_sentence():
    texts = ["Le rotor, lourd, tourne dans la vallée. Un chien dort.", "Le gros rotor tourne.", "La roue tourne."]
    found = webfoot.collocates(texts, "rotor", lang="fr", window=2)
    assert {one.lemma: (one.frequency, one.total) for one in found} == {
        "tourner": (2, 3),
        "lourd": (1, 1),
        "gros": (1, 1),
    }
    assert webfoot.collocates(texts, "girafe", lang="fr") == []


def test_changes_allow_for_the_size_of_each_corpus():
    games, steady = "Les jeux méditerranéens commencent.", "Le ministre parle."
    old = [games] * 2 + [steady] * 40 + ["La disquette est perdue."] * 12 + ["Le fax sonne."] * 30
    new = [games] * 50 + [steady] * 80 + ["Le drone vole."] * 25 + ["Le fax sonne."] * 5
    found = webfoot.compare(old, new, lang="fr")
    assert [(one.change, one.term, one.old, one.new) for one in found] == [
        ("appeared", "drone", 0, 25),
        ("rose", "jeux méditerranéens", 2, 50),
        ("fell", "fax", 30, 5),
        ("vanished", "disquette", 12, 0),
    ]
    assert (found[1].old_per_million, found[1].new_per_million) == (round(2e6 / 266, 2), round(50e6 / 530, 2))
    assert webfoot.compare(old, old * 3, lang="fr") == []


def test_trends_count_by_month_and_report_undated_documents(caplog):
    dated = rows(
        ["La pale et les pales tournent.", "Le vent tombe.", "Une pale casse.", "Une pale."],
        date=["2024-01-03", "2024-01-20", "2024-03-01", None],
    )
    with caplog.at_level(logging.WARNING):
        found = webfoot.trends(dated, "pale", lang="fr")
    assert [(one.period, one.frequency, one.documents, one.words) for one in found] == [
        ("2024-01", 2, 1, 9),
        ("2024-03", 1, 1, 3),
    ]
    assert "date of publication: 1" in caplog.text
    assert trend_chart(found).series == {"pale": [222222.22, None, 333333.33]}
    assert [(one.period, one.frequency) for one in webfoot.trends(dated, ["pale", "vent"], lang="fr", by="year")] == [
        ("2024", 3),
        ("2024", 1),
    ]
    with pytest.raises(WebfootError, match="No document has a date"):
        webfoot.trends(WIND, "pale", lang="fr")


def test_a_lone_question_mark_is_no_wildcard():
    lines = webfoot.concordance(["Il dort, mais pourquoi ? Je sais pourquoi, moi."], "pourquoi ?", lang="fr")
    assert [line.match for line in lines] == ["pourquoi ?"]


def test_one_folder_selects_files_and_no_url():
    names = ["docs/Guide/a.txt", "guide/b.txt", "docs/guidebook/c.txt", "docs/guide.txt"]
    rows = [{"id": name, "text": "The wind blows."} for name in names]
    rows.append({"url": "https://a.example/guide/d", "text": "The wind blows."})
    assert [line.id for line in webfoot.concordance(rows, "wind", lang="en", site="guide")] == names[:2]


def test_tags_are_asked_in_vain_of_an_untagged_part(tmp_path, caplog):
    finnish = "Linux on käyttöjärjestelmä, jota käytetään monissa palvelimissa. Linux on myös ilmainen ja avoin."
    (tmp_path / "fi.txt").write_text(finnish, encoding="utf-8")
    (tmp_path / "en.txt").write_text("The new Linux runs on most of the servers that we have here.")
    (project := webfoot.Project(tmp_path / "p")).corpus([tmp_path / "fi.txt", tmp_path / "en.txt"])
    assert not project.concordance('[tag="NOUN"]', only_lang="fi").total and "every tag is X" in caplog.text
    with pytest.raises(webfoot.WebfootError, match="language fi"):
        project.sketch("Linux")
    assert project.sketch("Linux", only_lang="en")
    assert not project.concordance("Linux", site="elsewhere").total and "such as " in caplog.text
