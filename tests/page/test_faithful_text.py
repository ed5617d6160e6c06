"""A page's text is what a browser shows."""

import json

import pytest

import webfoot
from webfoot.page import HTML, read_page


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("10<sup>3</sup> and 10<sup>−<b>12</b></sup> m<sup>2</sup>", "10³ and 10⁻¹² m²"),
        ("<sup>$</sup>27<sup>30</sup>, $27.<sup>30</sup>, $27<sup>.30</sup>", "$27³⁰, $27.30, $27.30"),
        ("in 2004.<sup>12</sup> In 5.<sup><a href=#n>12</a></sup>", "in 2004.¹² In 5.¹²"),
        ("1<sup>er</sup> CO<sub>2</sub> 101<sub>2</sub> log<sub>2</sub>8", "1er CO2 101₂ log₂8"),
        ("1<sup>1</sup>/<sub>2</sub> cups", "1¹/₂ cups"),
        ("<ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>の", "港の"),
        ("<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 1/2"),
        ("<math><mfrac><mrow><mi>a</mi> <mo>+</mo> <mi>b</mi></mrow><msqrt><mn>2</mn></msqrt></mfrac>", "(a+b)/(√(2))"),
        ("<math><msup><mi>e</mi><mi>x</mi></msup><msup><mi>y</mi><mn>2</mn></msup></math>", "e^x y²"),
        ("<math><semantics><mi>Q</mi><annotation>tex</annotation></semantics></math>", "Q"),
    ],
)
def test_scripts_and_formulas_make_no_false_numbers(html, expected):
    assert read_page(html, HTML).text == expected


def test_a_shadow_root_is_read_with_the_children_in_their_slots():
    html = """<x-card><template shadowrootmode=open><h1><slot name=head>Untitled</slot></h1>
        <x-body><template shadowrootmode=closed><p>Says: <slot></slot></p></template><slot></slot></x-body>
        <p><slot name=foot>Unsigned</slot></p></template>Calm seas.<b slot=head>Forecast</b><i slot=no>x</i></x-card>"""
    assert read_page(html, HTML).text == "Forecast\n\nSays: Calm seas.\n\nUnsigned"


@pytest.mark.parametrize(
    "html",
    [
        "<p>Run <code style='white-space: pre'>if a:\n  b()</code>",
        "<p><code>if a:<br>\n      &nbsp;&nbsp;b()</code>",
        "<div><code>if a:\n  b()</code></div>",
        "<div style='font-family:monospace;white-space:pre-wrap'>if a:\n  b()</div>",
    ],
)
def test_code_outside_pre_keeps_its_lines(html):
    last = read_page(html, HTML).blocks[-1]
    assert (last.kind, last.text.replace("\xa0", " ")) == ("code", "if a:\n  b()")


@pytest.mark.parametrize(
    "html",
    ["<p>Call <code>a\n b</code> now", "<p>Call <span style='white-space:pre;white-space:pre-wrap'>a\nb</span> now"],
)
def test_inline_code_and_pasted_prose_stay_in_their_paragraph(html):
    assert read_page(html, HTML).text == "Call a b now"


def test_an_unclosed_frame_in_noscript_does_not_swallow_the_page():
    assert read_page("<body><noscript><iframe src=t /></noscript><p>Calm seas.</p>", HTML).text == "Calm seas."


def test_struck_text_is_known():
    page = read_page("<del><b>$9</b></del> <span style='text-decoration:line-through'>$8</span> <b>$7</b>", HTML)
    assert [run.node.struck for run in page.blocks[0].runs] == [True, True, False]


@pytest.mark.parametrize("wrapped", ["<![CDATA[%s]]>", "//<![CDATA[\n%s\n//]]>", "<!-- %s -->", "%s;"])
def test_wrapped_json_ld_is_read(wrapped):
    script = wrapped % '{"name": "two\nlines"}'
    assert read_page(f"<script type=application/ld+json>{script}</script>", HTML).json_ld == [{"name": "two\nlines"}]


def test_labels_saved_with_an_earlier_text_land_on_their_values(tmp_path):
    html = "<p><ruby>港<rt>みなと</rt></ruby>の<ruby>工事<rt>こうじ</rt></ruby>です<p>$27<sup>30</sup><p>5<p>5"
    earlier = "港 みなと の工事 こうじ です\n\n$2730\n\n5\n\n5"
    values = {"name": "港 みなと の工事", "price": "$2730", "count": "5"}
    ranges = {f"0 {slot}": [[earlier.rindex(v), earlier.rindex(v) + len(v)]] for slot, v in values.items()}
    project = webfoot.Project(tmp_path / "project")
    (tmp_path / "p.html").write_text(html, "utf-8")
    project.corpus([tmp_path / "p.html"])
    (project.path / "labels").mkdir(exist_ok=True)
    row = {"id": "p", "html": html, "doc": 0, "records": [values], "ranges": ranges}
    (project.path / "labels" / "labels.jsonl").write_text(json.dumps(row))
    (record,) = webfoot.Labelling(project).pages()[0].records
    text = read_page(html, HTML).text
    assert [text[mark.start : mark.end] for (mark,) in record.values()] == ["港の工事", "$27³⁰", "5"]
    assert record["count"][0].end == len(text)
