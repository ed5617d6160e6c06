"""Pages that are not a plain list of cards: questions, contents, comparisons, and one product or manual page alone."""

import json

import pytest
from sample_shop import frame

import webfoot

TOPICS = ["pay", "order", "return a lamp", "change my address", "reach you", "close my account"]
ANSWER = "To {} you open your account and follow the steps that are shown there, which takes about {} minutes."


def records(content, **options):
    return webfoot.discover(frame("Help", content), **options)[0]["records"]


@pytest.mark.parametrize(
    "panel",
    [
        "<details><summary>{}</summary>{}</details>",
        "<div class=item><h3><button aria-expanded=false>{}</button></h3><div class=collapse>{}</div></div>",
        "<h3>{}</h3>{}",
    ],
)
def test_questions_and_their_whole_answers_are_a_list(panel):
    answers = [[ANSWER.format(topic, n + k) for k in range(2, 3 + n % 3)] for n, topic in enumerate(TOPICS)]
    wanted = [
        {"question": f"How do I {topic}?", "answer": "\n\n".join(own)}
        for topic, own in zip(TOPICS, answers, strict=True)
    ]
    panels = (panel.format(one["question"], "<p>" + one["answer"].replace("\n\n", "<p>") + "</p>") for one in wanted)
    assert records(f"<h1>Help</h1><div>{''.join(panels)}</div>") == wanted


@pytest.mark.parametrize(
    ("entry", "level"),
    [("<li><a href={}.html>{}</a>{}</li>", "<ul>{}</ul>"), ("<dt><a href={}.html>{}</a><dd>{}", "<dl>{}</dl>")],
)
def test_nested_contents_give_every_entry_with_its_level_and_section(entry, level):
    def entries(prefix, depth):
        below = (entries(f"{prefix}{n}", depth + 1) if depth < 3 and n < 3 else "" for n in (1, 2, 3))
        return level.format(
            "".join(entry.format(f"{prefix}{n}", f"Part {prefix}{n}", own) for n, own in enumerate(below, 1))
        )

    found = records(f"<h1>Manual</h1><div class=toc>{entries('', 1)}</div>")
    assert len(found) == 21
    assert found[0] == {"title": "Part 1", "level": "1", "link": "1.html"}
    assert found[6] == {"title": "Part 121", "section": "Part 12", "level": "3", "link": "121.html"}


def test_cards_with_lists_of_tags_are_no_contents():
    tags = "<ul><li><a href=/tag/new>new</a><li><a href=/tag/old>old</a></ul>"
    cards = "".join(f"<li><a href=/{n}>How to {topic}</a>{tags}" for n, topic in enumerate(TOPICS))
    assert [one["title"] for one in records(f"<ul>{cards}</ul>")] == [f"How to {topic}" for topic in TOPICS]


PLANS = [("Plan", "Basic", "Pro", "Team"), ("Price", "$5", "$9", "$20"), ("Storage", "500 MB", "5 GB", "1 TB")]
PLANS += [("Users", "1", "5", "50"), ("Backups", "No", "Yes", "Yes")]


def table(rows, corner):
    head = "".join(f"<th>{text}" for text in (corner, *rows[0][1:]))
    return f"<table><tr>{head}{''.join('<tr>' + ''.join(f'<td>{text}' for text in row) for row in rows[1:])}</table>"


@pytest.mark.parametrize("corner", ["", "Feature"])
def test_a_table_s_records_may_be_its_columns(corner):
    wanted = {"name": "Pro", "price": "$9", "storage": "5 GB", "users": "5", "backups": "Yes"}
    found = webfoot.discover(frame("Plans", table(PLANS, corner)))
    assert found[0]["records"][1::2] == [wanted]
    assert found.rules().extract(frame("Plans", table(PLANS, corner))) == found[0]["records"]
    assert records(table(list(zip(*PLANS, strict=True)), "Name"))[1] == wanted


def test_texts_are_named_by_their_form_their_link_and_their_tooltip():
    def card(n, topic):
        return (
            f"<div class=x><h3><a href=/p/{n}>How to {topic}</a></h3><div><a href=/users/{n}>Ann{'abcdef'[n]}</a></div>"
            f"<p title=Shelf>{'KLMNOP'[n]}{n}</p><small>{n + 2} min read</small>"
            f"<em>All that you need to {topic}</em></div>"
        )

    found = records("".join(card(*one) for one in enumerate(TOPICS)))
    assert list(found[0])[:5] == ["title", "author", "shelf", "duration", "description"]


