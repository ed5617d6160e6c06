import html

import pytest
from hypothesis import given, settings, strategies as st
from markdown_it import MarkdownIt

import webfoot
from webfoot.page import HTML, read_page

RENDERER = MarkdownIt().enable(["table", "strikethrough"])


def markdown(body):
    return webfoot.text(f"<body>{body}", url="https://port.example/a/b", keep=["body"], lang="en", markdown=True).text


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<h1>Tides</h1><h3>Neap <code>x</code></h3><p>Low.", "# Tides\n\n### Neap `x`\n\nLow."),
        ("<ol start=3><li>a<ul><li>b<li>c</ul><li><p>d<p>e</ol>", "3. a\n   - b\n   - c\n4. d\n\n   e"),
        ("<div class=highlight-python><div class=highlight><pre>a = 1</pre>", "```python\na = 1\n```"),
        ("<div class='highlight wide'><pre>a = 1</pre>", "```\na = 1\n```"),
        ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b"),
        ("<table><tr><th><th>High<tr><td>a|b<td><a href=x>4</a>",
         "|  | High |\n| --- | --- |\n| a\\|b | [4](https://port.example/a/x) |"),
        ("<pre><code class=language-py>a\n\n\n  ```</code></pre>", "````py\na\n\n\n  ```\n````"),
        ("<ul><li>Run<pre><code>a\n\nb</code></pre></ul>", "- Run\n\n  ```\n  a\n\n  b\n  ```"),
        ("<p>See <a href='/c (1)'>the <b>chart</b></a>, <i>now</i>.",
         "See [the **chart**](https://port.example/c%20%281%29), *now*."),
        ("<p><a href='javascript:go()'>Go</a> <a href=#top>up</a>", "Go up"),
        ("<p>1. Not a list<br># nor a heading", "1\\. Not a list  \n\\# nor a heading"),
    ],
)  # fmt: skip
def test_structure_becomes_markdown(body, expected):
    assert markdown(body) == expected


def test_plain_text_keeps_its_lists():
    assert webfoot.text("Tides *x*\n\n• ebb\n2) flow", markdown=True).text == "Tides \\*x\\*\n\n- ebb\n\n2) flow"


WORDS = st.lists(st.sampled_from([*"ab1 *_`[]()<>#-+.!&;|~\\=:", "amp;", "<b>"]), min_size=1, max_size=5).map("".join)
INLINE = st.sampled_from(["%s", "<b>%s</b>", "<i>%s</i>", "<code>%s</code>", "<a href=/x>%s</a>"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(INLINE, WORDS), min_size=1, max_size=4), st.sampled_from(["<p>", "<h2>", "<li>"]))
def test_a_pages_text_never_becomes_markup(pieces, opening):
    body = opening + "".join(form % html.escape(words) for form, words in pieces)
    shown = read_page(RENDERER.render(markdown(body)), HTML).text
    assert "".join(shown.split()) == "".join(read_page(body, HTML).text.split())
