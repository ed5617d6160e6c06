import webfoot

GOODS = ["Anchor", "Buoy", "Compass", "Dinghy", "Ensign", "Flag", "Gaff", "Hawser", "Jib", "Keel", "Lamp", "Mast"]


def shop(number, extra=""):
    records = [{"name": f"{name} {number}", "price": f"${number}{rank}.50"} for rank, name in enumerate(GOODS)]
    items = "".join(f"<li id=r{n}><h3>{one['name']}</h3><b>{one['price']}</b>" for n, one in enumerate(records))
    return f"<h1>Chandlery</h1><ul class=results>{items}</ul>{extra}<p>Open every day", records


def test_labelling_the_first_records_of_a_list_gives_rules_for_all_of_it():
    rules = webfoot.learn([(page, records[:3]) for page, records in map(shop, (1, 2))])
    page, records = shop(3)
    assert rules.extract(page) == records
    assert ["9 more records seem to follow the 3" in doubt.message for doubt in rules.doubts] == [True, True]


def test_a_few_unlabelled_records_after_a_whole_list_stay_out():
    extra = "<h2>See also</h2><ul class=offers>" + "<li><h3>Oar 7</h3><b>$5.50</b>" * 3 + "</ul>"
    rules = webfoot.learn([shop(1, extra), shop(2, extra)])
    page, records = shop(3, extra)
    assert rules.extract(page) == records
    assert not rules.doubts
