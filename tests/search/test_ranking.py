import datetime

import pytest
from hypothesis import given, settings, strategies as st
from sample_index import add, ids, make

from webfoot.errors import UsageError

ENGLISH = {
    "both": "Pollution was rare, but pollution grew. The air was cold, and the air was still.",
    "phrase": "In winter, when the city is still, we measure the air pollution on every street.",
    "indoor": "Stoves cause indoor air pollution. Fine particles harm the lungs.",
    "particles": "Fine particles and air pollution come from diesel engines.",
    "paraphrase": "Nobody in the valley had given any thought to the pollution of the air.",
    "lungs": "Doctors find fine particles in the lungs.",
    "lines": "We like fresh air\n\nPollution is another matter",
    "school": "She teaches at a library school.",
    "library": "She teaches at a school library.",
    "hamlet": "To be or not to be, that is the question.",
    "who": "The WHO has published a report.",
    "report": "Someone has published a report.",
}
OTHERS = {
    "fr": {"eleves": "Les élèves étudient la pollution de l'air à l'école.", "mer": "Les éoliennes tournent en mer."},
    "pt": {"casas": "As informações sobre as casas antigas de Lisboa."},
    "zh": {"beijing": "北京的空气污染很严重。", "scattered": "天空很蓝，天气很好，污水染了布。"},
    "ja": {"tokyo": "東京タワーは高いです。"},
    "auto": {"short": "Zyx 42"},
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = make(tmp_path_factory.mktemp("ranking"), ENGLISH)
    for lang, texts in OTHERS.items():
        add(project, texts, lang)
    return project


def marked(hit):
    return [hit.snippet.text[start:end] for start, end in hit.snippet.highlights]


@pytest.mark.parametrize("query", ["pollution of the air", "pollution in the air", "air pollution", "polluted air"])
def test_a_paraphrase_ranks_the_phrase_above_its_scattered_words(project, query):
    found = ids(project, query, only_lang="en")
    assert set(found[:4]) == {"phrase", "indoor", "particles", "paraphrase"}
    assert "both" in found
    assert "hamlet" not in found


def test_head_and_modifier_are_told_apart(project):
    assert ids(project, "library of the school") == ["library", "school"]
    assert ids(project, "school of libraries") == ["school", "library"]


@pytest.mark.parametrize("query", ['"air pollution"', "“Air pollutions”", "« air pollution » winter"])
def test_quotes_require_the_phrase_within_a_paragraph(project, query):
    assert set(ids(project, query)) == {"phrase", "indoor", "particles"}


def test_quotes_in_prose_do_not_exclude(project):
    assert ids(project, 'Why do doctors find "soot dust" in the lungs of so many?')[0] == "lungs"
    assert ids(project, 'doctors "soot dust"') == []


def test_function_words_count_when_quoted_alone_or_in_capitals(project):
    assert ids(project, '"not to be"') == ["hamlet"]
    assert ids(project, "to be or not to be")[0] == "hamlet"
    assert ids(project, "report of the WHO")[0] == "who"


@pytest.mark.parametrize(
    ("query", "found", "highlights"),
    [
        ("eleve ECOLES", "eleves", ["élèves", "école"]),
        ("éolienne", "mer", ["éoliennes"]),
        ("informacao casa", "casas", ["informações", "casas"]),
        ("空气污染", "beijing", ["空气污染"]),
        ("タワー", "tokyo", ["タワー"]),
        ("zyx", "short", ["Zyx"]),
        ('"pollution de l’air"', "eleves", ["pollution de l'air"]),
    ],
)
def test_each_language_is_found_and_highlighted(project, query, found, highlights):
    best = project.search(query)[0]
    assert (best.id, marked(best)) == (found, highlights)


@settings(max_examples=60)
@given(
    st.text(st.characters(), max_size=20)
    | st.lists(st.sampled_from([*'"(:*-\\«\0\udc80', "air", " AND "])).map("".join)
)
def test_any_text_is_a_query(project, query):
    assert len(project.search(query, top=100)) == project.count_hits(query)


def test_a_very_long_query_works(project):
    assert ids(project, " ".join(f"w{number} diesel" for number in range(3000))) == ["particles"]


def test_pages_and_batches_follow_one_order(project):
    whole = project.search("air pollution")
    assert project.search("air pollution", top=2) + project.search("air pollution", offset=2) == whole
    assert dict(project.search_batch({"q": "air pollution"})) == {"q": [(h.doc, h.id, h.score) for h in whole]}
    with pytest.raises(UsageError, match="at least 1"):
        project.search("air", top=0)


def test_a_function_word_of_one_language_does_not_bury_a_noun_of_another(tmp_path):
    project = make(tmp_path, {f"en{number}": "The cat saw the dog in the garden." for number in range(20)})
    add(project, {"tea": "Elle boit du thé le matin."} | {f"fr{n}": "Le chat dort." for n in range(19)}, "fr")
    assert ids(project, "thé")[0] == "tea"


def test_ties_fall_in_the_order_of_ids_even_at_the_cut(tmp_path):
    project = make(tmp_path, {f"{number:03}": "Wind power." for number in reversed(range(200))})
    assert ids(project, "wind", top=3) == ["000", "001", "002"]


def test_feedback_reaches_documents_without_the_query_word(project):
    assert ids(project, "stoves") == ["indoor"]
    assert "lungs" in ids(project, "stoves", feedback=True)
    assert ids(project, "nowhere", feedback=True) == []


def test_marked_documents_steer_the_ranking(project):
    assert set(ids(project, "air", relevant="lungs")[:3]) == {"lungs", "indoor", "particles"}
    assert ids(project, "", relevant=[project.search("library school")[0].doc]) == ["library", "school"]
    with pytest.raises(UsageError, match="'absent'"):
        project.search("air", relevant="absent")


def test_refinements_are_narrower_or_shared_phrases(project):
    found = project.refine("air pollution")
    assert [one.phrase for one in found.narrower] == ["indoor air pollution"]
    assert [(one.phrase, one.documents) for one in found.related] == [("Fine particles", 2)]


def test_a_query_is_not_narrower_than_itself(tmp_path):
    texts = {"d": "La mise à jour du noyau est prête. Il faut de la vitamine A et une mise à jour."}
    project = make(tmp_path, texts, "fr")
    project = add(project, {"e": "La mise à jour est finie."}, "fr")
    assert [one.phrase for one in project.refine("mise à jour").narrower] == ["mise à jour du noyau"]


def test_a_sentence_in_another_language_gives_no_refinement(tmp_path):
    french = "C'est pourquoi il faut le nom d'un paquet dans les sources, par exemple."
    texts = {verb: f"The kernel {verb} the hard disk. {french}" for verb in ("reads", "checks", "wakes")}
    assert [one.phrase for one in make(tmp_path, texts).refine("kernel").related] == ["hard disk"]


def test_filters_select_without_changing_scores(tmp_path):
    def page(url, day):
        meta = f'<meta property="article:published_time" content="{day}">' if day else ""
        return {
            "id": url,
            "url": f"https://{url}/",
            "html": f"<head>{meta}</head><p>The train leaves at noon today.</p>",
        }

    project = make(tmp_path, [page("a.org", "2023-05-01"), page("www.a.org", "2024-02-29"), page("ba.org", None)])
    add(project, {"fr": "Le train part à midi."}, "fr")
    assert ids(project, "train", site="a.org") == ["a.org", "www.a.org"]
    others = [f"{n**9:x}.example.org" for n in range(200)]
    assert ids(project, "train", site=["ba.org", "x" * 5000, "\udce9", *others]) == ["ba.org"]
    assert ids(project, "train", until="2023") == ["a.org"]
    assert ids(project, '"train"', only_lang="fr", feedback=True) == ["fr"]
    assert ids(project, '"train"', only_lang="de") == []
    (hit,) = project.search("train", since="2024-02", site="a.org")
    assert hit.date == datetime.date(2024, 2, 29)
    assert hit.score == {other.id: other.score for other in project.search("train")}[hit.id]


def test_the_snippet_is_the_passage_with_most_of_the_query(tmp_path):
    filler = "Nothing happened on that day. " * 40
    text = f"Wind is free. {filler}Large 🌬 <b>wind turbines</b> turn slowly. {filler}"
    project = make(tmp_path, [{"id": "long", "text": text}, {"id": "bare", "title": "Tidal barrages", "text": ""}])
    (hit,) = project.search("wind turbine")
    assert hit.snippet.text.startswith("… Large 🌬 <b>wind turbines</b> turn")
    assert len(hit.snippet.text) < 250
    assert marked(hit) == ["wind", "turbines"]
    assert marked(project.search("barrage")[0]) == ["barrages"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("particles +lungs", {"indoor", "lungs"}),
        ("particles -lung", {"particles"}),
        ('"air pollution" +particles -"diesel engines"', {"indoor"}),
        ("particles +absent", set()),
        ("diesel-engines - lungs", {"particles", "indoor", "lungs"}),
        ("-diesel", {"particles"}),
    ],
)
def test_plus_requires_and_minus_excludes(project, query, expected):
    assert set(ids(project, query)) == expected
    assert project.count_hits(query) == len(expected)