def test_one_product_page_gives_its_own_price_once_and_no_slogans():
    data = {"@type": "Product", "name": "Brass lamp", "offers": {"price": "79.9"}}
    slogans = "".join(
        f"<h2>{word}</h2><p>{ANSWER.format(word, 2)}</p>" for word in ("Glow", "Shine", "Rest", "Read", "Live")
    )
    page = f"""<script type="application/ld+json">{json.dumps(data)}</script><h1>Brass lamp</h1>
    <div class=finance><span class=price>$7.00</span></div><p class=now><b>$79.90</b></p>
    <div class="rating mr-1"></div><p class=reviews>Reviews</p><p>Height: 40 cm</p>{slogans}"""
    assert records(page) == [{"title": "Brass lamp", "price": "$79.90", "height": "40 cm"}]


def test_one_manual_page_gives_its_own_facts_and_neither_its_options_nor_its_entries():
    def box(**facts):
        return "<table>" + "".join(f"<tr><th>{label}:<td>{text}" for label, text in facts.items()) + "</table>"

    options = "".join(f"<dt>{word}<dd>{ANSWER.format(word, 3)}" for word in ("all", "force", "name", "quiet", "size"))
    entries = "".join(
        f"<h2>Rule{n}</h2>{box(Status='Base', Syntax=f'Rule{n} path', **({'Default': 'Off'} if n == 2 else {}))}"
        f"<p>To turn <code>Rule{n}</code> on for all <em>hosts</em> one might use:</p><pre>Rule{n} on</pre>"
        for n in range(5)
    )
    page = f"<h1>Module alias</h1>{box(Status='Stable', Source='alias.c', Since='2.4')}<dl>{options}</dl>{entries}"
    assert records(page, kind="detail") == [
        {"title": "Module alias", "status": "Stable", "source": "alias.c", "since": "2.4"}
    ]


def test_plans_with_prices_in_their_headers_and_icons_in_their_cells():
    head = "".join(f"<td><div>{name}</div><div class=big>{price}</div>" for name, price in zip(*PLANS[:2], strict=True))
    icons = {"y": "<td><i class='fa fa-check'></i>", "n": "<td><svg class='icon icon-x'></svg>"}
    features = {"Backups": "nyy", "Audit log": "nny", "Help desk": "yyy", "Own domain": "nyy"}
    rows = "".join(f"<tr><td>{name}{''.join(map(icons.get, own))}" for name, own in features.items())
    found = records(f"<h1>Plans</h1><table><thead><tr>{head}<tbody>{rows}</table>")
    assert len(found) == 3
    assert found[1] == {
        "name": "Pro",
        "price": "$9",
        "backups": "yes",
        "audit_log": "no",
        "help_desk": "yes",
        "own_domain": "yes",
    }


def test_the_prices_of_a_filter_do_not_make_a_listing_a_product_page():
    bands = "".join(f"<label><input type=radio><span>${n}0,000</span></label>" for n in (2, 5))
    cards = "".join(
        f"<div class=job><h3><a href=/j/{n}>Help to {one}</a></h3><p>Firm {n}</div>" for n, one in enumerate(TOPICS)
    )
    assert len(records(f"<h1>Jobs</h1><form>{bands}</form><div>{cards}</div>")) == len(TOPICS)


def test_a_box_of_a_name_and_a_value_needs_no_colon():
    facts = {"Registrar": "Nordic Names", "Port": "3306", "Owner": "Ada Holm"}
    boxes = "".join(
        f"<div class=fact><div class=fact-title>{k}</div><div class=fact-content>{v}</div></div>"
        for k, v in facts.items()
    )
    (found,) = records(f"<h1>Server</h1><div>{boxes}</div>", kind="detail")
    assert found == {"title": "Server"} | {name.lower(): value for name, value in facts.items()}


def test_a_definition_stays_with_its_terms_and_is_whole_around_its_links():
    texts = [ANSWER.format(topic, n) for n, topic in enumerate(TOPICS)]
    linked = [text.replace("account", "<a href=/a>account</a>", n % 2) for n, text in enumerate(texts)]
    terms = [[f"--step{n}", f"-{n}"][: 1 + (n in (1, 4))] for n in range(len(texts))]
    entries = (f"<dt>{'<dt>'.join(own)}<dd><p>{text}" for own, text in zip(terms, linked, strict=True))
    found = records(f"<dl>{''.join(entries)}</dl>", kind="list")
    assert [(one["title"], one["description"]) for one in found] == [
        (term, text) for own, text in zip(terms, texts, strict=True) for term in own
    ]


def test_an_answer_stays_with_the_bold_question_before_it():
    texts = [ANSWER.format(topic, n) for n, topic in enumerate(TOPICS)]
    quotes = [f"<blockquote>{'<p>' * (n != 1)}{text}</blockquote>" for n, text in enumerate(texts)]
    page = "".join(f"<p><b>How do I {topic}?</b></p>{quote}" for topic, quote in zip(TOPICS, quotes, strict=True))
    found = records(f"{page}<p>Last changed in May.</p>")
    assert [tuple(one.values()) for one in found] == [(f"How do I {a}?", b) for a, b in zip(TOPICS, texts, strict=True)]
