"""What makes a list of terms usable as it stands: headwords, candidates, acronyms, names, examples and references."""

import openpyxl
import pytest
from sample_terms import WIND

import webfoot
from webfoot import WebfootError
from webfoot.formats.frequency_lists import read_frequency_list


def listed(text, lang, **options):
    found = webfoot.terms([text] if isinstance(text, str) else text, None, lang=lang, **options)
    assert len({term.term for term in found}) == len(found)
    return {term.term: term for term in found}


@pytest.mark.parametrize(
    ("lang", "text", "term", "gender", "frequency"),
    [
        ("de", "Er nutzt den virtuellen Rechner auf dem virtuellen Rechner.", "virtueller Rechner", "masculine", 2),
        ("de", "Die Größe des lokalen Netzwerks wächst.", "lokales Netzwerk", "neuter", 1),
        ("de", "Er arbeitet mit den personenbezogenen Daten.", "personenbezogene Daten", None, 1),
        ("de", "Die E-Mail kommt heute an. Alle E-Mails werden geprüft.", "E-Mail", "feminine", 2),
        ("de", "Das Debian-Paket ist klein. In den Debian-Paketen liegen Dateien.", "Debian-Paket", "neuter", 2),
        ("de", "Die Äpfel sind reif. Der Apfel ist rot. Die Äpfel fallen.", "Apfel", "masculine", 3),
        ("fr", "Les mots clés et des mots clés ont un mot clé.", "mot clé", "masculine", 3),
        ("fr", "Il règle les paramètres régionaux.", "paramètres régionaux", "masculine", 1),
        ("fr", "Le DNS répond. DNS est lent. Il interroge un serveur DNS.", "DNS", None, 3),
        ("fr", "Les étudiant·e·s arrivent. Un étudiant parle.", "étudiant", "masculine", 2),
        ("es", "Las máquinas virtuales arrancan. Usa una máquina virtual.", "máquina virtual", "feminine", 2),
        ("ru", "Мы проверяем состояние файловой системы.", "файловая система", "feminine", 1),
        ("pl", "Szukamy teraz pliku konfiguracyjnego.", "plik konfiguracyjny", "masculine", 1),
        ("sv", "Vi installerar det binära paketet.", "binärt paket", "neuter", 1),
    ],
)  # fmt: skip
def test_a_term_is_listed_once_in_its_citation_form(lang, text, term, gender, frequency):
    found = listed(text, lang)[term]
    assert (found.gender, found.frequency, found.variants[0]) == (gender, frequency, term)


@pytest.mark.parametrize(
    ("first", "second", "term"),
    [
        ("Le démarrage sécurisé est actif.", "Il faut couper le démarrage sécurisé ici.", "démarrage sécurisé"),
        ("L'épaule en dedans assouplit le cheval.", "On travaille l'épaule en dedans au trot.", "épaule en dedans"),
        ("Le piaffer vient plus tard.", "Le cheval apprend le piaffer très tôt.", "piaffer"),
        ("Le noyau gère les entrées/sorties.", "Les entrées/sorties sont lentes.", "entrées/sorties"),
    ],
)
def test_recurrence_admits_what_is_no_noun_phrase(first, second, term):
    assert term not in listed(f"{first} {first}", "fr")
    assert listed(f"{first} {second}", "fr")[term].pattern.startswith("NOUN")


def test_a_slash_between_names_cuts_no_term():
    found = listed("Le protocole TCP/IP relie les machines.", "fr")
    assert "protocole TCP/IP" in found and "protocole TCP" not in found


def test_a_slash_beside_an_adjective_or_a_verb_cuts_no_term():
    found = listed("Le modèle client/serveur domine. On choisit un modèle client/serveur simple.", "fr")
    assert "modèle client/serveur" in found and "modèle client" not in found
    assert "read/write head" in listed("The read/write head is worn. A new read/write head is fitted.", "en")


def test_acronyms_and_full_forms_are_linked():
    text = "Les gaz à effet de serre (GES) montent. Le DNS (Domain Name System) répond. Le PIB (voir plus bas) baisse."
    found = listed(text, "fr")
    assert (found["gaz à effet de serre"].acronym, found["GES"].full_form) == ("GES", "gaz à effet de serre")
    assert (found["DNS"].full_form, found["PIB"].full_form) == ("Domain Name System", None)


def test_a_full_form_opens_with_no_preposition():
    assert listed("Il règle le serveur de noms (DNS) du réseau.", "fr")["DNS"].full_form is None


def test_an_endless_compound_is_no_full_form():
    assert listed(f"Un {'a-' * 3000}a mot (AAAAM) suit.", "fr")["AAAAM"].full_form is None


