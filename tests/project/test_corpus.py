import shutil

import pytest
import warcio
from sample_documents import paragraph, pdf
from sample_texts import prose, text_rows, write_rows

from webfoot import Project
from webfoot.database import connect
from webfoot.errors import UsageError, WebfootError
from webfoot.project import intake
from webfoot.project.project import folder_of
from webfoot.project.stages import blocks, documents, pages
from webfoot.selection import Selection
from webfoot.tables import read_table

FRENCH = "Les éoliennes tournent au large des côtes bretonnes depuis le début de l'hiver."


class Watched(Project):
    """A project that notes which stages had work to do."""

    def __init__(self, path):
        self.stages = set()
        super().__init__(path, progress=lambda stage, done, total: self.stages.add(stage))


@pytest.fixture
def project(tmp_path):
    return Watched(tmp_path / "l'été [1]*")


def table(project, columns="id, duplicate_of", view=documents.view):
    with connect() as database:
        return database.sql(f"SELECT {columns} FROM ({view(folder_of(project))}) ORDER BY ALL").fetchall()


def test_a_second_run_does_no_work_even_after_a_move(project, tmp_path):
    source = write_rows(tmp_path / "a.jsonl", text_rows(range(3)))
    first = project.corpus(source)
    moved = Watched(shutil.copytree(project.path, tmp_path / "moved", copy_function=shutil.copy))
    assert moved.corpus(source) == first
    assert not moved.stages


