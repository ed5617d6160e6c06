"""Documents, bundles and tables as sources."""

import gzip
import io
import json
import tarfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sample_documents import IMAGE, LOCKED, REPORT, SCAN, docx, epub, line, odt, pdf, pptx, with_members, zipped

import webfoot
from webfoot.page import read_page
from webfoot.web.warc.writing import record

TEXT = "L'été, les éoliennes de la côte tournent déjà dès l'aube."
PAGE = f"<html><body><p>{TEXT}</p></body></html>".encode()
RESPONSE = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + PAGE
WARC = record("response", "application/http; msgtype=response", RESPONSE, {"WARC-Target-URI": "http://site.test/a"})


def documents(*paths):
    return list(webfoot.documents(webfoot.read(*paths), keep_all=True))


def saved(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


@pytest.mark.parametrize("make", [docx, odt, pptx, epub])
def test_office_files_give_their_text_and_properties(tmp_path, make):
    for name in (f"a.{make.__name__}", "download"):
        (one,) = webfoot.documents(saved(tmp_path, name, make(TEXT)))
        assert (one.paragraphs[-1][1], one.title, one.author) == (TEXT, "Tides", "Ann Reed")
        assert str(one.date) == "2021-03-04"
    assert webfoot.text(make(TEXT)).text == one.text


RAISED = {
    docx: '</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{}</w:t></w:r><w:r><w:t>',
    pptx: '</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>{}</a:t></a:r><a:r><a:rPr baseline="0"/><a:t>',
    odt: '<text:span text:style-name="Up">{}</text:span>',
    epub: "<sup>{}</sup>",
}


@pytest.mark.parametrize("make", RAISED)
def test_office_files_keep_their_superscripts(make):
    source = "The 4{}-day dose is 10{}, not 103.".format(*map(RAISED[make].format, ("th", "-3")))
    assert webfoot.text(make(source)).text == "The 4th-day dose is 10⁻³, not 103."


def test_word_keeps_its_hyphens_and_symbols_but_not_its_hidden_text():
    runs = '10</w:t><w:noBreakHyphen/><w:t>20</w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>'
    runs += '<w:r><w:rPr><w:vanish/></w:rPr><w:t>draft</w:t></w:r><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>/l'
    assert webfoot.text(docx(runs)).text == "10-20μg/l"


def test_a_book_is_read_as_its_pages_would_be():
    note = '<a href="notes.xhtml#n1" role="doc-noteref">1</a>'
    book = epub(f'<script src="a.js"/>In 1990{note} <ruby>東京<rt>とうきょう</rt></ruby>&nbsp;grew.<br/>Fast.')
    assert webfoot.text(book).text == "In 1990[1] 東京 grew.\nFast."


def test_the_title_in_front_matter_is_the_headline(tmp_path):
    (one,) = webfoot.documents(saved(tmp_path, "a.md", b"---\ntitle: Tides & moons\n---\nThe sea rises."))
    assert one.text == "Tides & moons\n\nThe sea rises."


def test_front_matter_may_be_toml(tmp_path):
    (one,) = webfoot.documents(saved(tmp_path, "a.md", b'+++\ntitle = "Tides"\ndate = 2021-03-04\n+++\nThe sea rises.'))
    assert (one.text, str(one.date)) == ("Tides\n\nThe sea rises.", "2021-03-04")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Święty Mikołaj powiedział dzieciom, że prezenty będą już jutro pod choinką.", "cp1250"),
        ("Öğrenciler sabah erkenden okula gitti ve akşam ışıklar yanınca döndü.", "cp1254"),
        ("L'été à Nîmes est très chaud, et la sœur du maçon préfère la forêt.", "cp1252"),
        ("It costs £5.", "cp1252"),
    ],
)
def test_a_table_of_texts_need_not_be_western(tmp_path, text, encoding):
    (one,) = webfoot.documents(saved(tmp_path, "a.csv", f"id;text\n1;{text}".encode(encoding)))
    assert one.text == text


def test_markdown_loses_its_marks_and_front_matter(tmp_path):
    source = "---\ntitle: Tides\nauthor: [Ann, Bo]\ndate: 2021-03-04\n---\n# Tides\n\nThe *sea*[^1]\n[rises](a.md).\n"
    source += "\n- ebb\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n```\nx[^1] = 2\n```\n\n[^1]: Twice.\n"
    (one,) = webfoot.documents(saved(tmp_path, "a.md", source.replace("\n", "\r\n").encode("utf-16")))
    assert (one.title, one.author, str(one.date)) == ("Tides", "Ann; Bo", "2021-03-04")
    assert one.text.split("\n\n") == ["Tides", "The sea rises.", "ebb", "a\nb", "1\n2", "x[^1] = 2", "Twice."]


