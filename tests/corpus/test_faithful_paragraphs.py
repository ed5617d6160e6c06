"""Main text is what a reader sees."""

import pytest

import webfoot

PROSE = [
    "The harbour board agreed on Tuesday to dredge the inner basin, after two ferries touched bottom at low water.",
    "Silt has been building up faster since the old weir was taken out, according to a survey made last spring.",
    "Fishing crews welcomed the decision, but asked that the barges keep clear of the east quay in the mornings.",
]
BODY = "".join(f"<p>{text}</p>" for text in PROSE)


def article(inside="", head="", after=""):
    return webfoot.text(f"<title>Basin to be dredged</title>{head}<article>{inside}{BODY}</article>{after}", lang="en")


def paragraphs(html):
    return webfoot.text(f"<body>{html}", keep=["body"], lang="en").paragraphs


@pytest.mark.parametrize("headline", ["<h1>%s</h1>", "<div class=big>%s</div>", "<p>Harbours</p><h2>%s</h2>"])
def test_the_headline_opens_the_text(headline):
    document = article(headline % "Basin to be dredged", "<meta property=og:type content=article>")
    assert document.paragraphs[0] == ("heading", "Basin to be dredged")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("In 2004<sup><a href=#n2>2</a></sup>, as<a href=#n3><sup>3</sup></a> said", "In 2004[2], as[3] said"),
        ("Known<sup><a href=#n1><span>[</span>1<span>]</span></a></sup>", "Known[1]"),
        ("2<sup>n-1</sup>, e<sup>x</sup>, 4<sup>th</sup>, 1<sup>re</sup>", "2^(n-1), e^x, 4th, 1re"),
        ("Acme<sup>TM</sup> dredger<sup>b</sup>", "Acme™ dredger[b]"),
        ("a<span hidden>x</span> b<i style='display: none'>y</i><span class=sr-only>(new tab)</span>", "a b"),
        ("<i class=material-icons>home</i> Go <span class='hidden md:inline'>home</span>", "Go home"),
        ("<span aria-hidden=true>T</span><span class=visually-hidden>The</span>he end", "The end"),
        ("So <span style=display:none><math><mi>x</mi></math></span><img aria-hidden=true> is", "So x is"),
        ("10<span style='vertical-align: super'>3</span> m<b style='DISPLAY : none'>x</b>", "10³ m"),
        ("Le cafÃ© dâ€™en face", "Le café d’en face"),
        ("It isnâ€™t far", "It isn’t far"),
        ("æ–‡ç½‘é¡µ", "文网页"),
    ],
)
def test_inline_text_is_as_shown(html, expected):
    assert paragraphs(f"<p>{html}</p>") == [("paragraph", expected)]


def test_a_table_of_contents_does_not_hide_the_headline():
    contents = "".join(f"<li><a href=#s{number}>Part {number}</a>" for number in range(40))
    assert article(f"<h1>Basin to be dredged <i>v2</i></h1><ul>{contents}</ul>").text.startswith("Basin to be dredged")


def test_keep_all_keeps_hidden_text():
    assert webfoot.text("<p>a <span hidden>b</span></p>", keep_all=True).text == "a b"


@pytest.mark.parametrize(
    "html",
    [
        "<pre><span class=linenos> 9</span>if a:\n<span class=linenos>10</span>  b(1)\n<b class=ln>11</b>c()</pre>",
        "<pre><i>1</i>if a:\n<i>2</i>  b(1)\n<i>3</i>c()</pre>",
        "<table><tr><td><pre>1\n2\n3</pre><td><pre>if a:\n  b(1)\nc()</pre></table>",
        "<table class=js-file-line-container><tr><td>if a:<tr><td>  b(<span>1</span>)<tr><td>c()</table>",
    ],
)
def test_code_comes_without_line_numbers(html):
    assert paragraphs(html) == [("code", "if a:\n  b(1)\nc()")]


def test_numbers_that_a_program_prints_stay():
    assert paragraphs("<pre><code>1\n2\n3</code></pre>") == [("code", "1\n2\n3")]


@pytest.mark.parametrize(
    "notes",
    [
        "<aside id=fn1>%s <a href=#r1>↩</a></aside>",
        "<footer><ol><li id=fn1>%s</ol></footer>",
        "<div class=related><p><a name=fn1></a>%s</div>",
    ],
)
def test_footnotes_are_kept(notes):
    marked = f"<p>{PROSE[0][::-1]}<sup><a href=#fn1>1</a></sup></p>"
    assert article(marked, after=notes % "Ibid., p. 4.").text.endswith("\n\nIbid., p. 4.")


def test_an_empty_cell_keeps_its_column():
    rows = "<tr><th><th>High<td><th>Low<tr><td>Mon<td><td><td>0.4<tr><td>Tue<td>4.1<tr><td>Wed"
    assert [[cell.strip() for cell in text.split("\n")] for _, text in paragraphs(f"<table>{rows}</table>")] == [
        ["", "High", "Low"],
        ["Mon", "", "0.4"],
        ["Tue", "4.1", ""],
        ["Wed", "", ""],
    ]


def test_one_stray_byte_does_not_garble_a_file():
    text = "Le café d’à côté a fermé l’été dernier, et personne n’a su pourquoi."
    assert webfoot.text(f"<p>{text}</p><!-- ".encode() + b"\xe9 -->").text == text


@pytest.mark.parametrize("name", ["cookie-consent", "related-links", "comments"])
def test_a_section_of_a_manual_is_kept_whatever_its_subject(name):
    section = f"<section id={name}><h2>{name}<a href=#{name}>¶</a></h2><ul><li>We use cookies.<li><a href=/a>Next</a>"
    assert article(after=section).paragraphs[-2:] == [("heading", name), ("item", "We use cookies.")]
