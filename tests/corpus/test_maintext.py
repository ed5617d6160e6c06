import textwrap

import numpy as np
import pytest
from hypothesis import given, strategies as st

import webfoot
from webfoot.corpus import maintext
from webfoot.corpus.blocks.classifier import MOST_BLOCKS, block_scores
from webfoot.corpus.blocks.corrections import THRESHOLD, correct
from webfoot.corpus.blocks.features import measure_blocks
from webfoot.corpus.maintext import Paragraph, TextSettings, score
from webfoot.corpus.templates import Outline, template_places
from webfoot.errors import UsageError
from webfoot.page import HTML, PLAIN, read_page
from webfoot.sources import Resource

STORY = [
    "The north pier reopened on Monday, two years after a storm carried away its last forty metres and the old gauge.",
    "Engineers drove ninety new piles into the sea bed, working only at low water, and finished a month ahead of time.",
    "The ferry will use the pier again from April, said the harbour master, who expects twice as many passengers.",
]
BODY = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
MENU = [f"<a href=/{name}>{name}</a>" for name in ("Home", "News", "Sport", "Weather", "Contact")]
MODERN = f"""<title>The pier reopens | Tide</title><header><nav><ul><li>{"<li>".join(MENU)}</ul></nav></header>
    <div class=cookie-banner><p>We use cookies to improve your visit. By going on, you accept our privacy policy.</div>
    <main><article><h1>The pier reopens</h1>{BODY}</article></main>
    <aside><h3>Related stories</h3><ul><li><a href=/a>Ferry fares rise again</a><li><a href=/b>A new lifeboat</a></ul>
    </aside><footer><p>© 2020 The Daily Tide. All rights reserved.</footer>"""
OLD = f"""<TITLE>The pier reopens</TITLE><TABLE><TR><TD>{"<BR>".join(MENU)}<TD><H1>The pier reopens</H1>
    <FONT FACE=Arial>{"<BR><BR>".join(STORY)}</FONT></TABLE><HR><CENTER>{" | ".join(MENU)}</CENTER>"""


def main_text(content, media_type=HTML, **settings):
    return webfoot.text(Resource("page", content, media_type), lang="en", **settings).paragraphs


def texts(content, media_type=HTML, **settings):
    return [text for _, text in main_text(content, media_type, **settings)]


@pytest.mark.parametrize("html", [MODERN, OLD, f"<h1>The pier reopens</h1>{BODY}"], ids=["modern", "old", "bare"])
def test_the_story_stays_and_the_template_goes(html):
    assert texts(html) == ["The pier reopens", *STORY]


@pytest.mark.parametrize("text", ["Hello", "Closed until Monday.", "42", STORY[0]])
def test_a_page_of_one_paragraph_keeps_it(text):
    assert texts(f"<title>Notice</title><p>{text}") == [text]


def choose(paragraphs, shares):
    cut = template_places([Outline(one.kind, one.score, len(one.text)) for one in paragraphs], shares)
    return maintext.choose(one for place, one in enumerate(paragraphs) if place not in cut)


def test_a_figure_above_a_long_text_is_no_byline():
    notes = " ".join(f"Note {number} tells how the boat is rigged and stored." for number in range(30))
    assert texts(f"<title>Dinghy</title><h1>Dinghy</h1><p>Price: <b>950</b> euros<p>{notes}")[1] == "Price: 950 euros"


@pytest.mark.parametrize(
    ("line", "score", "kept"),
    [
        ("<p>Oh well.</p>", 0.2, True),
        ("<p>Oh well.</p>", 0.01, False),
        ("<p class=credit>Ann Lee</p>", 0.2, False),
        ("<p><a href=/b>A new lifeboat</a></p>", 0.2, False),
    ],
)
def test_a_doubtful_line_amid_the_text_stays_if_it_is_marked_up_like_the_text(line, score, kept):
    page, scores = read_page(f"<p>{STORY[0]}</p>{line}<p>{STORY[1]}</p>{line}", HTML), np.array([0.9, score] * 2)
    correct([page], measure_blocks([page]), scores)
    assert (scores >= THRESHOLD).tolist() == [True, kept, True, False]


