"""The API in the hands of someone who has not read all of the manual."""

import inspect
from pathlib import Path

import pytest

import webfoot

PAGE = "<h1>Kettle</h1><p>It boils a litre of water in two minutes, for <b>$20.50</b>"
KETTLE = webfoot.Resource("kettle.html", PAGE, "text/html")


@pytest.fixture(scope="module")
def rules():
    return webfoot.learn([(PAGE, {"name": "Kettle"})])


def test_a_page_that_was_read_is_a_page(rules):
    assert rules.extract(KETTLE) == [{"name": "Kettle"}]
    assert webfoot.segment(KETTLE) == webfoot.segment(PAGE)
    assert webfoot.text(KETTLE, lang="en").id == "kettle.html"


def test_a_path_is_no_page(rules):
    for function in (webfoot.text, webfoot.segment, rules.extract):
        with pytest.raises(webfoot.UsageError, match=r"webfoot\.read"):
            function(Path("kettle.html"))


def selectors():
    """Each public function and method that selects documents."""
    public = [getattr(webfoot, name) for name in webfoot.__all__] + list(
        dict(inspect.getmembers(webfoot.Project)).values()
    )
    return [one for one in public if inspect.isfunction(one) and "until" in inspect.signature(one).parameters]


@pytest.mark.parametrize("function", selectors(), ids=lambda one: f"{one.__module__}.{one.__name__}")
def test_a_wrong_selection_raises_at_the_call(tmp_path, function):
    given = {"self": webfoot.Project(tmp_path), "output": tmp_path / "out.jsonl", "queries": {"1": "kettle"}}
    given["translate"] = "en"
    parameters = inspect.signature(function).parameters.values()
    required = [one.name for one in parameters if one.default is one.empty and one.kind is not one.VAR_KEYWORD]
    arguments = {name: given.get(name, "kettle") for name in required}
    with pytest.raises(TypeError, match="'sites'"):
        function(**arguments, sites="example.org")
    with pytest.raises(webfoot.UsageError, match="not a date"):
        function(**arguments, since="lately")
    assert not any(tmp_path.iterdir())


def test_loose_pages_and_a_project_are_selected_alike(tmp_path):
    pages = [webfoot.Resource(name, PAGE, "text/html", url=f"https://{name}.example/") for name in "ab"]
    project = webfoot.Project(tmp_path)
    project.corpus(pages, lang="en", keep_duplicates=True)
    for found in (
        project.documents(site="b.example"),
        project.concordance("litre", site="b.example"),
        webfoot.documents(pages, site="b.example"),
        webfoot.tag(pages, lang="en", site="b.example"),
        webfoot.concordance(pages, "litre", lang="en", site="b.example"),
    ):
        assert [one.id for one in found] == ["b"]


def test_a_tilde_is_the_home_folder():
    assert webfoot.Project("~/absent project").path == (Path.home() / "absent project").resolve()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"rules": "absent.yaml"}, "not a file of rules"),
        ({"max_page": 3}, "max_page"),
        ({"only_lang": "french"}, "not a language code"),
        ({"sources": {"text": "Hello"}}, "not a dict"),
    ],
    ids=str,
)
def test_a_wrong_run_writes_nothing(tmp_path, arguments, error):
    with pytest.raises((webfoot.WebfootError, TypeError), match=error):
        webfoot.Project(tmp_path / "shop").run(**{"sources": KETTLE} | arguments)
    assert not any(tmp_path.iterdir())


def test_the_rules_of_one_run_do_not_replace_each_other(tmp_path, rules):
    with pytest.raises(webfoot.UsageError, match="Two rule sets"):
        webfoot.Project(tmp_path).run(KETTLE, rules=[rules, rules])


def test_a_limit_without_a_crawl_is_not_ignored_in_silence(tmp_path, caplog):
    webfoot.Project(tmp_path).run(KETTLE, lang="en", max_pages=500)
    assert "nothing is crawled" in caplog.text


def test_blank_labels_are_dropped_and_a_wrong_one_names_its_page(tmp_path):
    webfoot.Project(tmp_path).corpus(KETTLE, lang="en")
    labelling = webfoot.Labelling(tmp_path)
    labelling.save(0, [{"name": [webfoot.Mark(" ")]}], done=True)
    assert labelling.rules() is None
    labelling.save(0, [{"name": [webfoot.Mark("Teapot \ud800")]}], done=True)
    with pytest.raises(webfoot.WebfootError, match=r"not on page kettle\.html"):
        labelling.rules()


def test_a_path_that_is_not_text_is_refused(tmp_path):
    with pytest.raises(webfoot.WebfootError, match="not UTF-8"):
        webfoot.Project(tmp_path / "caf\udce9")


def test_a_project_that_unreadable_sources_left_empty_says_what_to_do(tmp_path):
    (tmp_path / "broken.jsonl").write_text('{"text')
    project = webfoot.Project(tmp_path / "shop")
    with pytest.raises(webfoot.WebfootError, match="no readable page"):
        project.run(tmp_path / "broken.jsonl")
    for later in (project.run, project.corpus, project.terms, project.stats, project.index, project.report):
        with pytest.raises(webfoot.WebfootError, match=r"no pages yet\. Add some with: webfoot run SOURCE"):
            later()
    assert project.corpus(KETTLE, lang="en").pages == 1
