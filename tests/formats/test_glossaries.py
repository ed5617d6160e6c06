import io
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
from sample_terms import WIND

import webfoot
from webfoot.errors import WebfootError
from webfoot.formats.glossaries import read_glossary
from webfoot.formats.rows import write_rows
from webfoot.formats.tbx import write_tbx


@pytest.fixture(scope="module")
def found():
    return [asdict(term) for term in webfoot.terms(WIND, lang="fr", top=3, min_words=2)]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_an_export_reads_back_as_a_list_of_terms(found, tmp_path, suffix):
    write_rows(found, tmp_path / f"terms.{suffix}")
    assert read_glossary(tmp_path / f"terms.{suffix}") == [row["term"] for row in found]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "énergie éolienne\r\n\r\n pale \r\n".encode("utf-16")),
        ("a.csv", "énergie éolienne\npale\n".encode()),
        ("a.csv", "Mon glossaire;\nNote;Terme\nvalidé;énergie éolienne\n;\nà voir;pale\n".encode("cp1252")),
    ],
)
def test_lists_are_read_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_glossary(tmp_path / name) == ["énergie éolienne", "pale"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.csv", "fr,en\npale,blade\n", 'none named "term"'), ("a.jsonl", "{}", "line 1"), ("a.tbx", "<tbx>", "TBX")],
)
def test_an_unclear_list_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(WebfootError, match=message):
        read_glossary(tmp_path / name)


def test_a_drawn_table_is_not_taken_for_a_term_a_line(found, tmp_path):
    with (tmp_path / "terms.txt").open("wb") as file:
        write_rows(found, file, "table", ["term", "frequency", "example"])
    with pytest.raises(WebfootError, match="table drawn for reading"):
        read_glossary(tmp_path / "terms.txt")


def test_tbx_marks_the_preferred_term_and_leaves_out_inflections(found, tmp_path):
    variants = ["énergie éolienne", "énergies éoliennes", "énergie-éolienne"]
    with (tmp_path / "a.tbx").open("wb") as file:
        write_tbx([found[0] | {"examples": ["<b>R&D</b>\x01"], "variants": variants, "acronym": "EE"}], file)
    root = ElementTree.parse(tmp_path / "a.tbx").getroot()
    assert root.tag == "{urn:iso:std:iso:30042:ed-2}tbx"
    assert root.findtext(".//{*}descrip") == "<b>R&D</b>\ufffd"
    assert read_glossary(tmp_path / "a.tbx") == ["énergie éolienne", "énergie-éolienne", "EE"]
    statuses = [note.text for note in root.iterfind(".//{*}termNote[@type='administrativeStatus']")]
    assert statuses == ["preferredTerm-admn-sts", "admittedTerm-admn-sts", "admittedTerm-admn-sts"]
    assert root.findtext(".//{*}termNote[@type='grammaticalGender']") == "feminine"


def test_translate_toolkit_reads_the_2008_edition(found):
    tbx = pytest.importorskip("translate.storage.tbx")
    write_tbx(found, stream := io.BytesIO(), 2008)
    assert [unit.source for unit in tbx.tbxfile.parsestring(stream.getvalue()).units] == [row["term"] for row in found]


def test_no_tbx_file_is_empty():
    with pytest.raises(WebfootError, match="at least one"):
        write_tbx([], stream := io.BytesIO())
    assert stream.getvalue() == b""
