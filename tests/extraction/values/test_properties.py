import os
import subprocess
import sys

from extraction.labelling import example
from hypothesis import given, settings, strategies as st

from webfoot.extraction.domain import NO_DOMAIN
from webfoot.extraction.values import Model, learn
from webfoot.extraction.yaml_files import format_yaml, parse_yaml
from webfoot.page import read_page

WORDS = ["Rain", "yes", "no", "7", "1.5", "...", ":", "é", "東京", "$", "İs", "null", "a:b"]
MARKUP = ["<p>", "<br>", "<b>", "</b>", "<table><tr><td>", "<td>", "<tr>", "<li class='a 1'>", "<pre>", "\n", "\n\n"]
contents = st.lists(st.sampled_from(WORDS + MARKUP), max_size=25).map(" ".join)


@st.composite
def examples(draw):
    content = "Start " + draw(contents)
    words = read_page(content).text.split()
    values = st.builds(
        lambda at, size: " ".join(words[at : at + size]), st.integers(0, len(words) - 1), st.integers(1, 3)
    )
    records = st.dictionaries(st.sampled_from("abc"), values | st.lists(values, min_size=1, max_size=2), min_size=1)
    return example(content, draw(st.lists(records, min_size=1, max_size=3)))


@settings(max_examples=20)
@given(st.lists(examples(), min_size=1, max_size=3), contents)
def test_any_labels_give_rules_that_survive_their_file_and_quote_the_page(labelled, content):
    model, page = learn(labelled), read_page(content)
    again = Model.from_data(parse_yaml(format_yaml(model.to_data()), "rules.yaml"), NO_DOMAIN)
    for one in (page, labelled[0].page):
        records = model.extract(one)
        assert (records, model.explain(one)) == (again.extract(one), again.explain(one))
        for found in (found for record in records for found in record.values()):
            for value in found if isinstance(found, list) else [found]:
                assert value.text.split() == one.text[value.start : value.end].split()
                assert 0 < value.confidence <= 1


def test_rules_do_not_depend_on_the_hash_seed():
    script = """if True:
        from extraction.values.sites import *
        print(learned(*(page for make in (bulletin, product, gallery) for page in pages(make, range(2)))).to_data())"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=environment | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
