"""What manuals and administration panels do to their lists and tables."""

from extraction.listed_things import CITIES, NAMES, SIX, THINGS, card, cards, column, records, table
from sample_shop import frame

import webfoot

ANSWER = "It takes a day or two to reach {}, and longer when the ferry does not sail."


def test_links_in_groups_under_headings_are_the_records():
    def group(town):
        items = (f'<li><a href="/{town}/{n}">{THINGS[n]} made by hand in {town}</a>' for n in range(3))
        return f"<section><h2>Made near {town}</h2><div><ul>{''.join(items)}</ul></div></section>"

    found = records("".join(map(group, CITIES)))
    assert [one["link"] for one in found] == [f"/{town}/{n}" for town in CITIES for n in range(3)]
    assert found[3]["section"] == "Made near Rome"


def test_a_list_inside_the_chapters_of_a_manual_is_a_table():
    def chapter(town):
        options = (f"<dt>--{town}-{n}<dd>Asks {NAMES[n]} for the times at {town}." for n in range(3))
        text = "".join(f"<p>{n}. {ANSWER.format(town)} {ANSWER.format(NAMES[n])}" for n in range(2))
        return f"<div class=chapter><h2>Sailing to {town}</h2>{text}<dl>{''.join(options)}</dl></div>"

    page = frame("Manual", "<h1>Manual</h1>" + "".join(map(chapter, CITIES)))
    tables = [webfoot.discover(page, table=n).rows for n in range(1, len(webfoot.discover(page).tables()) + 1)]
    titles = [[row.get("title") for row in rows] for rows in tables]
    assert [f"--{town}-{n}" for town in CITIES for n in range(3)] in titles


def test_a_heading_holds_however_much_stands_between_it_and_its_first_record():
    notes = "<p>" + "<br>".join(f"Note {n}" for n in range(15))
    upper, lower = ("".join(map(card, part)) for part in (SIX[:3], SIX[3:]))
    content = f"<h2>Indoors</h2><div>{upper}</div><h2>Outdoors</h2>{notes}<div>{lower}</div>"
    assert column(content, "section") == ["Indoors"] * 3 + ["Outdoors"] * 3


