import random
from itertools import product

import numpy as np
import pytest
from extraction.values.sites import MENU, bulletin, columns, gallery, recipe

from webfoot.extraction.domain import load_domain
from webfoot.extraction.values.crf.inference import Chain
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.extraction.values.features.training_set import TrainingSet
from webfoot.extraction.wording import digest
from webfoot.page import read_page

NESTED = f"""{MENU}<div class="a b"><div class=a><h2>İl "Top (new) 10"</h2>Size: <b>3rd</b> 12 kg</div></div>
<table><tr><th>Day<th>Sky<tr><td>May 1<td><table><tr><td>Fog<td>Size: 9</table>Sun<tr><td>May 2<td>Fog</table>"""
CONTENTS = [NESTED, NESTED.replace("İ", "I"), *(make(random.Random(1))[0] for make in (bulletin, columns, recipe))]


def index_of(content, grain):
    return PageIndexes(read_page(content), load_domain("weather"))[grain]


@pytest.mark.parametrize(
    ("content", "grain"),
    [*product(CONTENTS, ["tokens", "runs", "elements"]), (gallery(random.Random(1))[0], "addresses")],
)
def test_learning_searching_and_asking_agree_on_which_units_meet_a_constraint(content, grain):
    corpus = TrainingSet([index_of("<p>An <a href=/a>earlier</a> page", grain), index_of(content, grain)])
    searched, asked, hidden = (index_of(content, grain) for _ in range(3))
    for constraint in map(corpus.catalogue.constraint, range(corpus.catalogue.size)):
        units = corpus.meeting[constraint] >> corpus.bases[1]
        assert units == sum(asked.meeting([constraint], 1 << unit) for unit in reversed(range(asked.size))), constraint
        assert units == searched.meeting([constraint]), constraint
        assert units == hidden.meeting([(constraint[0], digest(constraint[1]))]), constraint


@pytest.mark.parametrize(
    ("constraint", "texts"),
    [
        (("calendar", "month"), ["May", "May"]),
        (("enclosed", "quotes"), ['"', "Top", "(", "new", ")", "10", '"']),
        (("column_header", "sky"), ["Sun", "Fog"]),
        (("row_header", "fog"), ["Size", ":", "9"]),
        (("text-1", "size:"), ["3", "rd"]),
    ],
)
def test_constraints_hold_where_they_say(constraint, texts):
    index = index_of(CONTENTS[1], "tokens")
    units = index.meeting([constraint])
    assert [text for unit, text in enumerate(index.layout.texts("tokens")) if units >> unit & 1] == texts


@pytest.mark.parametrize(("word", "texts"), [("author", ["Ann", "Lee", "Bo"]), ("0", ["Bo"]), ("auth", [])])
def test_a_word_of_a_link_is_found_by_its_digest_too(word, texts):
    content = '<a href="/Authors/ann"><b>Ann</b></a> <a href="/?author=lee">Lee</a> <a href="/author/12">Bo</a> author'
    for value in word, digest(word):
        index = index_of(content, "elements")
        units = index.meeting([("link_has", value)])
        found = [text for unit, text in enumerate(index.layout.texts("runs")) if units >> unit & 1]
        assert list(dict.fromkeys(found)) == texts


def test_the_chain_sums_over_every_sequence_of_states():
    chain, draw = Chain(1), np.random.default_rng(0)
    scores, order = 3 * draw.normal(size=(6, 3)), draw.normal(size=(3, 1))
    moves, fits = chain.allowed * np.exp(chain.sources @ order @ chain.opening.T), np.exp(scores @ chain.parts.T)
    paths = np.array([(5, *path) for path in product(range(6), repeat=6)])
    weights = (moves[paths[:, :-1], paths[:, 1:]] * fits[range(6), paths[:, 1:]]).prod(axis=1)
    held, weights = np.eye(6)[paths], weights / weights.sum()
    states, pairs = chain.expectations(scores[:, None], order, chain.before[None])
    assert states[:, 0] == pytest.approx(np.einsum("p,pus->us", weights, held[:, 1:]))
    assert pairs == pytest.approx(np.einsum("p,pua,pub->ab", weights, held[:, :-1], held[:, 1:]))
