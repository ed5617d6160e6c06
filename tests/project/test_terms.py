import inspect
import logging
import shutil
from dataclasses import replace

import pytest
from sample_terms import ENGLISH, FINNISH, WIND, rows, save

import webfoot
from webfoot import Project, parallel as executors
from webfoot.errors import UsageError
from webfoot.project import open_indexes
from webfoot.terminology import partitions as shares, ranking

TEXTS = [*WIND, ENGLISH, FINNISH]
ROWS = rows(TEXTS, url=[f"http://{'a' if number < 3 else 'b'}.example/{number}" for number in range(len(TEXTS))])


def make(folder, *parts):
    project = Project(folder / "project")
    for number, part in enumerate(parts):
        project.corpus([save(folder / f"{number}.jsonl", part)])
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return make(tmp_path_factory.mktemp("terms"), ROWS[:2], ROWS[2:6], ROWS[6:])


def unnumbered(found):
    return [replace(one, doc=0) for one in found]


@pytest.mark.parametrize("by", ["keyness", "frequency", "c-value", "log-likelihood"])
def test_a_project_of_several_shards_has_the_terms_of_its_loose_sources(project, by):
    assert unnumbered(project.terms(None, by=by)) == unnumbered(webfoot.terms(ROWS, top=None, by=by))


@pytest.mark.parametrize(("batch_rows", "most_shares"), [(4, 256), (4096, 256), (4, 4)])
def test_results_do_not_depend_on_how_the_keys_are_shared_out(project, tmp_path, monkeypatch, batch_rows, most_shares):
    expected, changed = project.terms(None, by="c-value"), webfoot.compare(WIND[:2], WIND[2:], min_score=0)
    monkeypatch.setattr(shares, "_PARTITION_BYTES", 2000)
    monkeypatch.setattr(shares, "_LEEWAY", 1)
    monkeypatch.setattr(shares, "_BATCH_ROWS", batch_rows)
    monkeypatch.setattr(shares, "_MOST_PARTITIONS", most_shares)
    monkeypatch.setattr(ranking, "_LEADERS", 1)
    monkeypatch.setattr(ranking, "_GROUP_ROWS", 3)
    split = make(tmp_path, ROWS[:2], ROWS[2:6], ROWS[6:])
    assert split.terms(None, by="c-value") == expected
    count = len(list((split.path / "tables" / "terms").iterdir()))
    assert count == 4 if most_shares == 4 else count > 4
    assert webfoot.compare(WIND[:2], WIND[2:], min_score=0) == changed != []
    assert [len(split.occurrences(one.term_id)) for one in expected[:9]] == [one.frequency for one in expected[:9]]


def test_pages_of_terms_follow_each_other_and_can_be_searched(project):
    assert project.terms(4) + project.terms(3, offset=4) == project.terms(7)
    assert {one.term for one in project.terms(containing="POMME")} == {"pommes", "pommes de terre"}


def test_a_selection_is_counted_alone(project):
    assert unnumbered(project.terms(site="a.example")) == unnumbered(webfoot.terms(ROWS[:3]))
    assert {one.lang for one in project.terms(only_lang="en")} == {"en"}
    assert project.terms(site="c.example") == []


def test_workers_that_read_the_shards_find_what_one_process_does(project, monkeypatch):
    def found(one):
        shutil.rmtree(one.path / "tables" / "token-index", ignore_errors=True)
        open_indexes._open.clear()
        lines = list(one.concordance("énergie"))
        return lines, one.collocates("énergie"), one.terms(site="b.example")

    expected, started = found(project), []
    start = executors.Workers._start_pool
    monkeypatch.setattr(executors, "_ALONE_SECONDS", -1)
    monkeypatch.setattr(executors.Workers, "_start_pool", lambda self: started.append(self) or start(self))
    assert found(Project(project.path, workers=2)) == expected
    assert all(expected)
    assert len(started) == 2


def test_the_occurrences_of_a_term_are_those_of_its_concordance(project):
    (term,) = project.terms(1, containing="énergies éoliennes")
    lines = project.occurrences(term.term_id)
    assert lines == list(project.concordance(term.term))
    assert len(lines) == term.frequency
    assert project.occurrences(term.term_id, 2, offset=1) == lines[1:3]
    with pytest.raises(UsageError, match="no term with the id"):
        project.occurrences("énergie")