def test_a_changed_setting_redoes_only_what_it_affects_and_is_remembered(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", [*text_rows([1]), {"id": "the-copy", "text": prose(1)}]))
    project.stages.clear()
    assert project.corpus(keep_duplicates=True).kept == {"en": 2}
    assert project.stages == {"verdicts"}
    assert Project(project.path).corpus().kept == {"en": 2}


def test_a_later_batch_is_checked_against_the_earlier_and_leaves_its_shards(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", text_rows([1, 2])))
    (before,) = documents.shards(folder_of(project))
    summary = project.corpus(write_rows(tmp_path / "b.jsonl", [{"id": "later-copy", "text": prose(2) + " The end."}]))
    assert summary.dropped == {"near duplicate": 1}
    assert table(project) == [("later-copy", "text-2"), ("text-1", None), ("text-2", None)]
    assert documents.shards(folder_of(project))[0].texts == before.texts


def test_the_copy_that_is_kept_does_not_depend_on_order(tmp_path):
    rows = [{"id": name, "text": prose(1) + f" {name}"} for name in ("c", "a", "b")]
    for name, order in (("one", rows), ("other", rows[::-1])):
        Project(tmp_path / name).corpus(write_rows(tmp_path / f"{name}.jsonl", order))
        assert table(Project(tmp_path / name)) == [("a", None), ("b", "a"), ("c", "a")]


def test_a_page_is_kept_before_its_twin_in_pdf(project, tmp_path):
    (folder := tmp_path / "site").mkdir()
    (folder / "a.pdf").write_bytes(pdf(paragraph(100, prose(1))))
    (folder / "the-same.html").write_text(f"<p>{prose(1)}</p>")
    project.corpus(folder)
    assert table(project, "media_type, dropped") == [("application/pdf", "duplicate"), ("text/html", None)]


def site_rows(site, seeds):
    notice = "The harbour office is closed on public holidays, and its gauges are then read only once in the day."
    return [{"url": f"http://{site}/{n}", "html": f"<p>{prose(n)}</p><p>{notice}</p>"} for n in seeds]


def test_later_pages_show_the_template_of_earlier_ones_whose_text_is_stored_once(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", site_rows("a.test", range(2))))
    assert all("harbour office" in text for (text,) in table(project, "text"))
    project.corpus(write_rows(tmp_path / "b.jsonl", site_rows("a.test", range(2, 6))))
    assert table(project, "text") == sorted((prose(n),) for n in range(6))
    assert not any(prose(1) in str(read_table(path).to_pylist()) for path in project.path.glob("tables/blocks/*"))


def test_another_sites_template_leaves_the_earlier_texts(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", site_rows("a.test", range(6))))
    before = set(project.path.glob("tables/texts/*"))
    project.corpus(write_rows(tmp_path / "b.jsonl", site_rows("b.test", range(6, 12))))
    assert before < set(project.path.glob("tables/texts/*"))


def test_a_mirror_site_yields_to_the_larger_one_and_is_listed(project, tmp_path):
    sizes = {"a.test": 3, "original.test": 4}
    rows = [{"url": f"http://{site}/{n}", "text": prose(n)} for site, size in sizes.items() for n in range(size)]
    project.corpus(write_rows(tmp_path / "a.jsonl", rows))
    assert table(project, "*", documents.mirrors_view) == [("a.test", "original.test", 3, 3)]


def test_a_changed_file_replaces_its_changed_pages_and_loses_no_other(project, tmp_path):
    source = write_rows(tmp_path / "a.jsonl", text_rows([1, 2, 3]))
    project.corpus(source)
    summary = project.corpus(write_rows(source, [*text_rows([1]), {"id": "text-2", "text": prose(9)}]))
    assert table(project, "id, text") == [("text-1", prose(1)), ("text-2", prose(9)), ("text-3", prose(3))]
    assert summary.skipped == {"replaced by a new version": 1}
    assert pages.page(folder_of(project), "text-2").content == prose(9).encode()


def test_the_same_id_in_two_files_is_two_pages(project, tmp_path):
    sources = [write_rows(tmp_path / f"{n}.jsonl", [{"id": "1", "text": prose(n)}]) for n in range(2)]
    assert project.corpus(sources).pages == 2


def test_a_declared_language_holds_for_its_own_sources_only(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", [{"id": "a", "text": "Oui."}]), lang="fr-FR")
    project.corpus(write_rows(tmp_path / "b.jsonl", [{"id": "b", "text": "Yes."}]), lang="en")
    assert table(project, "id, lang") == [("a", "fr"), ("b", "en")]
    assert project.corpus(lang="auto").kept == {"unknown": 2}


def test_a_language_declared_later_spares_the_pages_that_were_added_with_its_source(project, tmp_path):
    sources = [write_rows(tmp_path / f"{n}.jsonl", text_rows([n])) for n in range(2)]
    project.corpus(sources)
    assert project.corpus(sources[0], lang="fr").kept == {"fr": 1, "en": 1}
    assert project.corpus(lang="de").kept == {"de": 2}
    assert project.corpus(sources[0], lang="auto").kept == {"en": 1, "de": 1}


def test_drops_and_skips_are_counted_by_reason(project, tmp_path):
    rows = [*text_rows([1]), {"id": "fr", "text": FRENCH}, {"id": "empty", "html": "<img>"}, {"id": "bad"}]
    summary = project.corpus(write_rows(tmp_path / "a.jsonl", rows), only_lang="fr")
    assert (summary.kept, summary.skipped) == ({"fr": 1}, {"unreadable": 1})
    assert summary.dropped == {"no text": 1, "other language": 1}


def test_rows_keep_title_date_and_metadata_and_can_be_selected(project, tmp_path):
    dated = {
        "id": "a\r\nb",
        "url": "http://www.x.test:81/é",
        "title": "T",
        "text": FRENCH,
        "date": "2024-03-05",
        "k": [1],
    }
    project.corpus(write_rows(tmp_path / "a.jsonl", [dated, *text_rows([1])]))
    for selecting in ({"site": "x.test"}, {"only_lang": "FR"}, {"until": "2024-03"}):
        (one,) = project.documents(**selecting)
        selection = Selection.of(**selecting)
        assert (one.id, one.url, one.title, one.metadata["k"]) == ("a\r\nb", dated["url"], "T", [1])
        assert table(project, "id", lambda p, s=selection: f"FROM ({documents.view(p)}) WHERE {s.where()}") == [
            (one.id,)
        ]


def test_stored_pages_are_warc_that_another_reader_accepts(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", text_rows(range(3))))
    with pages.shards(folder_of(project))[0].warc.open("rb") as file:
        bodies = [one.content_stream().read() for one in warcio.ArchiveIterator(file, check_digests="raise")]
    assert bodies == [prose(n).encode() for n in range(3)]


@pytest.mark.parametrize("pattern", ["tables/texts/*.parquet", "tables/pages/*.parquet", "warc/*.warc.gz"])
def test_a_truncated_shard_is_made_again(project, tmp_path, monkeypatch, pattern):
    monkeypatch.setattr(intake, "SHARD_PAGES", 4)
    source = write_rows(tmp_path / "a.jsonl", text_rows(range(10)))
    project.corpus(source)
    before = table(project, "id, text, dropped")
    victim = min(project.path.glob(pattern))
    victim.write_bytes(victim.read_bytes()[: victim.stat().st_size // 2])
    project.corpus(source)
    assert table(project, "id, text, dropped") == before


def test_bad_arguments_leave_no_project_behind(project, tmp_path):
    source = write_rows(tmp_path / "a.jsonl", text_rows([1]))
    with pytest.raises(WebfootError, match="does not exist"):
        project.corpus([source, tmp_path / "absent"])
    with pytest.raises(UsageError):
        project.corpus(source, drop=["[["])
    assert not project.path.exists()


def test_a_copy_in_a_language_that_is_left_out_displaces_no_document(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", [{"id": "a", "text": prose(1)}, *text_rows([2])]), lang="de")
    project.corpus(write_rows(tmp_path / "b.jsonl", [{"id": n, "text": prose(1)} for n in "bc"]), lang="en")
    assert project.corpus(only_lang="en").dropped == {"other language": 2, "duplicate": 1}
    assert table(project) == [("a", None), ("b", None), ("c", "b"), ("text-2", None)]


def test_a_page_that_raises_is_named_and_costs_no_other(project, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(blocks, "description", lambda resource, *_: 1 / 0 if resource.id == "text-1" else {})
    summary = project.corpus(write_rows(tmp_path / "a.jsonl", text_rows(range(3))))
    assert (summary.kept, summary.dropped) == ({"en": 2}, {"unreadable": 1})
    assert "text-1" in caplog.text
    assert project.stats()


def test_skipping_a_page_redoes_its_own_shard_only(project, tmp_path, monkeypatch):
    monkeypatch.setattr(intake, "SHARD_PAGES", 2)
    project.corpus(write_rows(tmp_path / "a.jsonl", text_rows(range(4))))
    before = set(project.path.glob("tables/blocks/*"))
    folder_of(project).configure("pages", skip="text-3")
    assert table(project, "id") == [("text-0",), ("text-1",), ("text-2",)]
    assert len(before.intersection(project.path.glob("tables/blocks/*"))) == 1


def test_metadata_with_half_an_emoji_can_be_queried(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", [{"text": prose(1), "teaser": "Sunny \ud83d"}]))
    assert table(project, "metadata ->> 'teaser'") == [("Sunny \ufffd",)]


def test_a_rows_date_is_read_unless_it_is_in_doubt(project, tmp_path):
    dates = ["2024-03-05T10:00:00Z", 20240305, "5 March 2024", 1709010100, "05/03/2024", "2024-13-01"]
    rows = [row | {"date": date} for row, date in zip(text_rows(range(6)), dates, strict=True)]
    project.corpus(write_rows(tmp_path / "a.jsonl", rows))
    assert [date for _, date in table(project, "id, date::VARCHAR")] == ["2024-03-05"] * 3 + [None] * 3


def test_a_flag_in_quotes_is_refused(project):
    folder_of(project).configure("corpus", keep_duplicates="false")
    with pytest.raises(UsageError, match="without quotes"):
        documents.shards(folder_of(project))


def test_a_page_that_was_damaged_since_it_was_listed_does_not_give_the_next(project, tmp_path):
    project.corpus(write_rows(tmp_path / "a.jsonl", text_rows(range(3))))
    with pages.shards(folder_of(project))[0].warc.open("r+b") as file:
        file.seek(100)
        file.write(bytes(50))
    with pytest.raises(WebfootError, match="damaged"):
        pages.page(folder_of(project), 0)
