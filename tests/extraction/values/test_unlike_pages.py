"""Pages that differ from the labelled ones as real pages do: a sale, a missing value, a total, a further list."""

import pytest
from extraction.shops import ITEMS, OTHERS, learned, listing, page, records

import webfoot

CARD = "<li class=card><h3>{0}</h3><span class=price>{1}</span></li>"
ROW, TABLE = "<tr><td>{0}<td>{1}", "<table><thead><tr><th>Item<th>Price<tbody>{}</table>"
JOBS = [("Welder", "Norda AB", "Lund", "€52,000"), ("Head chef", "Blue Door", "Leeds", "€38,500")]
JOB, FIELDS = ("Night porter", "Grand Hotel", "Porto", "€21,000"), ("title", "company", "place", "pay")


def rules_for(item, around="<ul class=stock>{}</ul>"):
    return learned((listing(item, ITEMS, around), records(ITEMS)))


def job_rules(form):
    return learned(*((page(form.format(*job), job[0]), records([job], FIELDS)) for job in JOBS))


@pytest.mark.parametrize(
    ("item", "usual"),
    [
        (CARD, "<span class=price>$30.00</span>"),
        ("<li><b>{0}</b> <i>{1}</i></li>", "<i>$30.00</i>"),
        ("<li><b>{0}</b> {1}</li>", "$30.00"),
    ],
)
@pytest.mark.parametrize(
    "sale", ["<del>$45.00</del> <ins>$30.00</ins>", "<s class=price>$45.00</s> <em class=now>$30.00</em>"]
)
def test_a_sale_in_markup_of_its_own_gives_the_price_that_holds(item, usual, sale):
    assert rules_for(item).extract(listing(item, OTHERS).replace(usual, sale)) == records(OTHERS)


def test_on_a_page_of_one_record_only_a_sale_in_the_price_s_place_counts():
    sale, price = "<del>$45.00</del><ins>{}</ins>", "<span class=price>{}</span>"
    form = "<div class=summary><h2>{}</h2>{}<p>With tax</p></div><section class=more><h3>Mug</h3>{}</section>"
    rules = learned(
        *((page(form.format(a, price.format(b), price.format("$1.00"))), records([(a, b)])) for a, b in ITEMS)
    )
    assert rules.extract(page(form.format("Pan", sale.format("$30.00"), ""))) == records([("Pan", "$30.00")])
    assert rules.extract(page(form.format("Pan", "", sale.format("$8.00")))) == [{"name": "Pan"}]


def test_a_price_whose_class_calls_it_old_yields():
    html = listing(CARD, OTHERS).replace("Iron pan</h3>", "Iron pan</h3><span class='price old-price'>$45.00</span>")
    assert rules_for(CARD).extract(html) == records(OTHERS)


def test_a_range_of_prices_is_not_cut_to_one_end():
    item = "<li class=card><h3>{0}</h3><p class=price><span class=amount>{1}</span></p></li>"
    html = listing(item, OTHERS).replace("$30.00", "$30.00</span> – <span class=amount>$35.00")
    assert rules_for(item).extract(html)[1] == {"name": "Iron pan", "price": "$30.00 – $35.00"}


@pytest.mark.parametrize("line", ["Iron pan", "Iron pan - sold out"])
def test_a_record_stays_when_what_ended_its_first_value_is_gone(line):
    item = "<li>{0} - {1}</li>"
    html = listing(item, OTHERS).replace("Iron pan - $30.00", line)
    assert rules_for(item).extract(html) == records([OTHERS[0], ("Iron pan", ""), *OTHERS[2:]])


@pytest.mark.parametrize("row", ["<tr><td>Total due<td>$56.50", "<tr><th>Gesamt<td>$60.00"])
def test_a_row_of_totals_is_no_record(row):
    assert rules_for(ROW, TABLE).extract(listing(ROW, OTHERS, TABLE.format("{}" + row))) == records(OTHERS)


def test_an_item_may_be_called_total():
    items = [*OTHERS, ("Total", "$7.00")]
    assert rules_for(ROW, TABLE).extract(listing(ROW, items, TABLE)) == records(items)