def test_the_letters_of_an_index_head_its_rows():
    rows = [f"<tr><td><td>{THINGS[n]}<td>{CITIES[n]}" for n in SIX]
    rows[0], rows[3] = "<tr><th>A<td><td>" + rows[0], "<tr><th>B<td><td>" + rows[3]
    found = records(f"<table><tr><td><th>Entry<th>Town{''.join(rows)}</table>")
    assert found == [{"entry": THINGS[n], "town": CITIES[n], "section": "AB"[n // 3]} for n in SIX]


def test_a_few_items_with_two_links_do_not_cost_the_list_its_links():
    items = [f'<li><a href="/p/{n}">{THINGS[n]}</a>, sold in {CITIES[n]} by {NAMES[n]}' for n in SIX]
    items[2] = items[2].replace("</a>,", '</a>, <a href="/p/9">Tin lamp</a>,')
    found = records(f"<ul>{''.join(items)}</ul>")
    assert [one["link"] for one in found] == [f"/p/{n}" for n in SIX]
    assert [one["title"] for one in found[1:3]] == [THINGS[1], f"{THINGS[2]}, Tin lamp"]


def test_a_link_in_a_remark_stays_in_its_value():
    defaults = ["none", "$<a href=#a>home</a>", "450", "yes", "no", "20s"]
    terms = (
        f"<dt><b><a name=o{n}>{CITIES[n]}_way</a> (default: {defaults[n]})</b><dd>{ANSWER.format(NAMES[n])}"
        for n in SIX
    )
    assert column(f"<dl>{''.join(terms)}</dl>", "default") == ["none", "$home", "450", "yes", "no", "20s"]


def test_a_signature_is_one_title_however_many_links_it_has():
    def entry(n):
        arguments = ", ".join(f"x{k} :: <span><a href=#t>list</a></span>()" for k in range(1 + n))
        heading = f"<h4><div class=name><span>{CITIES[n]}({arguments})</span></div></h4>"
        return f"<article>{heading}<p>{ANSWER.format(NAMES[n])}</article>"

    found = webfoot.discover(frame("Module", "".join(map(entry, SIX))), kind="list").rows
    assert "Rome(x0 :: list(), x1 :: list())" in found[1].values()


def test_a_label_of_two_words_is_cut_out_whole():
    terms = (f"<dt>{THINGS[n]}<dd>Ask {NAMES[n]}. See also: {CITIES[n]}" for n in SIX)
    found = records(f"<dl>{''.join(terms)}</dl>")
    assert [one["see_also"] for one in found] == CITIES
    assert "Ask Ada Holm." in found[0].values()


def test_a_short_summary_under_a_headline_with_a_permalink_is_the_description():
    def page(n):
        body = f"<p>Sends the ferry to {CITIES[n]}.<pre>sail({n})</pre><p>{ANSWER.format(NAMES[n])}"
        return frame(THINGS[n], f"<h1>{THINGS[n]}<a href=#top>¶</a></h1>{body}")

    found = webfoot.discover([{"html": page(n)} for n in SIX], kind="detail").rows
    assert [row["description"] for row in found] == [f"Sends the ferry to {town}." for town in CITIES]


def test_a_button_that_may_say_sold_out_tells_the_availability():
    buttons = ["Sold out" if n == 2 else "Add to cart" for n in SIX]
    assert column(cards(lambda n: f"<button>{buttons[n]}</button>"), "availability") == buttons


def test_a_feature_after_a_cross_is_marked():
    def features(n):
        icons = ["check", "times" if n < 2 else "check"]
        lines = (
            f'<li><i class="fa fa-{icon}"></i> {text}'
            for icon, text in zip(icons, (f"{n} seats", "Support"), strict=True)
        )
        return f"<ul>{''.join(lines)}</ul>"

    found = records(cards(features))
    assert "✗ Support" in str(found[1]) and "✗" not in str(found[2]) and "Support" in str(found[2])


def test_a_title_in_two_wrappers_is_one_column():
    def entry(n):
        text = f"{THINGS[n]}, made by hand in {CITIES[n]}"
        title = (
            f"<a class=entry-heading href=/{n}>{text}</a>"
            if n % 3
            else f"<a href=/{n}><p class=entry-heading>{text}</p></a>"
        )
        return f"<div class=entry>{title}<p class=date>0{n + 1}.04.2018</p><p class=author>{NAMES[n]}</p></div>"

    assert column("".join(map(entry, SIX)), "title") == [f"{THINGS[n]}, made by hand in {CITIES[n]}" for n in SIX]


def cells(inner):
    return records(
        table("<tr><th>Name<th>Town<th>More", [f"<tr><td>{NAMES[n]}<td>{CITIES[n]}<td>{inner(n)}" for n in SIX])
    )


def test_the_commands_under_a_cells_text_are_no_part_of_it():
    actions = "<div><a href=#>View</a><div></div><a href=#>Edit</a><div></div><a href=#>Trash</a></div>"
    assert [one["more"] for one in cells(lambda n: f"{THINGS[n]} {actions}")] == THINGS


def test_a_cell_of_pictures_gives_their_names_and_one_with_a_box_its_state():
    found = cells(lambda n: f'<img src=a.png alt=Avatar title="{NAMES[n]}"><img src=b.png title="{NAMES[n - 1]}">')
    assert found[1]["more"] == "Bo Lind, Ada Holm"
    assert [one["more"] for one in cells(lambda n: f"<input type=checkbox {'checked' * (n % 2)}>")] == ["no", "yes"] * 3
    assert "more" not in cells(lambda n: "<img src=a.png alt=Avatar>")[0]


def test_a_caption_in_a_cell_is_not_its_value():
    found = cells(lambda n: f"<div class=small>Last seen</div><strong>{n + 2} hours ago</strong>")
    assert found[0] == {"name": "Ada Holm", "town": "Oslo", "more": "2 hours ago"}


def test_a_name_stands_apart_from_a_line_of_two_texts_under_it():
    found = cells(
        lambda n: (
            f"<div>{THINGS[n]}</div><div class=note><span>{'New' if n % 2 else 'Used'}</span> since {1990 + n}</div>"
        )
    )
    assert [one["more"] for one in found] == THINGS


def test_a_featured_post_above_the_other_posts_is_the_first_record():
    def post(n):
        about = f"<abbr class=published>{n + 1} May 2020</abbr> <span class=author>{NAMES[n]}</span>"
        return f"<h2><a href=/{n}>{THINGS[n]}</a></h2>", f"<footer>{about}</footer><p>{ANSWER.format(CITIES[n])}"

    others = ("<li><article class=hentry><header>{}</header><div>{}</div></article>".format(*post(n)) for n in SIX[1:])
    found = records(f"<aside><article>{''.join(post(0))}</article></aside><h1>More</h1><ol>{''.join(others)}</ol>")
    assert [(one["title"], one["link"]) for one in found] == [(THINGS[n], f"/{n}") for n in SIX]


def test_links_after_one_label_are_a_list_even_if_always_equally_many():
    tags = cards(lambda n: f"<p>Tags: <a href=/t/a>wood</a> <a href=/t/{n}>{CITIES[n]}</a></p>")
    assert column(tags, "tags") == [["wood", town] for town in CITIES]


def test_the_heading_of_a_menu_that_pops_up_is_no_value():
    menu = "<div class=dropdown-menu><div class=title>Options</div><a href=#>Edit</a><a href=#>Copy</a></div>"
    assert records(cards(lambda n: menu))[0] == {"name": "Oak table", "price": "$20.00", "link": "/p/0"}


def test_a_rate_of_tax_between_the_totals_is_no_record():
    lines = [f"<tr><td>{THINGS[n]}<td>{n + 1}<td>${n + 1}00.00" for n in range(4)]
    sums = {"Subtotal": "$1000.00", "Tax rate": "20%", "Tax due": "$200.00", "Total due": "$1200.00"}
    lines += (f"<tr><td colspan=2>{name}<td>{amount}" for name, amount in sums.items())
    assert column(table("<tr><th>Item<th>Count<th>Amount", lines), "item") == THINGS[:4]


def test_buttons_that_differ_from_record_to_record_are_no_values():
    buttons = ["Read more", "Delete", "See comments", "View post", "Reply", "Share"]
    found = records(cards(lambda n: f'<div><a class="btn">{buttons[n]}</a></div>'))
    assert list(found[0]) == ["name", "price", "link"]