def test_lists_tables_and_code_in_the_story_stay_with_their_kinds():
    extras = """<h2>Times</h2><ul><li>Boats leave hourly<li>Dogs go free</ul>
        <table><tr><th>Day<th>High water<tr><td>Monday<td>12:04<br>00:31</table>
        <pre><code>for tide in tides:\n    print(tide)\n\n\ndone()</code></pre>"""
    assert main_text(MODERN.replace(f"<p>{STORY[2]}", f"{extras}<p>{STORY[2]}"))[3:-1] == [
        ("heading", "Times"),
        ("item", "Boats leave hourly"),
        ("item", "Dogs go free"),
        ("row", "Day\nHigh water"),
        ("row", "Monday\n12:04 00:31"),
        ("code", "for tide in tides:\n    print(tide)"),
        ("code", "done()"),
    ]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"<p>{'<br>'.join(textwrap.wrap(STORY[0], 60))}", [("paragraph", STORY[0])]),
        (f"<pre>{textwrap.fill(STORY[0], 60)}\n\nx = f(y);</pre>", [("paragraph", STORY[0]), ("code", "x = f(y);")]),
        ("<p>Ann Lowe<br>Whitby", [("paragraph", "Ann Lowe\nWhitby")]),
        ("<h2>High<br>water<a href=#high>¶</a></h2>", [("heading", "High water")]),
        ("<pre><div>if a:</div><div>  b()</div></pre>", [("code", "if a:\n  b()")]),
        (
            "<p><span>Ann Lowe</span><span>12 May</span> <span>T</span><span>he</span>",
            [("paragraph", "Ann Lowe 12 May The")],
        ),
        ("<p>har&shy;bour<p>&#x200b;", [("paragraph", "harbour")]),
    ],
)
def test_paragraphs_read_as_they_are_shown(html, expected):
    assert main_text(html, keep_all=True) == expected


def test_a_short_page_of_a_manual_loses_the_titles_of_its_neighbours():
    bar = """<div class=navfooter><table><tr><td><a href=a>Prev</a><td><a href=b>Next</a>
        <tr><td>4.1. Reading the Gauge<td>Chapter 5. How Tides Are Predicted</table></div>"""
    assert texts(f"<title>4.2. Piers</title>{bar}<h2>4.2. Piers</h2><p>{STORY[0]}{bar}") == ["4.2. Piers", STORY[0]]


def test_a_paragraph_that_the_page_holds_twice_comes_once():
    assert texts(f"<div class=wide>{BODY}</div><div class=narrow>{BODY}</div>") == STORY


def test_keep_all_keeps_menus_and_repeats():
    assert texts(f"<title>T</title><nav>{MENU[0]}</nav>{BODY}{BODY}", keep_all=True) == ["Home", *STORY, *STORY]


def test_selectors_overrule_the_classifier_and_drop_wins():
    found = texts(MODERN, keep=("aside a", "h1"), drop=("h1", "article p:last-child", "[href='/b']"))
    assert found == [*STORY[:2], "Ferry fares rise again"]


def test_drop_cuts_from_the_middle_of_a_paragraph():
    assert texts("<p><i>1</i> High<sup>[2]</sup> water<sup>[3]</sup>.", keep_all=True, drop=("sup, i",)) == [
        "High water."
    ]


@pytest.mark.parametrize("selector", ["", "a[", "a,", "p >"])
def test_a_bad_selector_is_refused_at_once(selector):
    with pytest.raises(UsageError, match="is not a CSS selector"):
        TextSettings(drop=(selector,))


