import pytest
from hypothesis import given, strategies as st

from webfoot.page import HTML, read_page


def blocks(html):
    return [(block.kind, block.text) for block in read_page(html, HTML).blocks]


def texts(html):
    return [text for _, text in blocks(html)]


def test_blocks_come_in_order_with_their_kinds():
    html = "<title>T</title><h2>H</h2><p>P</p><ul><li>I<p>J</ul><table><td>C</table><pre>x</pre>tail"
    assert blocks(html) == [
        ("title", "T"),
        ("heading", "H"),
        ("paragraph", "P"),
        ("item", "I"),
        ("item", "J"),
        ("cell", "C"),
        ("code", "x"),
        ("paragraph", "tail"),
    ]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("un<b>believ</b>able", ["unbelievable"]),
        ("<b>a </b> <i> b</i>\n\tc&nbsp;d", ["a b c d"]),
        ("<div>a<div>b</div>c</div>", ["a", "b", "c"]),
        ("a <br> b<br>\n<br>c<br>", ["a\nb", "c"]),
        ("a<img>b<button>c</button>d", ["a b c d"]),
        ("a<script>x</script><style>y</style><!-- z --><template>w</template><svg><text>v</text></svg>b", ["ab"]),
        ("<pre>\n\n  a  <b>b</b>\n\n\tc<br>d\n</pre>", ["  a  b\n\n\tc\nd"]),
        ("<math><tr><td>a</td></tr></math>", ["a"]),
        ("", []),
    ],
)
def test_white_space_is_what_a_browser_shows(html, expected):
    assert texts(html) == expected


def test_only_anchors_with_an_address_are_links():
    (block,) = read_page("<p><a name=top>one</a> <a href=''><b>four</b></a> two").blocks
    assert block.link_length == 4


def test_cells_are_placed_after_the_spans_of_earlier_ones():
    html = """<table><thead><tr><th rowspan=0>a<th colspan='2px'>b<th colspan=0>c<tr><td>d</thead>
        <tr><td rowspan=2>e<td><table><td>f</table><td>g<tr><td>h</table>"""
    places = {block.text: (block.node.cell.row, block.node.cell.column) for block in read_page(html).blocks}
    assert list(places.values()) == [(0, 0), (0, 1), (0, 3), (1, 1), (2, 0), (0, 0), (2, 2), (3, 1)]


def test_deep_nesting_loses_no_text():
    assert texts("<div>word" * 100_000) == ["word"] * 100_000


@pytest.mark.parametrize("opening", ['<?xml version="1.0"?><html>', '<html xmlns="http://www.w3.org/1999/xhtml">'])
@pytest.mark.parametrize(
    "empty",
    [
        "<title/>",
        '<script src="/a.js" />',
        '<iframe src="a"/>',
        "<style/>",
        "<textarea/>",
        "<script src=a/>b()</script>",
    ],
)
def test_an_empty_element_of_xhtml_swallows_no_text(opening, empty):
    html = f"{opening}<p>One</p>{empty}<p>Two</p><script>c()</script><p>Three</p>"
    assert texts(html) == texts(html.encode()) == ["One", "Two", "Three"]


def test_metadata_and_selectors():
    page = read_page(
        """<meta property=OG:Title content=' A  b '><meta name=og:title content=later>
        <script type=application/ld+json>{"a": 1}</script><script type=application/ld+json>{oops</script>
        <p>one<p class=x>two"""
    )
    assert page.meta == {"og:title": "A b"}
    assert page.json_ld == [{"a": 1}]
    assert [page.text[node.start : node.end].strip() for node in page.select("p.x")] == ["two"]


TAGS = "a b br button caption div h1 hr img li math option p pre select span table td th title tr ul xmp".split()  # noqa: SIM905
soups = st.lists(
    st.sampled_from([f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")] + ["<a href=x>", "<td rowspan=2>"])
    | st.text("ab é\n\t\xa0", max_size=5),
    max_size=40,
).map("".join)


@given(soups)
def test_each_visible_character_is_read_once(html):
    page = read_page(html, HTML)
    assert "".join(page.text.split()) == "".join(page.document.root.text.split())


@given(soups)
def test_offsets_agree_with_the_text(html):
    page = read_page(html, HTML)
    assert page.text == "\n\n".join(block.text for block in page.blocks)
    for block in page.blocks:
        assert page.text[block.start : block.end] == block.text == block.text.rstrip() != ""
        assert block.preformatted or ("\n\n" not in block.text and "  " not in block.text)
        for run in block.runs:
            assert block.start <= run.start < run.end <= block.end
            assert run.node.start <= run.start and run.end <= run.node.end
    for number, node in enumerate(page.nodes[1:], 1):
        assert node.parent.number < node.number == number
        assert node.parent.start <= node.start <= node.end <= node.parent.end