def test_names_and_commands_rank_below_terms_and_can_be_asked_for():
    text = (
        "Ian Murdock a écrit un chargeur d'amorçage. Avec dpkg, on pose le chargeur d'amorçage. Selon Ian Murdock, "
        "dpkg suffit. Il a vu Ian Murdock hier."
    )
    assert next(iter(listed(text, "fr"))) == "chargeur d'amorçage"
    assert {"Ian Murdock", "dpkg"} <= set(listed(text, "fr", names=True)) - set(listed(text, "fr", names=False))


def test_a_closed_compound_counts_as_several_words():
    texts = ["Die Verwaltung prüft das Dateisystem und die Befehlszeile.", "Das Dateisystem ist voll."]
    assert set(listed(texts, "de", min_words=2)) == {"Dateisystem", "Befehlszeile"}
    assert set(listed(texts, "de", min_documents=2)) == {"Dateisystem"}


def test_examples_are_whole_sentences_and_a_definition_comes_first():
    uses = [
        f"The keeper {verb} the sluice gate before the tide comes in." for verb in ("opens", "oils", "checks", "shuts")
    ]
    definition = "A sluice gate is a barrier that slides."
    page = f"<h1>Why does the sluice gate leak?</h1><h2>The fish ladder is closed.</h2><p>{' '.join(uses)} {definition}"
    found = listed([webfoot.Resource("a", f"<body><article>{page}", "text/html")], "en")
    assert found["sluice gate"].examples == [definition, *uses[:2]] and found["sluice gate"].example == definition
    assert (found["fish ladder"].example, found["fish ladder"].examples, found["fish ladder"].source) == ("", [], "a")


def test_an_id_stays_when_new_sources_change_the_headword():
    before = listed("Il installe des paquets binaires.", "fr")["paquets binaires"]
    after = listed(["Il installe des paquets binaires.", "Un paquet binaire manque."], "fr")["paquet binaire"]
    assert before.term_id == after.term_id


def test_a_language_without_a_model_gives_recurrent_sequences_of_its_own(caplog):
    czech = "Správce balíčků je program, který se stará o instalaci. Každý systém má svého správce balíčků a je na něm."
    found = webfoot.terms([czech, WIND[0]], None)
    assert [(term.term, term.pattern) for term in found if term.lang == "cs"] == [("správce balíčků", "untagged")]
    assert "untagged" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "de 900000\nénergie 60000\nénergies 40000\n"),
        ("a.tsv", "1\tde\t900000\n2\ténergie\t60000\n3\ténergies\t40000\n"),
        ("a.csv", "Rank;Freq;Type\r\n1;900 000;de\r\n2;100 000;Énergie\r\n"),
        ("a.jsonl", '{"lemma": "de", "frequency": 9}\n{"lemma": "énergie", "frequency": 1}\n'),
    ],
)
def test_a_frequency_list_is_a_reference(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    found = listed(WIND, "fr", against=tmp_path / name)
    assert (found["énergie"].reference, found["rotor"].reference) == (100_000, 0)


def test_prose_is_no_frequency_list(tmp_path):
    (tmp_path / "a.txt").write_text("Chapitre 1\nLe vent souffle sur la côte.\nIl tourne depuis 1990\nFin.\n", "utf-8")
    assert read_frequency_list(tmp_path / "a.txt") is None


def test_a_reference_corpus_gives_the_frequency_of_the_phrase():
    found = listed(WIND, "fr", against=["Nous aimons beaucoup cette énergie éolienne et cette énergie solaire."])
    assert found["énergie éolienne"].reference == pytest.approx(100_000)


@pytest.mark.parametrize("against", [["The wind is strong, and the turbines turn all day long."], {"the": 9, "and": 5}])
@pytest.mark.parametrize("lang", ["fr", None])
def test_a_reference_in_another_language_is_refused(against, lang):
    with pytest.raises(WebfootError, match=r"The reference .*, and the corpus in fr"):
        webfoot.terms(WIND, lang=lang, against=against)


def test_the_spreadsheet_is_ready_to_work_in(tmp_path):
    pages = [{"url": f"https://wind.example/{number}", "text": text} for number, text in enumerate(WIND)]
    webfoot.write_rows(webfoot.terms(pages, 5, lang="fr"), tmp_path / "a.xlsx", columns=["term", "examples", "source"])
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert (sheet.freeze_panes, sheet.auto_filter.ref, sheet["B2"].alignment.wrap_text) == ("A2", "A1:C6", True)
    assert sheet["C2"].hyperlink.target == sheet["C2"].value and sheet["A2"].hyperlink is None
    assert 10 < sheet.column_dimensions["A"].width < sheet.column_dimensions["B"].width


def test_examples_are_no_fragments_and_a_demonstrative_defines_nothing():
    plain = "The keeper always opens the sluice gate when the tide is about to turn and the wind has dropped."
    lines = ["This sluice gate is a wreck.", "with a crank to lift the old fish ladder.", plain]
    found = listed("\n\n".join(lines), "en")
    assert (found["sluice gate"].example, found["fish ladder"].example) == (plain, "")
    assert listed(lines[1], "en")["fish ladder"].example == lines[1]
