import pytest

from webfoot.page import read_page
from webfoot.page.data import leaves
from webfoot.page.tables import grids, header_rows


def values(html):
    return [(leaf.origin, leaf.text) for source, value in read_page(html).data for leaf in leaves(source, value)]


@pytest.mark.parametrize(
    "script",
    [
        '<script id=state type="application/json">{"items": [{"price": 40.00}]}</script>',
        '<script>var n = 1; window.state = {"items": [{"price": 40.00}]}; start();</script>',
        "<script>window['state'] = {items: [{price: '40.00',},]} // the cart\n</script>",
        r'<script>const state = JSON.parse("{\"items\": [{\"price\": 40.00}]}");</script>',
        """<script>state=JSON.parse('{"items": [{"price": 40.00}]}')</script>""",
    ],
)
def test_data_in_a_script_is_read_as_written(script):
    assert values(script) == [("script state.items.price", "40.00")]


@pytest.mark.parametrize("code", ["x = {", "x = JSON.parse('", "x = " + "[" * 100_000, "f({}); a = []", "x = {a: /}"])
def test_broken_or_empty_literals_are_passed_over(code):
    assert values(f'<script>{code}</script><script>ok = {{"a": true}}</script>')[-1] == ("script ok.a", "true")


def test_json_ld_is_named_by_its_types():
    block = '{"@graph": [{"@type": ["Product"], "@id": "1", "offers": [{"@type": "Offer", "price": "4"}]}]}'
    assert values(f'<script type="application/ld+json">{block}</script>') == [("json-ld Product.offers.price", "4")]


def test_a_grid_repeats_spanning_cells():
    page = read_page("<table><tr><th colspan=9>Vans<tr><td rowspan=2>Coast<td>Elm<td>3<tr><td>Fir</table>")
    [rows] = grids(page).values()
    texts = [[cell and page.text[cell.start : cell.end].strip() for cell in row] for row in rows]
    assert texts == [["Vans"] * 3, ["Coast", "Elm", "3"], ["Coast", "Fir", None]]
    assert header_rows(rows) == 1
