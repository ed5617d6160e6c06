import gzip
import io
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from lxml import etree
from sample_projects import EOLIENNES, SUOMI, TURBINES, built, text, three_languages
from sample_texts import prose

from webfoot.errors import UsageError, WebfootError
from webfoot.formats.conllu import parse_treebank
from webfoot.page import HTML
from webfoot.project import intake
from webfoot.sources import Resource

PAGE = """<title>Tides</title><p>Before any heading<h1>Tides</h1><h2>Ebb &amp; flow</h2>
<p>The water rises twice a day.<ul><li>high water,<li>Why?</ul>
<table><tr><td>Brest<td>7 m<tr><td>Nice<td>0.3 m</table><pre><code>if a &lt; b:\n    rise()</code></pre><h2>End</h2>"""
HOSTILE = "A \x00\x01\x0b\x1b[2J\ufffe <s> ]]> & here.\n\n.I 7\n\n  .W\n\nnext\u2028.T\u2029.I 8\x85.B\r.U"
FORMATS = ["tei", "smart", "conllu", "vertical", "jsonl", "parquet", "txt"]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    return three_languages(tmp_path_factory.mktemp("mixed"))


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    pages = [
        Resource("tides", PAGE, HTML),
        text('.I 9\n"<&>\x02', HOSTILE, 'https://a.example/?a=1&b="%zz', ".W\n.I 3", **{'k"\x01': ["<", 1]}),
        text("bare", "", title="Only a title", date="0999-01-02"),
    ]
    return built(tmp_path_factory.mktemp("R&D"), pages, lang="en", keep_all=True)


def exported(project, format, **options):
    project.export(stream := io.BytesIO(), format, **options)
    return stream.getvalue().decode()


def test_jsonl_holds_the_kept_documents_as_they_are(mixed):
    rows = [json.loads(line) for line in exported(mixed, "jsonl").splitlines()]
    assert [(row["id"], row["text"]) for row in rows] == [("fr", EOLIENNES), ("en", TURBINES), ("fi", SUOMI)]
    assert (rows[1]["date"], rows[1]["title"], rows[1]["metadata"]["author"]) == ("2024-02-03", "Turbines", "Ada")


def test_text_ends_headings_items_and_cells_but_not_code(awkward):
    assert exported(awkward, "txt").split("\n\n")[0].split("\n") == [
        *("Tides.", "Before any heading.", "Tides.", "Ebb & flow.", "The water rises twice a day.", "high water."),
        *("Why?", "Brest.", "7 m.", "Nice.", "0.3 m.", "if a < b:", "    rise()", "End."),
    ]


def test_punctuation_can_be_asked_for_or_refused(awkward):
    assert "Tides\nEbb & flow\n" in exported(awkward, "txt", punctuate=False)
    assert "Ebb & flow." in exported(awkward, "jsonl", punctuate=True)
    with pytest.raises(UsageError, match="marks where sentences end"):
        exported(awkward, "conllu", punctuate=True)


def test_tei_keeps_the_structure(awkward):
    body = etree.fromstring(exported(awkward, "tei").encode()).find(".//{*}body")
    assert [(etree.QName(node).localname, node.text) for node in body.iter() if (node.text or "").strip()] == [
        *(("p", "Before any heading"), ("head", "Tides"), ("head", "Ebb & flow")),
        *(("p", "The water rises twice a day."), ("item", "high water,"), ("item", "Why?")),
        *(("cell", "Brest"), ("cell", "7 m"), ("cell", "Nice"), ("cell", "0.3 m")),
        *(("ab", "if a < b:\n    rise()"), ("head", "End")),
    ]


def test_tei_is_valid_whatever_the_pages_hold(awkward, mixed, data, tmp_path):
    with lzma.open(data / "maintext/tei_all.rng.xz") as file:
        schema = etree.RelaxNG(etree.parse(file))
    with lzma.open(data / "maintext/wcxb.jsonl.xz") as file:
        real = [Resource(str(n), json.loads(next(file))["html"], HTML) for n in range(12)]
    for project in (awkward, mixed, built(tmp_path, [*real, text("too short", "42")])):
        schema.assertValid(etree.fromstring(exported(project, "tei").encode()))