def test_a_total_without_a_label_does_not_bend_the_rules_and_one_with_a_label_is_a_record():
    labelled, items = [*ITEMS, ("Total", "$89.00")], [("Pan", "$30.00"), ("Mug", "$4.00"), ("Total", "$34.00")]
    for count, expected in (4, items[:2]), (5, items):
        rules = learned((listing(ROW, labelled, TABLE), records(labelled[:count])))
        assert rules.extract(listing(ROW, items, TABLE)) == records(expected)


def test_a_further_list_of_like_records_is_given_as_doubtful():
    more = "".join(CARD.format(*one) for one in OTHERS[2:])
    html = listing(CARD, OTHERS[:2], f"<ul class=stock>{{}}</ul><h2>Clearance</h2><ul class=cheap>{more}</ul>")
    rules = rules_for(CARD)
    assert rules.extract(html) == records(OTHERS)
    assert rules.extract(html, min_confidence=0.9) == records(OTHERS[:2])


def test_a_further_list_is_left_out_if_the_labels_left_one_out():
    around = f"<ul class=stock>{{}}</ul><h2>Our picks</h2><ul class=picks>{CARD.format('Mug', '$3.00')}</ul>"
    assert rules_for(CARD, around).extract(listing(CARD, OTHERS, around)) == records(OTHERS)


def test_an_icon_says_which_value_follows():
    parts = [f"<li><i class='fa fa-{icon}'></i> {{{n}}}" for n, icon in enumerate(("building", "pin", "money"), 1)]
    rules = job_rules(f"<ul class=facts>{''.join(parts)}</ul>")
    html = page(f"<ul class=facts>{''.join(parts[1:])}</ul>".format(*JOB), JOB[0])
    assert rules.extract(html) == [{"title": "Night porter", "place": "Porto", "pay": "€21,000"}]


@pytest.mark.parametrize(
    "pair", ["<h4>{}</h4><p>{}</p>", "<span class=k>{}</span><span class=v>{}</span>", "<p><b>{}:</b> {}</p>"]
)
def test_a_label_s_neighbours_do_not_stand_in_for_its_value(pair):
    def facts(*labels):
        return "<div>" + "".join(pair.format(label, f"{{{n}}}") for n, label in enumerate(labels, 1)) + "</div>"

    rules, usual = job_rules(facts("Employer", "Town", "Pay")), facts("Employer", "Town", "Pay")
    bonus = page(facts("Employer", "Town", "Bonus").format(*JOB), JOB[0])
    assert rules.extract(bonus) == records([JOB[:3]], FIELDS)
    nowhere = (*JOB[:2], "", JOB[3])
    assert rules.extract(page(usual.format(*nowhere), JOB[0])) == records([nowhere], FIELDS)


def test_a_fixed_heading_does_not_stand_in_for_a_missing_one():
    form = "<h2>{1}</h2><p><em>{2}</em></p><p><strong>{3}</strong></p><h2>Other jobs</h2>"
    html = page(form.removeprefix("<h2>{1}</h2>").format(*JOB), JOB[0])
    assert job_rules(form).extract(html) == [{"title": "Night porter", "place": "Porto", "pay": "€21,000"}]


@pytest.mark.parametrize("tag", ["p", "span", "li"])
def test_a_value_that_may_have_moved_up_is_doubtful(tag):
    def page(people):
        cards = (f"<h3>{name}</h3>" + "".join(f"<{tag}>{one}</{tag}>" for one in rest) for name, *rest in people)
        return "<h1>Members</h1><div>" + "".join(f"<div class=card>{card}</div>" for card in cards) + "</div>"

    known = [("Ada Holm", "Oslo", "Baker"), ("Bo Lind", "Rome", "Nurse"), ("Cy Marsh", "Bern", "Pilot")]
    rules = webfoot.learn([(page(known), [{"name": name, "city": city, "job": job} for name, city, job in known])])
    people = [("Ed Okafor", "Lyon", "Clerk"), ("Fay Price", "Miner"), ("Hal Stone", "Graz", "Actor")]
    records = rules.extract(page(people), details=True)
    sure = [tuple(value["text"] for value in record.values() if value["confidence"] >= 0.9) for record in records]
    assert sure == [people[0], ("Fay Price",), people[2]]