def test_unreadable_documents_are_named_and_fail_alone(tmp_path, caplog):
    files = {"cut.docx": docx(TEXT)[:300], "locked.pdf": LOCKED, "report.pdf": REPORT, "scan.pdf": SCAN}
    for name, content in files.items():
        saved(tmp_path, name, content)
    assert [one.title for one in documents(tmp_path)] == ["Harbour report"]
    for message, cause in zip(
        caplog.messages, ["cut.docx*damaged", "locked.pdf*password", "scan.pdf*OCR"], strict=True
    ):
        assert all(word in message for word in cause.split("*"))
    with pytest.raises(webfoot.WebfootError, match="no readable text"):
        documents(tmp_path / "scan.pdf")
    with pytest.raises(webfoot.UnreadableError, match="OCR"):
        webfoot.text(SCAN)


def test_a_partly_scanned_file_gives_its_text_and_a_warning(tmp_path, caplog):
    assert documents(saved(tmp_path, "a.pdf", pdf(line(100, "Annex"), IMAGE, IMAGE)))[0].text == "Annex"
    assert "a.pdf: 2 of its 3 pages are images" in caplog.text


def test_a_project_keeps_page_numbers_and_leaves_json_and_scans_out(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for name, content in {"report.pdf": REPORT, "scan.pdf": SCAN, "api.json": b'{"items": [{"name": "Bo"}]}'}.items():
        saved(folder, name, content)
    project = webfoot.Project(tmp_path / "p")
    assert project.corpus(folder).dropped == {"unreadable": 1, "JSON data": 1}
    (one,) = project.documents()
    assert [one.page_at(one.text.index(word)) for word in ("master", "turbine", "lighthouse")] == [1, 2, 3]


def test_json_is_a_page_but_no_text(tmp_path, caplog):
    path = saved(tmp_path, "rows.json", json.dumps([{"text": TEXT}]).encode())
    assert [one.page().json for one in webfoot.read(path)] == [[{"text": TEXT}]]
    with pytest.raises(webfoot.WebfootError, match="no readable text"):
        documents(path)
    assert "JSON Lines" in caplog.text


@pytest.mark.parametrize("name", ["a.mhtml", "saved"])
def test_a_saved_page_is_unpacked(tmp_path, name):
    head = 'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="B"\n\n--B\n'
    part = "Content-Type: text/html\nContent-Location: http://site.test/a\nContent-Transfer-Encoding: quoted-printable"
    body = "\n\n<p>Cette =C3=A9nergie =C3=A9lectri=\nque.\n--B\nContent-Type: text/css\n\np {}\n--B--\n"
    (one,) = documents(saved(tmp_path, name, (head + part + body).replace("\n", "\r\n").encode()))
    assert (one.text, one.url) == ("Cette énergie électrique.", "http://site.test/a")


def tarred(members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            (member := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.gz", tarred), ("a.tgz", tarred), ("a", tarred)])
def test_a_bundle_is_read_as_a_folder(tmp_path, name, pack):
    members = {
        "__MACOSX/a.html": b"\0\0\0\0",
        "a.html": PAGE,
        "b/b.docx": docx(TEXT),
        "c.warc.gz": WARC,
        "d.zip": zipped({"e.txt": TEXT}),
        "labels.csv": b"text\nHello",
        "logo.png": b"\x89PNG\0\0\0\0",
    }
    found = documents(saved(tmp_path, name, pack(members)))
    ids = [one.id.removeprefix(f"{tmp_path}/{name}/") for one in found]
    assert ids == ["a.html", "b/b.docx", "http://site.test/a", "d.zip/e.txt"]
    assert {one.text for one in found} == {TEXT}


def test_bundles_nest_only_so_deep(tmp_path, caplog):
    content = zipped({"a.txt": "Deep"})
    for _ in range(3):
        content = zipped({"a.zip": content, "b.txt": TEXT})
    assert [one.text for one in documents(saved(tmp_path, "a.zip", content))] == [TEXT] * 3
    assert "limit of 3 archives" in caplog.text


def test_wacz_gives_its_captures_and_not_its_index(tmp_path):
    members = {"archive/data.warc.gz": WARC, "pages/pages.jsonl": b'{"text": "An extract"}', "datapackage.json": b"{}"}
    assert [one.text for one in documents(saved(tmp_path, "a.wacz", zipped(members)))] == [TEXT]


@pytest.mark.parametrize("name", ["a.arc", "a.arc.gz", "a"])
def test_arc_gives_a_page_for_each_capture(tmp_path, name):
    blocks = [(b"filedesc://a.arc", b"1 0 Alexa\nURL IP-address Archive-date Content-type Archive-length\n")]
    blocks += [(b"dns:site.test", b"1.2.3.4"), (b"http://site.test/a b", RESPONSE), (b"http://site.test/c", RESPONSE)]
    records = [b"%b 0.0.0.0 20080430204825 text/html %d\n%b\n" % (url, len(block), block) for url, block in blocks]
    content = b"".join(map(gzip.compress, records) if name.endswith("gz") else records)
    found = [(one.url, one.text, str(one.fetched)) for one in documents(saved(tmp_path, name, content))]
    assert found == [(f"http://site.test/{path}", TEXT, "2008-04-30 20:48:25+00:00") for path in ("a b", "c")]


def test_tables_give_a_page_for_each_row_only_when_named(tmp_path):
    long = "Le vent souffle. " * 10_000
    columns = {"ID": [1, 2, 3], "Text": [TEXT, None, long.strip()], "site": ["a", "b", "c"]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    saved(tmp_path, "a.csv.gz", gzip.compress(f'ID;Text;site\n1;"{TEXT}";a\n2;;b\n3;{long};c\n'.encode("cp1252")))
    book = openpyxl.Workbook()
    for row in [list(columns), [1, TEXT, "a"], [2, None, "b"]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    expected = [("1", TEXT, {"site": "a"}), ("3", long.strip(), {"site": "c"})]
    for name, count in [("a.parquet", 2), ("a.csv.gz", 2), ("a.xlsx", 1)]:
        assert [(one.id, one.content, one.metadata) for one in webfoot.read(tmp_path / name)] == expected[:count]
    with pytest.raises(webfoot.WebfootError, match=r"3 not a page.*a\.xlsx"):
        list(webfoot.read(tmp_path))


@pytest.mark.parametrize(
    "given",
    [
        pa.table({"id": ["a", "b"], "Text": [TEXT, None]}),
        {"id": ["a", "b"], "text": [TEXT, float("nan")]},
        {"a": TEXT, "b": ""},
    ],
    ids=["table", "columns", "by id"],
)
def test_frames_and_dictionaries_give_their_rows(given):
    assert [(one.id, one.text) for one in webfoot.documents(given)] == [("a", TEXT), ("b", "")]


def test_a_frame_without_a_text_column_is_refused():
    with pytest.raises(webfoot.UsageError, match=r'no column named "text".*it has name, remark'):
        list(webfoot.documents(pa.table({"name": ["a"], "remark": ["b"]})))


def test_a_pdf_is_known_by_its_signature_whatever_the_server_calls_it(tmp_path):
    def capture(label):
        block = b"HTTP/1.1 200 OK\r\nContent-Type: %b\r\n\r\n%b" % (label, pdf(line(100, "Tide tables")))
        return record("response", "application/http", block, {"WARC-Target-URI": f"http://site.test/{label.decode()}"})

    content = b"".join(map(capture, [b"application/pdf", b"text/html", b"application/octet-stream"]))
    assert [one.text for one in documents(saved(tmp_path, "a.warc.gz", content))] == ["Tide tables"] * 3


def treebank(name, sentence, copies):
    words = [word.split("/") for word in sentence.split()]
    lines = "".join(f"{n}\t{form}\t{lemma}\t{tag}" + "\t_" * 6 + "\n" for n, (form, lemma, tag) in enumerate(words, 1))
    return f"# newdoc id = {name}\n" + f"{lines}\n" * copies


def test_another_tools_tags_give_terms_even_in_a_language_without_a_model(tmp_path, caplog):
    sentence = "Uudet/uusi/ADJ tuulivoimalat/tuulivoimala/NOUN pyörivät/pyöriä/VERB rannikolla/rannikko/NOUN ./_/PUNCT"
    path = saved(tmp_path, "a.conllu", treebank("d1", sentence, 3).encode())
    project = webfoot.Project(tmp_path / "p")
    project.corpus(path, lang="fi")
    for terms in (webfoot.terms(path, lang="fi"), project.terms()):
        assert ("uudet tuulivoimalat", 3) in [(term.term.lower(), term.frequency) for term in terms]
    assert project.export(tmp_path / "out.conllu") == 1
    assert "tuulivoimala\tNOUN" in (tmp_path / "out.conllu").read_text(encoding="utf-8")
    assert "tuulivoimala\tNOUN" in next(webfoot.conllu(webfoot.read(path), lang="fi"))
    assert "untagged" not in caplog.text


def test_given_tags_outrank_ours_and_a_bad_document_fails_alone(tmp_path, caplog):
    content = treebank("bad", "Dogs/dog/NNS", 1) + treebank("odd", "The/a/NOUN dogs/hound/VERB", 1)
    paths = saved(tmp_path, "a.conllu", content.encode()), saved(tmp_path, "b.txt", b"The dogs")
    given, ours = webfoot.conllu(webfoot.read(*paths), lang="en")
    assert "dogs\thound\tVERB" in given and "dogs\tdog\tNOUN" in ours
    assert "a.conllu, line 2" in caplog.text


def test_generated_tables_of_contents_are_left_out():
    entries = '<text:table-of-content text:name="A"><text:index-body><text:p>Tides 3</text:p></text:index-body>'
    writer = odt(f"Ebb</text:p>{entries}</text:table-of-content><text:p>Flow")
    entry = '<w:p><w:pPr><w:pStyle w:val="TM1"/></w:pPr><w:r><w:t>Tides 3</w:t></w:r></w:p>'
    style = '<w:style w:type="paragraph" w:styleId="TM1"><w:name w:val="toc 1"/></w:style>'
    styles = f'<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{style}</w:styles>'
    word = with_members(docx(f"Ebb</w:t></w:r></w:p>{entry}<w:p><w:r><w:t>Flow"), {"word/styles.xml": styles})
    for data in (writer, word):
        assert read_page(data).text == "Tides\n\nEbb\n\nFlow"
