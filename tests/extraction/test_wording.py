"""A rules file quotes the template's wording, and no other word of the labelled pages."""

import re

import pytest

import webfoot

PEOPLE = [
    ("Quentin", "Vasseur", "zither", "Walnut stool", "31"),
    ("Ingrid", "Okonkwo", "bassoon", "Linen apron", "58"),
    ("Tobias", "Hallgren", "marimba", "Copper ladle", "74"),
    ("Yusuf", "Brandao", "ocarina", "Slate coaster", "12"),
]


def page(first, last, hobby, name, price):
    return f"""<title>Market</title><div class="offer by-{first.lower()}-{last.lower()}" id={first}-{last}>
    <h2>{first} {last}</h2><a href="/u/{last}">{first}.{last}@example.org</a><br>{name}<br>Plays {hobby}
    <p><b>Price:</b> {price} euros for {first}</p></div>"""


def letter(first, last, hobby, name, price):
    """No two are alike, so that a CRF is learned."""
    sentences = [
        f"{first} {last} plays {hobby}.",
        f"Write to {first}@example.org!",
        f"{last} offers {name} for {price}.",
    ]
    turn = len(first) % 3
    return " ".join(sentences[turn:] + sentences[:turn]) + f" Yes, {hobby}, says {first} {last}."


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("method", ["values", "fields"])
@pytest.mark.parametrize("make", [page, letter])
def test_no_word_of_content_is_readable_and_the_rules_still_work(make, method, count, tmp_path):
    labelled = [(make(*one), [{"name": one[3], "price": one[4]}]) for one in PEOPLE[:count]]
    rules = webfoot.learn(labelled, method=method)
    rules.save(tmp_path / "rules.yaml")
    readable = ((tmp_path / "rules.yaml").read_text() + rules.describe()).lower()
    secrets = {word.lower() for one in PEOPLE for word in " ".join(one[:4]).split()}
    assert not secrets & set(re.findall(r"[a-z]+", readable))
    (record,) = webfoot.load_rules(tmp_path / "rules.yaml").extract(labelled[0][0])
    assert "31" in record["price"]


@pytest.mark.parametrize("count", [1, 3])
def test_the_wording_of_the_template_stays_readable(count):
    def sheet(name, price):
        return f"<p><b>List price:</b> {price}<p><b>Made in:</b> {name}<p><b>Weight:</b> {price}1 kg"

    rules = webfoot.learn([(sheet(*one[3:]), [{"cost": one[4]}]) for one in PEOPLE[:count]])
    assert "list price" in rules.to_yaml()
