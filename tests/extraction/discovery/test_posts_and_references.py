"""Pages of running text: a blog's posts, and a library's reference."""

from extraction.listed_things import CITIES, NAMES, SIX, THINGS, cards, column, records
from sample_shop import frame

import webfoot

VERBS = ["open", "close", "moor", "sail", "load", "steer", "paint", "tow", "hail"]
PROSE = "It takes a day or two to reach {}, and longer when the ferry does not sail, so leave in good time."


def text_of_post(n):
    more = [f"<h2>Onward from {CITIES[n]}</h2>", f"<p>{NAMES[n]} has the tickets.</p>", f"<ul><li>{THINGS[n]}</ul>"]
    return f"<p>{PROSE.format(CITIES[n])}</p>{''.join(more[: n % 4])}"


def byline(n):
    return (
        f'<footer><p>Published: {n + 1} May 2020</p><p>In <a href="/category/{n % 3}">{VERBS[n % 3]}</a>.</p></footer>'
    )


def test_a_post_s_body_is_one_value():
    def post(n):
        content = f'<div class="entry-content">{byline(n)}{text_of_post(n)}</div>'
        return frame(f"To {CITIES[n]}", f"<article><h1>To {CITIES[n]}</h1>{content}</article>")

    assert webfoot.discover(list(map(post, SIX)), kind="detail")[3]["records"] == [
        {
            "title": "To Riga",
            "published": "4 May 2020",
            "body": f"{PROSE.format('Riga')}\n\nOnward from Riga\n\nDi Novak has the tickets.\n\n{THINGS[3]}",
            "category": "open",
        }
    ]


def test_a_listed_post_s_text_is_one_value_without_what_follows_read_more():
    def post(n):
        content = f'{byline(n)}{text_of_post(n)}<a href="/{n}">read more</a><p>There are comments.</p>'
        return (
            f'<article><h2><a href="/{n}">To {CITIES[n]}</a></h2><div class="entry-content">{content}</div></article>'
        )

    wanted = f"{PROSE.format('Bern')}\n\nOnward from Bern\n\nCy Marsh has the tickets."
    assert column("".join(map(post, SIX)), "description")[2] == wanted


def function(town, n):
    name, text = f"{town.lower()}_{VERBS[n]}", "".join(f"<p>{VERBS[n]} {m}: {PROSE.format(town)}</p>" for m in range(6))
    rows = "".join(f"<tr><td>{VERBS[m]}_{n}<td>The crew's {THINGS[m]}" for m in range(1 + n % 3))
    returns = f"<div class=part><h4>Returns</h4><p>The {n} berths at {town}</p></div>" * (n % 4 > 0)
    return (
        f"<div class=entry><h3>{name} ()</h3><pre><b>void</b> {name} (<a href=/ship>Ship</a> {VERBS[n]});</pre>{text}"
        f"<div class=part><h4>Parameters</h4><table>{rows}</table></div>{returns}</div>"
    )


def reference(town):
    about = f"<h2>Description</h2><p>{PROSE.format(town)} {PROSE.format('the quay of ' + town)}</p>"
    functions = "".join(function(town, n) for n in range(len(VERBS)))
    return f"<h1>Harbour of {town}</h1>{about}<h2>Functions</h2><div>{functions}</div>"


def test_a_reference_page_gives_its_functions_with_a_column_for_each_recurring_part():
    found = records(reference("Oslo"))
    assert [one["title"] for one in found] == [f"oslo_{verb} ()" for verb in VERBS]
    assert found[1]["returns"] == "The 1 berths at Oslo"
    assert found[1]["parameters"] == f"open_1 The crew's {THINGS[0]} close_1 The crew's {THINGS[1]}"


def test_as_an_item_s_page_a_reference_gives_nothing_of_its_first_function():
    found = webfoot.discover([frame(f"Harbour of {town}", reference(town)) for town in CITIES], kind="detail")
    assert list(found[0]["records"][0]) == ["title", "description"]


