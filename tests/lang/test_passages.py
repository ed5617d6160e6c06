import pytest

import webfoot
from webfoot.lang.passages import paragraph_languages

ENGLISH = (
    "The boot loader is the first program that runs when the computer starts, and it is kept on the first disk. "
    "It loads the kernel, and then it hands over to the rest of the system, which mounts all of the other disks."
)
FRENCH = "Le chargeur d'amorçage est installé sur le premier disque, et il propose une liste de noyaux."
CZECH = "Správce balíčků je program, který se stará o instalaci a který je součástí každého systému."
PAGE = f"{ENGLISH}\n\n{ENGLISH}\n\n{FRENCH}\n\nGRUB 2\n\n{ENGLISH}\n\n{ENGLISH}"


@pytest.fixture(params=["loose", "project"])
def source(request, tmp_path):
    (tmp_path / "page.txt").write_text(PAGE, encoding="utf-8")
    if request.param == "loose":
        return tmp_path / "page.txt"
    webfoot.Project(tmp_path / "project").corpus([tmp_path / "page.txt"])
    return tmp_path / "project"


def test_a_heading_follows_the_text_below_and_other_short_paragraphs_the_text_above():
    texts = [ENGLISH, "GRUB 2", FRENCH, "apt install grub", "42", ENGLISH]
    kinds = ["paragraph", "heading", "paragraph", "code", "item", "paragraph"]
    assert paragraph_languages(texts, kinds, "en") == ["en", "fr", "fr", "fr", "fr", "en"]


def test_a_list_of_names_brings_in_no_language():
    names = "Giovanni Battista Rossi, Alessandra Bianchi, Francesco Colombo, Giuseppe Esposito, Chiara Romano"
    assert paragraph_languages([ENGLISH, names], ["paragraph"] * 2, "en") == ["en", "en"]


def test_each_paragraph_is_tagged_in_its_language_and_the_document_keeps_its_own(source):
    (text,) = webfoot.tag(source)
    assert text.lang == "en" and "".join(token.form for token in text.tokens) == "".join(PAGE.split())
    assert {("noyaux", "noyau"), ("disks", "disk")} <= {(token.form, token.lemma) for token in text.tokens}
    (written,) = webfoot.conllu(source)
    assert f"-5\n# lang = fr\n# text = {FRENCH}\n" in written


def test_terms_and_only_lang_follow_the_paragraph(source):
    assert {term.lang for term in webfoot.terms(source, top=None) if "amorçage" in term.term} == {"fr"}
    assert {term.lang for term in webfoot.terms(source, only_lang="fr")} == {"fr"}
    assert [(one.lang, one.text) for one in webfoot.documents(source, only_lang="fr")] == [
        ("fr", f"{FRENCH}\n\nGRUB 2")
    ]
    (line,) = webfoot.concordance(source, "noyau", only_lang="fr")
    assert PAGE[line.start : line.end] == "noyaux"


def test_a_corpus_of_one_language_keeps_its_paragraphs_from_other_pages(tmp_path):
    (tmp_path / "page.txt").write_text(PAGE, encoding="utf-8")
    project = webfoot.Project(tmp_path / "project")
    project.corpus([tmp_path / "page.txt"], only_lang="fr")
    assert [one.text for one in project.documents()] == [f"{FRENCH}\n\nGRUB 2"]


def test_a_language_without_a_model_has_words():
    (line,) = webfoot.concordance([CZECH], "SPRÁVCE balíčků")
    assert line.match == "Správce balíčků"


def test_the_particles_of_names_are_no_common_words():
    names = "Jürgen von der Lühe, Reinhold Kainhofer, Werner Schröder, Torsten von Hämmerle, Marc Hohl"
    assert paragraph_languages([ENGLISH, names], ["paragraph"] * 2, "en") == ["en", "en"]
