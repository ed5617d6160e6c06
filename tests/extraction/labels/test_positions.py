import pytest

import webfoot
from webfoot.page import read_page


def product(name, usual, sale):
    return f"<h1>{name}</h1><p class=usual>{usual}</p><p class=sale>{sale}</p>"


@pytest.mark.parametrize("drift", [0, -2])
@pytest.mark.parametrize(("find", "wanted"), [(str.index, "$30"), (str.rindex, "$25")])
def test_the_marked_one_of_two_equal_values_is_learned(find, wanted, drift):
    html = product("Kettle", "$40", "$40")
    start = find(read_page(html).text, "$40") + drift
    row = {"html": html, "records": [{"name": "Kettle", "price": "$40"}], "ranges": {"0 price": [[start, start + 3]]}}
    assert webfoot.learn([row]).extract(product("Apron", "$30", "$25")) == [{"name": "Apron", "price": wanted}]


def test_spoilt_ranges_are_named():
    with pytest.raises(webfoot.WebfootError, match='example 1: "ranges" is not like'):
        webfoot.learn([{"html": "<h1>Kettle</h1>", "records": [{"name": "Kettle"}], "ranges": {"0 name": [3]}}])