def test_a_few_short_lines_do_not_make_a_list_of_a_page_of_text():
    links = "".join(f'<li><a href="https://{town}.example/">The port of {town}</a>' for town in CITIES)
    lines = "".join(
        f"<p>{VERBS[n] * (n + 1)} for {NAMES[n % 6]} and the crew of {n} on a calm day</p>" for n in range(2)
    )
    text = "".join(f"<div class=x{verb}>{verb} {PROSE.format(verb)[:80]}</div>" for verb in VERBS)
    assert [one.get("title") for one in records(f"<h1>Page</h1>{lines}{text}<ul>{links}</ul>")] == ["Page"]


def test_an_icon_that_leads_every_record_to_one_page_is_not_its_link():
    def entry(n):
        icon = f'<a href="https://code.example/edit/ships.xml#L{n}"><span class="pencil"></span></a>'
        return f"<article><h4>{icon}<span>{VERBS[n]}(Ship)</span></h4><p>{PROSE.format(CITIES[n])}</p></article>"

    found = records("".join(map(entry, SIX)))
    assert [(one["title"], "code.example" in str(one)) for one in found] == [(f"{VERBS[n]}(Ship)", False) for n in SIX]


def test_a_signature_is_not_cut_at_a_linked_type():
    def entry(n):
        result = '<span class="type"><a href="#berth">berth()</a></span> | none' if n == 1 else "ok"
        more = '<span class="type"><a href="#dock">dock()</a></span>' * (n == 4)
        name = f'<span class="name">{VERBS[n]}(Ship) ->{"<br>" * (n == 2)} {result} {more}</span>'
        return f"<article><h4>{name}<div class=since>3.{n}</div></h4><p>{PROSE.format(CITIES[n])}</p></article>"

    assert "close(Ship) -> berth() | none" in records("".join(map(entry, SIX)))[1].values()


def test_an_index_has_its_names_in_one_column_however_they_are_wrapped():
    def entry(n):
        name, owner = f"{VERBS[n % 9]}{n}", f'<a href="/{CITIES[n % 6]}">{CITIES[n % 6]}</a>'
        term = f'<span class="memberName"><a href="/m/{n}">{name}</a></span> - Method in {owner}'
        if n % 7 == 3:
            bounds = '&lt;<a href="/t">T</a>&gt;' * (n == 3)
            term = f'<a href="/m/{n}"><span class="typeName">{name}</span></a>{bounds} - Class in {owner}'
        return f"<dt>{term}<dd>Tells {NAMES[n % 6]} of {n} ships."

    assert column(f"<dl>{''.join(map(entry, range(27)))}</dl>", "name") == [f"{VERBS[n % 9]}{n}" for n in range(27)]


def test_a_plan_is_named_by_its_name_and_a_feature_keeps_its_column_when_greyed():
    def plan(n):
        lines = (
            f'<li class="line"><i class="bi bi-check"></i>{thing}'
            if m <= n
            else f'<li class="muted"><i class="bi bi-x"></i>{thing}'
            for m, thing in enumerate(THINGS[:3])
        )
        seats = f'<li class="line"><i class="bi bi-check"></i><strong>{n + 2} seats</strong>'
        return f'<div class="card"><div>{CITIES[n]}</div><p>${n}9</p><ul>{seats}{"".join(lines)}</ul></div>'

    found = records("".join(map(plan, range(3))))
    assert [one["title"] for one in found] == CITIES[:3]
    name = next(name for name, value in found[2].items() if value == THINGS[2])
    assert [one[name] for one in found] == [f"✗ {THINGS[2]}", f"✗ {THINGS[2]}", THINGS[2]]


def test_stars_with_spaces_between_them_are_a_rating():
    assert column(cards(lambda n: f"<small>{' '.join('★' * n + '☆' * (5 - n))}</small>"), "rating")[2] == "★ ★ ☆ ☆ ☆"


def test_an_article_s_paragraphs_are_its_body_without_a_class_that_says_so():
    text = [*map(PROSE.format, CITIES[:3]), "Onward by train", *map(PROSE.format, CITIES[3:])]
    blocks = "".join(f"<p>{one}</p>" if one.endswith(".") else f"<h2>{one}</h2>" for one in text)
    assert records(f"<article><h1>Page</h1><div>{blocks}</div></article>") == [
        {"title": "Page", "body": "\n\n".join(text)}
    ]
