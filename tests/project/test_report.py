import base64

import pytest
from lxml import etree, html
from sample_projects import TURBINES, built, everything, text, three_languages


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    return everything(tmp_path_factory.mktemp("projects") / "full")


@pytest.fixture(scope="module")
def page(full):
    return html.parse(full.report()).getroot()


def rows(page, section):
    found = page.xpath("//section[@id = $id]//tr", id=section)
    return [[" ".join(cell.text_content().split()) for cell in row] for row in found]


def test_it_shows_the_crawl_the_mirror_the_drops_the_terms_and_the_slots(page):
    assert ["Pages", "2"] in rows(page, "crawl")
    assert rows(page, "failed-urls")[1][0::2] == ["failed", "1"]
    assert ["old.news-mirror.example", "news.example", "4", "4"] in rows(page, "mirrors")
    assert rows(page, "dropped-pages")[1] == [
        *("duplicate 4", "https://old.news-mirror.example/0", "Same as https://news.example/0")
    ]
    assert next(page.iter("mark")).text.lower() == rows(page, "top-terms")[1][0].lower()
    assert ["high", "", "10", "100.0%", "100.0%"] in rows(page, "records")


def test_it_needs_no_other_file_and_its_contents_lead_to_its_sections(page):
    assert not page.xpath("//script | //*[@src][not(starts-with(@src, 'data:'))] | //link[@href != 'data:,']")
    assert page.xpath("//nav/a/@href") == [f"#{id}" for id in page.xpath("//section/@id")]
    (source,) = page.xpath("//section[@id = 'grammatical-categories']//img/@src")
    assert "Adjective" in etree.fromstring(base64.b64decode(source.partition(",")[2])).itertext()


def test_text_from_pages_stays_text_and_only_web_addresses_are_links(tmp_path):
    attack = '"><script>alert(1)</script>{{ 7 * 7 }}'
    ids = ["a", "javascript:alert(1)", attack, "https://a.example/\"onclick='x'"]
    project = built(tmp_path / "R&D 'x'", [text(id, f"The wind turbine {attack} is tall.") for id in ids], lang="en")
    page = html.parse(project.report()).getroot()
    assert not page.xpath("//script | //*[@onclick]")
    assert page.xpath("//main//a/@href") == [ids[3]]
    assert page.findtext(".//h1") == "R&D 'x'"
    assert attack in [row[-2] for row in rows(page, "dropped-pages")]


def test_it_is_rewritten_only_when_it_would_change(tmp_path):
    project = built(tmp_path, [text("1", TURBINES)], lang="en")
    path = project.report()
    first, written = path.read_bytes(), path.stat().st_mtime_ns
    assert project.report().stat().st_mtime_ns == written
    path.write_bytes(first[:-200])
    assert project.report().read_bytes() == first
    project.corpus([text("2", "The harbour is quiet.")], lang="en")
    assert ["Documents kept", "2"] in rows(html.parse(project.report()), "pages")


def test_a_corpus_without_a_model_or_a_document_still_has_a_report(tmp_path):
    project = three_languages(tmp_path)
    assert ["Words", "14"] in rows(html.parse(project.report(only_lang="fi")), "words")
    assert ["Documents kept", "0"] in rows(html.parse(project.report(site="z.example")), "pages")


def test_the_command_compares_projects_and_spares_the_users_file(full, cli, tmp_path):
    built(tmp_path / "tiny", [text("1", TURBINES)], lang="en")
    (tmp_path / "both.html").write_text("mine")
    assert cli("report", "-p", full.path, "-p", "tiny", "-o", "both.html").stdout == "both.html\n"
    page = html.parse(tmp_path / "both.html")
    assert rows(page, "crawl")[0] == ["", "full", "tiny"]
    assert ["Pages", "2", "–"] in rows(page, "crawl")
    assert (tmp_path / "both.html.bak").read_text() == "mine"


def test_it_names_no_local_folder(tmp_path):
    names = ["/home/ada/secret/a.txt", "C:\\Users\\ada\\secret\\b.txt", "../secret/rows.jsonl:7"]
    report = built(tmp_path, [text(name, TURBINES) for name in names], lang="en").report().read_text("utf-8")
    assert "secret" not in report and "rows.jsonl:7" in report


def test_it_follows_the_decisions_on_terms(tmp_path):
    project = built(tmp_path, [text("a", TURBINES)], lang="en")
    first, second = project.terms(2)
    project.decide(first, "rejected")
    project.decide(second, wording="my own wording")
    report = project.report().read_text("utf-8")
    assert f'lang="en">{first.term}<' not in report and "my own wording" in report