def test_plain_text_is_kept_whole():
    text = f"Pier\n\n{textwrap.fill(STORY[0], 60)}\n\n- Home\n- Home\n\n{STORY[0]}\n"
    paragraphs = score([read_page(text, PLAIN)], TextSettings())[0].paragraphs
    assert [each.text for each in choose(paragraphs, [0, 0, 1, 1, 1])] == [
        "Pier",
        STORY[0],
        "- Home",
        "- Home",
        STORY[0],
    ]


def test_a_huge_page_is_kept_whole():
    assert len(texts("".join(f"<div>{number}" for number in range(MOST_BLOCKS + 1)))) == MOST_BLOCKS + 1


def test_text_that_repeats_across_the_site_goes_unless_it_structures_the_pages_own():
    page = [
        ("The Daily Tide", "heading", 1.0, False),
        (STORY[0], "paragraph", 0.2, True),
        ("Subscribe, and read every story from the coast for a pound a week.", "paragraph", 0.9, False),
        ("Examples", "heading", 0.9, True),
        ("import tides", "code", 0.9, True),
        (STORY[1], "paragraph", 0, True),
        ("About us", "heading", 1.0, False),
        ("The Daily Tide has served the coast since 1921.", "paragraph", 1.0, False),
    ]
    chosen = choose([Paragraph(text, kind, 0.95) for text, kind, _, _ in page], [share for _, _, share, _ in page])
    assert [paragraph.text for paragraph in chosen] == [text for text, _, _, stays in page if stays]


def test_a_page_keeps_its_text_though_the_site_holds_copies_of_it():
    paragraphs = [Paragraph(text, "paragraph", 0.95) for text in [*STORY, "Visitor 1042"]]
    assert choose(paragraphs, [1, 1, 1, 0]) == paragraphs


def test_an_edited_copy_keeps_the_text_that_it_shares_with_part_of_the_site():
    paragraphs = [Paragraph(text, "paragraph", 0.95) for text in [*STORY, STORY[0].upper(), "Subscribe now."]]
    assert choose(paragraphs, [0.6, 0.6, 0.6, 0, 1]) == paragraphs[:-1]


TAGS = "a article b br div h1 li nav p pre span table td th title tr".split()  # noqa: SIM905
soups = st.lists(
    st.sampled_from([f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")] + ["<a href=x class='É menu'>", *STORY])
    | st.text("aB1. 码\n\t😀", max_size=5),
    max_size=30,
).map("".join)


@given(soups, st.sampled_from([(), ("b",)]))
def test_paragraphs_hold_no_blank_line_and_scores_are_chances(html, drop):
    for paragraph in score([read_page(html, HTML)], TextSettings(drop=drop))[0].paragraphs:
        assert all(line.strip() for line in paragraph.text.split("\n"))
        assert 0 < paragraph.score < 1


@given(soups)
def test_keep_all_loses_and_doubles_nothing(html):
    shown = "".join(block.text for block in read_page(html, HTML).blocks if block.kind != "title")
    assert "".join("".join(texts(html, keep_all=True)).split()) == "".join(shown.split())


@given(st.text("ab.- \n\r\t\x0c\x85"))
def test_plain_text_changes_only_in_white_space(text):
    assert " ".join(texts(text, PLAIN)).split() == text.split()


def test_a_pages_scores_do_not_depend_on_the_pages_beside_it():
    pages = [read_page(html, HTML) for html in (MODERN, "Closed", OLD, "", "<title>Pier</title><img>", BODY, MODERN)]
    for page, scores in zip(pages, block_scores(pages), strict=True):
        assert scores == pytest.approx(block_scores([page])[0], abs=1e-5)


def test_an_article_in_a_menu_that_was_never_closed_stays():
    assert texts(f"<title>Tide</title><nav>{' '.join(MENU * 20)}<div>{BODY}</div>")[-3:] == STORY


def test_settings_reach_into_menus():
    assert "Sport" in texts(MODERN, keep_all=True)
    assert texts(MODERN, keep=["nav a[href='/Sport']"]) == ["Sport", "The pier reopens", *STORY]
