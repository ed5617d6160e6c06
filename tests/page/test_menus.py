import pytest

from webfoot.page import HTML, read_page

LINKS = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Home", "News", "Sport"))
SENTENCE = (
    "The north pier reopened on Monday, two years after a storm carried away its last forty metres and the gauge."
)


def text(html):
    return read_page(f"Before{html}After", HTML, with_menus=False).text


@pytest.mark.parametrize(
    "menu",
    [
        f"<nav><h2>Sections</h2><ul>{LINKS}</ul></nav>",
        f"<ul class=mainMenu>{LINKS}</ul>",
        f"<footer>© 2020<ul>{LINKS}</ul></footer>",
        f"<header><ul>{LINKS}</ul></header>",
        f"<div id=left-sidebar><h3>Sections</h3><ul>{LINKS}</ul></div>",
        "<select><option>Breton<option>Welsh</select>",
    ],
)
def test_a_declared_menu_is_passed_over_and_still_parts_the_text(menu):
    assert text(menu) == "Before\n\nAfter"


@pytest.mark.parametrize(
    "html",
    [
        f"<ul class=sources>{LINKS}</ul>",
        "<ul class=menu><li>Onion soup, 6 €<li>Mussels, 14 €<li>Apple tart, 5 €</ul>",
        f"<nav><ul>{LINKS}</ul><p>{SENTENCE}</nav>",
        f"<nav><ul>{LINKS}</ul><h1>Tides</h1></nav>",
        f"<div class=has-sidebar><h2>Closed today</h2><ul>{LINKS}</ul></div>",
        f"<div class=post-footer>Posted by Ann Lee<ul>{LINKS}</ul></div>",
        f"<article><header><h2>Tides</h2>3 May 2021<ul>{LINKS}</ul></header></article>",
        f"<div class=menu><ul>{LINKS}</ul>{'<p>Onion soup with a crust of old cheese, 6 €' * 6}</div>",
        "<blockquote>Time and tide<footer><a href=/c>Chaucer</a></footer></blockquote>",
    ],
)
def test_what_may_be_text_is_read(html):
    assert text(html) == read_page(f"Before{html}After", HTML).text