def test_words_and_collocates_agree_with_loose_sources(project):
    assert project.frequencies(None) == webfoot.frequencies(ROWS, top=None)
    assert project.collocates("pale") == webfoot.collocates(ROWS, "pale") != []


def test_two_projects_are_compared_and_serve_as_each_other_s_reference(project, tmp_path):
    other = make(tmp_path, ROWS[:2])
    assert project.compare(other.path, min_score=1) == webfoot.compare(ROWS, ROWS[:2], min_score=1) != []
    assert unnumbered(project.terms(against=other.path)) == unnumbered(webfoot.terms(ROWS, against=ROWS[:2]))


def test_sql_gives_the_terms_of_one_site(project):
    query = """SELECT site, sum(frequency)::INT AS n FROM phrases JOIN documents USING (doc)
               WHERE term = 'énergie éolienne' GROUP BY site ORDER BY site"""
    assert project.sql(query).to_pylist() == [{"site": "a.example", "n": 4}, {"site": "b.example", "n": 1}]
    assert project.sql("SELECT count(*) AS n FROM terms")["n"][0].as_py() == len(project.terms(None))


def test_postings_go_once_the_terms_are_scored_and_are_not_made_again(tmp_path):
    stages = []
    project = Project(make(tmp_path, ROWS[:2]).path, progress=lambda stage, *_: stages.append(stage))
    found = project.terms()
    assert "postings" in stages
    assert not (project.path / "tables" / "postings").exists()
    stages.clear()
    assert project.terms() == found
    assert not stages
    project.corpus([save(tmp_path / "more.jsonl", ROWS[2:5])])
    assert project.terms(1, min_words=2)[0].frequency == 5


def test_a_comparison_counts_new_pages_without_the_old_ones(tmp_path):
    project = make(tmp_path, ROWS[:2])
    webfoot.compare(project, ROWS[:1])
    before = {path: path.stat().st_mtime_ns for path in (project.path / "tables" / "compared-postings").iterdir()}
    project.corpus([save(tmp_path / "more.jsonl", ROWS[2:5])])
    assert webfoot.compare(project, ROWS[:1], min_score=0) == webfoot.compare(ROWS[:5], ROWS[:1], min_score=0)
    assert before
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in before.items())


def test_untagged_documents_are_reported_each_time(project, caplog):
    project.terms()
    caplog.clear()
    with caplog.at_level(logging.WARNING):
        webfoot.terms(project)
    assert caplog.text.count("fi 1") == 1


def test_top_is_the_first_optional_argument_wherever_it_is_taken():
    public = [
        *(getattr(webfoot, name) for name in webfoot.__all__),
        *dict(inspect.getmembers(webfoot.Project)).values(),
    ]
    signatures = [inspect.signature(one).parameters for one in public if inspect.isfunction(one)]
    firsts = [
        next(one for one in names.values() if one.default is not one.empty) for names in signatures if "top" in names
    ]
    assert {(one.name, one.kind) for one in firsts} == {("top", inspect.Parameter.POSITIONAL_OR_KEYWORD)}


def test_documents_of_a_project_and_of_loose_pages_are_counted_apart(tmp_path):
    text = "L'énergie éolienne progresse. Cette énergie éolienne coûte peu. On aime l'énergie éolienne."
    project = make(tmp_path, [{"id": "a", "text": text}])
    (term,) = webfoot.terms([project, {"id": "b", "text": f"Enfin ! {text}"}], 1, min_words=2)
    assert (term.frequency, term.documents) == (6, 2)


def test_more_text_in_one_language_makes_no_phrase_of_another_rarer():
    english = [f"The gearbox of turbine {n} is in the nacelle, and the crew inspects it every year." for n in range(9)]
    found = webfoot.compare([*WIND, *english[:2]], [*WIND, *english], min_score=0)
    assert [one for one in found if one.lang == "fr"] == []
    assert {one.change for one in webfoot.compare(WIND, [*WIND, *english]) if one.lang == "en"} == {"appeared"}