def test_no_text_passes_for_a_smart_marker(awkward):
    lines = [line.strip() for line in exported(awkward, "smart", punctuate=False).splitlines()]
    assert [line for line in lines if line[:1] == "." and line[1:2].isalpha()] == [
        *(".I 1", ".U", ".T", ".W"),
        *(".I 2", ".U", ".S", ".T", ".W"),
        *(".I 3", ".U", ".B", ".T", ".W"),
    ]
    assert ". I 7" in lines


def test_vertical_has_a_token_a_line_inside_its_structures(mixed):
    lines = exported(mixed, "vertical", only_lang="fr").splitlines()
    assert lines[:5] == [
        '<doc id="fr" url="https://b.example/fr" title="" date="2023-05-01" lang="fr">',
        *('<p type="paragraph">', "<s>", "Les\tDET\tle", "pommes\tNOUN\tpomme"),
    ]
    assert lines[10:17] == ["jardin\tNOUN\tjardin", "<g/>", ".\tPUNCT\t.", "</s>", "<s>", "L'\tDET\tle", "<g/>"]


def test_no_token_passes_for_a_vertical_tag(awkward):
    vertical = exported(awkward, "vertical")
    tides, _, bare = etree.fromstring(f"<all>{vertical}</all>")
    assert [p.get("type") for p in tides][:5] == ["paragraph", "heading", "heading", "paragraph", "item"]
    assert len(bare) == 0
    assert all(line.count("\t") == (0 if line[0] == "<" else 2) for line in vertical.splitlines())


def test_conllu_keeps_the_order_and_names_what_has_no_model(mixed, caplog):
    stream = io.BytesIO()
    assert mixed.export(stream, "conllu") == 2
    sentences = parse_treebank(stream.getvalue().decode(), "export")
    assert " ".join(sentence.text for sentence in sentences) == f"{EOLIENNES} {TURBINES}"
    assert "left out: 1 fi" in caplog.text
    with pytest.raises(WebfootError, match=r"no model for these documents \(fi\)"):
        exported(mixed, "conllu", only_lang="fi")


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_selects(mixed, format, tmp_path):
    path = tmp_path / "out"
    assert mixed.export(path, format, since="2024") == 1
    content = str(pq.read_table(path).to_pylist()) if format == "parquet" else path.read_text("utf-8")
    assert "turbine" in content
    assert "jardin" not in content


def test_parquet_holds_every_shard_even_if_the_first_gives_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(intake, "SHARD_PAGES", 2)
    pages = [text(str(n), prose(n), date=f"202{n}-01-01") for n in range(5)]
    built(tmp_path / "p", pages, lang="en").export(tmp_path / "out.parquet", since="2022", punctuate=True)
    assert pq.read_table(tmp_path / "out.parquet")["id"].to_pylist() == ["2", "3", "4"]


@pytest.mark.parametrize(("suffix", "opener"), [("gz", gzip.open), ("xz", lzma.open), ("zst", pa.input_stream)])
def test_the_name_gives_the_format_and_the_compression(mixed, tmp_path, suffix, opener):
    mixed.export(path := tmp_path / f"corpus.xml.{suffix}")
    with opener(str(path)) as file:
        assert file.read().decode() == exported(mixed, "tei")


def test_an_empty_selection_or_an_unknown_format_writes_nothing(mixed, tmp_path):
    with pytest.raises(WebfootError, match="no document to export in this selection"):
        mixed.export(tmp_path / "out.txt", site="z.example")
    with pytest.raises(UsageError, match='"csv" is not an export format'):
        mixed.export(tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())


def test_the_command_streams_to_standard_output(mixed, cli):
    assert cli("export", "-p", mixed.path, "--format", "txt", "--site", "b.example").stdout == f"{EOLIENNES}\n\n"
