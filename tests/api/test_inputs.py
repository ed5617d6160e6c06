"""Every job takes the same thing from a project, whatever stands beside it."""

import inspect
import re

import pytest

import webfoot

TEXT = "The wind farm feeds the power grid. A wind farm needs steady wind, and the power grid needs storage."
FOREIGN = {"AbstractContextManager", "Any", "Hashable", "IO", "Iterable", "Iterator", "None", "Path", "Row", "Sequence"}
OTHER = "Our garden has three apple trees, and the apple trees give fruit in the autumn of every year."


@pytest.fixture
def project(tmp_path):
    for name in ("original", "mirror"):
        (tmp_path / f"{name}.html").write_text(f"<p>{TEXT}</p><p class=ad>Buy a shiny turbine blade from us today.</p>")
    (tmp_path / "other.txt").write_text(OTHER)
    made = webfoot.Project(tmp_path / "project")
    made.corpus([tmp_path / "original.html", tmp_path / "mirror.html"], lang="en", keep_all=True, drop=[".ad"])
    return made


@pytest.mark.parametrize("given", [list, lambda sources: webfoot.read(*sources)])
def test_mirrors_do_not_come_back_beside_another_source(project, tmp_path, given):
    found = {term.term: term for term in webfoot.terms(given([project, tmp_path / "other.txt"]))}
    assert found["wind farm"].frequency == 2 == next(t.frequency for t in project.terms() if t.term == "wind farm")
    assert "apple trees" in found[next(term for term in found if term.startswith("apple tree"))].example


def test_tags_and_text_follow_the_projects_settings(project):
    assert [one.text for one in webfoot.tag(project)] == [one.text for one in webfoot.documents(project)] == [TEXT]


def test_text_of_a_project_can_be_chosen_anew(project):
    (document,) = webfoot.documents(project, keep_all=True)
    assert "turbine" in document.text


def test_records_are_of_all_pages(project):
    assert len(list(webfoot.read(project))) == 2


@pytest.mark.parametrize(
    "job", [webfoot.text, webfoot.terms, webfoot.segment, lambda page: webfoot.learn([(page, [])])]
)
def test_a_files_name_is_refused_as_content(project, tmp_path, job):
    with pytest.raises(webfoot.UsageError, match=r"webfoot\.read"):
        job(str(tmp_path / "original.html"))


def test_every_returned_type_is_exported():
    public = {name: getattr(webfoot, name) for name in webfoot.__all__}
    methods = [one for name, one in inspect.getmembers(webfoot.Project, inspect.isfunction) if name[0] != "_"]
    for function in [*filter(inspect.isfunction, public.values()), *methods]:
        returned = inspect.signature(function).return_annotation
        for name in re.findall(r"(?<![\w.])(?:webfoot[\w.]*\.)?([A-Z]\w+)", inspect.formatannotation(returned)):
            assert name in public or name in FOREIGN, f"{function.__name__} returns {name}"