@pytest.mark.parametrize(
    ("item", "tag"),
    [
        ("<li><b>{0}</b> <i>{1}</i></li>", "ul"),
        ("<div><h3>{0}</h3><p>{1}</p></div>", "div"),
        ("<dt>{0}</dt><dd>{1}</dd>", "dl"),
        ("<li>{0} - {1}</li>", "ul"),
    ],
)
def test_a_further_list_needs_no_class_but_its_values_must_look_right(item, tag):
    def with_list(items):
        more = "".join(item.format(*one) for one in items)
        return listing(item, OTHERS[:2], f"<{tag} class=stock>{{}}</{tag}><h2>More</h2><{tag}>{more}</{tag}>")

    rules = rules_for(item, f"<{tag} class=stock>{{}}</{tag}>")
    assert rules.extract(with_list(OTHERS[2:])) == records(OTHERS)
    assert rules.extract(with_list(OTHERS[2:]), min_confidence=0.9) == records(OTHERS[:2])
    assert rules.extract(with_list([("Delivery", "In two days"), ("Returns", "Send it back")])) == records(OTHERS[:2])


def test_a_list_without_one_whole_record_is_doubtful_beside_the_real_one():
    item = "<li><b>{0}</b> <i>{1}</i></li>"
    more = item.format("Delivery", "In two days") + item.format("Returns", "Send it back")
    html = listing(item, OTHERS, f"<ul>{{}}</ul><h2>Help</h2><ul>{more}</ul>")
    assert rules_for(item, "<ul>{}</ul>").extract(html, min_confidence=0.9) == records(OTHERS)


@pytest.mark.parametrize(
    ("name", "price"), [("<h3>{0}</h3>", "<p>{1}</p>"), ("<a href=/p>{0}</a> ", "<span>{1}</span> ")]
)
def test_a_title_of_digits_stays_in_a_reordered_card(name, price):
    items = [OTHERS[0], ("1984", "$3.00"), *OTHERS[2:]]
    rules = rules_for(f"<li class=card>{name}{price}</li>")
    assert rules.extract(listing(f"<li class=card>{price}{name}</li>", items)) == records(items)


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><td>Amount due<td>$56.50",
        "<tr><td><td>$56.50",
        "<tr><td>Subtotal<td>$56.50<tr><td>Delivery<td>$5.00<tr><td>Total<td>$61.50",
        "<tr><th>Barang<td>$56.50<tr><th>Diskon<td>$6.00<tr><th>Jumlah<td>$50.50",
    ],
)
def test_a_total_is_known_by_its_figures_whatever_it_is_called(rows):
    assert rules_for(ROW, TABLE).extract(listing(ROW, OTHERS, TABLE.format("{}" + rows))) == records(OTHERS)


def test_a_round_price_may_be_the_sum_of_the_others_by_chance():
    items = [("Pan", "$10.00"), ("Mug", "$20.00"), ("Pot", "$30.00"), ("Oven", "$60.00")]
    assert rules_for(ROW, TABLE).extract(listing(ROW, items, TABLE)) == records(items)


def test_a_total_at_the_end_of_a_list_is_no_record():
    assert rules_for(CARD).extract(listing(CARD, [*OTHERS, ("To pay", "$56.50")])) == records(OTHERS)


def test_a_value_is_doubtful_if_one_of_the_unlabelled_lines_beside_it_may_have_moved_up():
    rules = job_rules("<ul><li>{1}<li>Apply by post<li>No agencies</ul><p class=town>{2}</p><p class=pay>{3}</p>")
    html = page("<ul><li>Apply by post<li>No agencies</ul><p class=town>{2}</p><p class=pay>{3}</p>".format(*JOB))
    assert "company" not in rules.extract(html, min_confidence=0.9)[0]


def test_the_next_pair_does_not_stand_in_for_a_missing_value():
    form = "<dl><div><dt>Employer</dt><dd>{1}</dd></div><div><dt>Town</dt><dd>{2}</dd></div></dl><p class=pay>{3}</p>"
    html = page(form.replace("<dd>{1}</dd>", "").format(*JOB), JOB[0])
    assert job_rules(form).extract(html) == records([(JOB[0], "", *JOB[2:])], FIELDS)