def test_a_batch_has_no_operators(project, cli, tmp_path):
    ((_, matches),) = project.search_batch({"q": "particles -lungs"})
    assert {one.id for one in matches} == {"particles", "indoor", "lungs"}
    (tmp_path / "q.txt").write_text("particles -lungs\n")
    assert len(cli("search", "-p", project.path, "--queries", "q.txt").stdout.splitlines()) == 3
    assert len(cli("search", "-p", project.path, "particles -lungs", "-f", "trec").stdout.splitlines()) == 1


def test_pages_with_the_query_as_a_phrase_come_before_all_others(tmp_path):
    texts = {f"s{number}": "Power is bought. Solar cells and hydro power. Solar!" for number in range(250)}
    project = make(tmp_path, texts | {"phrase": "It rained on the town. " * 300 + "They spoke of solar power."})
    assert ids(project, "solar power", top=1) == ["phrase"]


def test_each_narrower_phrase_finds_fewer_hits_and_no_new_one(tmp_path):
    texts = {
        "a": "Le fichier de configuration principal est lu. Il a un défaut.",
        "b": "Un fichier de configuration est lu. La configuration du fichier source change.",
        "c": "La configuration du fichier source est principale.",
        "d": "Le fichier de configuration principal est vide.",
    }
    project, query = make(tmp_path, texts, "fr"), '"fichier de configuration" -vide'
    (narrower,) = project.refine(query).narrower
    assert narrower.phrase == "fichier de configuration principal"
    assert (ids(project, narrower.query), sorted(ids(project, query))) == (["a"], ["a", "b"])


