"""Small made-up pages, and rules that have been through their file."""

import webfoot

ITEMS = [("Copper kettle", "$40.00"), ("Linen apron", "$18.00"), ("Walnut board", "$25.00"), ("Tin whisk", "$6.00")]
OTHERS = [("Oak spoon", "$4.50"), ("Iron pan", "$30.00"), ("Clay pot", "$12.25"), ("Salt mill", "$9.75")]


def page(body, title="Kitchen"):
    menu = "".join(f"<li class=entry><a href=/{word}>{word}</a>" for word in ("Home", "News", "Shop", "About"))
    foot = "<p class=legal>Coast Stores</p><p><a href=/contact>Contact us</a></p><p><a href=/privacy>Privacy</a></p>"
    return (
        f"<title>{title} | Coast Stores</title><nav class=site-menu><ul class=entries>{menu}</ul></nav>"
        f"<main><h1>{title}</h1>{body}</main><footer class=site-foot>{foot}</footer>"
    )


def listing(item, items, around="<ul class=stock>{}</ul>"):
    return page(around.format("".join(item.format(*one) for one in items)))


def records(items, slots=("name", "price")):
    return [{slot: value for slot, value in zip(slots, one, strict=False) if value} for one in items]


def learned(*examples):
    return webfoot.Rules.from_yaml(webfoot.learn(list(examples)).to_yaml())