INFLECTED = {
    "es": "río ríos, luz luces, actor actriz, francés francesas",
    "fr": "œil yeux, directeur directrice, travail travaux, public publique, jeu jeux",
    "en": "child children, analysis analyses, woman women, shelf shelves",
    "pt": "animal animais, homem homens, opção opções",
    "it": "amico amiche, uomo uomini, via vie",
    "de": "Lehrer Lehrerinnen, Auto Autos, Museum Museen",
    "nl": "huis huizen, stad steden",
}


@pytest.mark.parametrize("lang", INFLECTED)
def test_numbers_and_genders_find_each_other(tmp_path, lang):
    pairs = [pair.split() for pair in INFLECTED[lang].split(", ")]
    project = make(tmp_path, {word: word for pair in pairs for word in pair}, lang)
    for one, other in pairs:
        assert (ids(project, one), ids(project, f'"{other}"')) == ([one, other], [other, one])


def test_a_german_compound_and_its_parts_find_each_other(tmp_path):
    texts = {
        "whole": "Die Konfigurationsdatei fehlt.",
        "parts": "Eine Datei für die Konfiguration.",
        "none": "Der Preis.",
    }
    project = make(tmp_path, texts, "de")
    assert ids(project, "Konfigurationsdateien") == ["whole", "parts"]
    assert [marked(hit) for hit in project.search("Datei")] == [["Datei"], ["Konfigurationsdatei"]]
    assert ids(project, "Eis") == []


def test_each_paragraph_is_searched_in_its_own_language(tmp_path):
    english = "The boot loader is the first program that runs when the machine is started, and it loads the kernel."
    french = "Les chargeurs sont installés sur le disque de la machine avant que le système ne soit démarré."
    project = make(tmp_path, {"mixed": f"{english}\n\n{french}\n\n{english}"}, "auto")
    assert ids(project, "démarrer", only_lang="fr") == ["mixed"]
    assert ids(project, "kernel", only_lang="fr") == []


def test_forms_too_many_to_be_numbered_in_a_token_are_found_alike(tmp_path, monkeypatch):
    def found(name):
        (tmp_path / name).mkdir()
        project = make(tmp_path / name, ENGLISH)
        return [project.search(query) for query in ('"air pollution"', "fine particles", '"school library"')]

    expected = found("common")
    for module in ("index", "writing"):
        monkeypatch.setattr(f"webfoot.search.{module}.RARE", 12)
    assert found("rare") == expected
    assert all(expected)
