"""The further pages of a listing: its next link in any language, its numbered pages, or its other letters."""

import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import urlsplit

from webfoot.extraction.discovery.findings import address
from webfoot.extraction.discovery.outline import Outline
from webfoot.page import Node
from webfoot.web import urls

_NEXT = re.compile(
    r"""\W*(?:go\ to\ |(?:page|página|pagina|strona|trang)\ )?
    (?:next|older|suivante?s?|weiter|nächste|vor(?:wärts)?|siguientes?
    |successiv[aoi]|avanti|próxim[ao]|seguinte|volgende|nästa|neste|næste|seuraava|następn[ay]|dalej|další|ďalšia|következő
    |următo\w+|înainte|sonraki|ileri|επόμεν\w+|след\w+|далее|далі|впер[её]д|наступна|التالي\w?|הבא|بعدی|अगला|berikutnya
    |selanjutnya|tiếp|sau|ถัดไป|次(?:へ|の.{1,6})?|下一?[页頁]|다음)
    (?:\ \d+)?(?:\ (?:pag\w+|pág\w+|seite|sid[ae]|stran\w+|strona|sivu|oldal|sayfa|стр\w+
    |페이지|posts|entries|results|items|\d+))?\W*""",
    re.I | re.X,
)
_MORE = re.compile(r"(?<![a-z])(?:more|mehr|plus|más|meer|altri|mais)(?![a-z])", re.I)
_LOAD_MORE = re.compile(
    r"\W*(?:(?:load|show|view|see) more|(?:voir|afficher|charger) plus"
    r"|mehr (?:laden|anzeigen)|(?:ver|cargar|mostrar) más)\b.{0,20}",
    re.I,
)
_ARROW = re.compile(r"[>›→⟩❯▶►〉＞]|[»≫]|>>")
_NEXT_CLASS = re.compile(r"(?<![a-z])next(?![a-z])|next(?:page|link|posts)", re.I)
_PAGER = re.compile(r"pagina|pager|paging|page-?(?:num|link|item|nav)|pages", re.I)
_SLIDER = re.compile(r"slick|swiper|carousel|slide|owl|gallery|calendar|month", re.I)
_PAGE_WORD = r"(?:\w*page\w*|p|pg|pn|pagina|seite|strona|sayfa|sida|side|offset|start|skip|from|first)"
_PAGE_NUMBER = re.compile(rf"(?<![a-z]){_PAGE_WORD}[-_=/]?(\d+)(?!\d)", re.I)
_NOT_A_PAGE = re.compile(
    r"(?:size|per_?page|limit|rating|stars?(?!t)|qty|year|month|day|rows|show|count)\w*[=/]$", re.I
)
_DIGITS = re.compile(r"\d+")
_LETTERS = 8
_PAGER_DISTANCE = 200
"""The most characters between the last record and its pager."""


def further_pages(outline: Outline, records: Sequence[tuple[int, int]]) -> list[str]:
    """The next page of an HTML listing, then the later ones that it numbers. `records` are their ranges of the text.

    The later ones bridge a page that fails.
    """
    own = urls.routed_address(outline.page.url or "") or ""
    links = _links_outside(outline, records, own) if own else []
    numbered, has_pager = _numbered(outline, links, own)
    scores = [
        (_nextness(outline, node, url, own, len(records), numbered[:1]), url) for node, url in links if url != own
    ]
    score, following = max(scores, key=lambda pair: pair[0], default=(0, ""))
    found = list(dict.fromkeys([following] * (score >= 2) + numbered))
    if found or has_pager:
        return found
    return _onward(links, own) if _PAGE_NUMBER.search(own) else _lettered(outline, links, own)


def scripted_button(outline: Outline, records: Sequence[tuple[int, int]]) -> str | None:
    """The name of a button under the records that promises more of them, but has no address to follow."""
    last = max(end for _, end in records)
    for node in outline.page.nodes:
        if node.tag in ("a", "button") and last <= node.start <= last + _PAGER_DISTANCE and not _target(outline, node):
            names = _names(node, outline.text_of(node))
            name = next((name for name in names if _NEXT.fullmatch(name) or _LOAD_MORE.fullmatch(name)), None)
            if name and _may_turn_page(node) and not _is_in_every_record(outline, name, len(records)):
                return name
    return None


def _is_in_every_record(outline: Outline, name: str, records: int) -> bool:
    """As a "Show more" is that unfolds a record's own text."""
    return outline.text.count(name) >= max(records, 3)


def _links_outside(outline: Outline, records: Sequence[tuple[int, int]], own: str) -> list[tuple[Node, str]]:
    """The links within the site that lie in no record, and lead to no item: after contents, "Next" is chapter one."""
    links, items = [], set()
    for node in outline.page.nodes:
        if node.tag in ("a", "link", "button") and (url := _target(outline, node)) and urls.site(url) == urls.site(own):
            if node.start == node.end or not any(start - 2 <= node.start and node.end <= end for start, end in records):
                links.append((node, url))
            elif not _page_numbers(url):
                items.add(url)
    return [(node, url) for node, url in links if url not in items]


def _onward(links: list[tuple[Node, str]], own: str) -> list[str]:
    """The nearest later page of this same listing, whatever its link says. An offset need not count the records."""
    current, listing = _page_numbers(own)[-1:], _without_page(own)
    numbers = {url: _page_numbers(url)[-1:] for node, url in links if "disabled" not in _classes_around(node, 2)}
    later = [url for url in numbers if current and numbers[url] > current and _without_page(url) == listing]
    return sorted(later, key=numbers.__getitem__)[:1]


def _target(outline: Outline, node: Node) -> str | None:
    if node.tag == "link" and "next" not in node.attr("rel").lower().split():
        return None
    written = (
        node.attr("href")
        if node.tag != "button"
        else node.attr("data-href") or node.attr("data-url") or node.attr("hx-get")
    )
    return urls.routed_address(url) if (url := address(outline, written)) else None


def _nextness(outline: Outline, node: Node, url: str, own: str, records: int, numbered: list[str]) -> float:
    """From 2 up, a link leads to the next page."""
    text = outline.text_of(node)
    if len(text) > 40 or not _may_turn_page(node) or re.search(r"(?<![a-z])prev", node.attr("rel"), re.I):
        return 0
    step = _step(own, url, records)
    said = "next" in node.attr("rel").lower().split() or any(map(_NEXT.fullmatch, _names(node, text)))
    # "Older jobs", "Nächste Treffer": any word may follow, if the address is that of a page of this listing.
    is_page = bool(_page_numbers(url)) and _without_page(own) == _without_page(url)
    said = said or (is_page and bool(_NEXT.fullmatch(text.partition(" ")[0])))
    hinted = bool(_NEXT_CLASS.search(_classes_around(node, 2)) or _ARROW.fullmatch(text))
    in_pager = bool(_PAGER.search(_classes_around(node, 4)))
    related = _same_listing(own, url)
    # "Next" also leads to another chapter or category, so a link that is sure to stay in the listing is preferred.
    signs = (
        2 * said
        + 1.5 * hinted
        + bool(_MORE.search(text)) * bool(step)
        + 0.5 * related
        + 0.5 * in_pager * (said or hinted)
    )
    return 0 if step < 0 else signs + 1.5 * step + 2 * (url in numbered) - 0.2 * (text in ("»", ">>"))


def _names(node: Node, text: str) -> list[str]:
    """What a link or button is called: its text, its tooltip, and the name of its icon."""
    icon = None if text else node.element.select_one("img[alt], [aria-label], [title]")
    own = [text, node.attr("aria-label"), node.attr("title")]
    return own + [icon.attr(name) or "" for name in ("alt", "aria-label", "title") if icon]


def _may_turn_page(node: Node) -> bool:
    """Whether a link or button is enabled, and no part of a slide show or calendar."""
    classes = _classes_around(node, 2)
    is_off = "disabled" in classes or node.attr("aria-disabled") == "true" or node.element.attr("disabled") is not None
    return not (is_off or _SLIDER.search(classes))


def _classes_around(node: Node | None, levels: int) -> str:
    names: list[str] = []
    while node and len(names) < levels:
        names.append(f"{node.attr('class')} {node.attr('id')} {node.attr('aria-label') if names else ''}")
        node = node.parent
    return " ".join(names)


def _step(own: str, url: str, records: int) -> int:
    """1 if `url` is `own` one page on, to judge by a number that is named like a page's; -1 if it goes back; else 0."""
    if not (numbers := _page_numbers(url)):
        return -1 if _page_numbers(own) and _without_page(own) == _without_page(url) else 0
    if _without_page(own) != _without_page(url):
        return 0
    current = _page_numbers(own)
    if not current:
        return int(numbers[-1] in (2, records, records + 1))
    gain = numbers[-1] - current[-1]
    return -1 if gain <= 0 else int(gain in (1, records))


def _page_numbers(url: str) -> list[int]:
    return [
        int(match[1][:9])
        for match in _PAGE_NUMBER.finditer(url.partition("//")[2].partition("/")[2])
        if not _NOT_A_PAGE.search(match[0][: match.start(1) - match.start()])
    ]


def _without_page(url: str) -> list[str]:
    kept = _PAGE_NUMBER.sub(
        lambda match: match[0] if _NOT_A_PAGE.search(match[0][: match.start(1) - match.start()]) else "", url
    )
    return sorted(set(re.findall(r"[^/?&#!]+", re.sub(r"index\b|\.(?:html?|php|aspx?)\b", "", kept))) - {"-", "_"})


def _same_listing(own: str, url: str) -> bool:
    paths = [re.sub(r"(?:/index)?\.\w+$", "", _DIGITS.sub("", urlsplit(one).path)).rstrip("/") for one in (own, url)]
    return paths[1].startswith(paths[0]) or paths[0].startswith(paths[1])


def _numbered(outline: Outline, links: list[tuple[Node, str]], own: str) -> tuple[list[str], bool]:
    """The later pages of a pager in order, and whether there is one. Its links are numbers around the page's own."""
    pagers: dict[str, dict[int, tuple[Node, str]]] = defaultdict(dict)
    for node, url in links:
        if node.end - node.start < 16 and (
            number := re.fullmatch(r"(?:\w+ )?\W{0,2}(\d{1,5})\W{0,2}", outline.text_of(node))
        ):
            pagers[_DIGITS.sub("0", url)].setdefault(int(number[1]), (node, url))
    found = False
    for pattern, pages in sorted(pagers.items(), key=lambda item: -len(item[1])):
        first, url = pages[min(pages)]
        before = pattern.rpartition("0")[0]
        if _NOT_A_PAGE.search(before) and not _page_numbers(url):
            continue
        nodes = [node for node, _ in pages.values()]
        near = range(
            max(outline.between(0, min(node.start for node in nodes)).stop - 3, 0),
            min(outline.between(0, max(node.end for node in nodes)).stop + 2, len(outline.runs)),
        )
        unlinked = [
            int(match[1])
            for n in near
            if not outline.runs[n].node.linked and (match := re.fullmatch(r"\W{0,3}(\d{1,5})\W{0,3}", outline.texts[n]))
        ]
        marked = [
            number
            for number, (node, url) in pages.items()
            if url == own or node.attr("aria-current") or re.search("active|current|selected", _classes_around(node, 2))
        ]
        named = bool(_page_numbers(url) or _PAGER.search(_classes_around(first, 4)))
        guessed = [_page_numbers(own)[-1] if _page_numbers(own) else 1] * (named and _same_listing(own, url))
        current = next(
            (number for number in (*marked, *unlinked, *guessed) if number + 1 in pages or number - 1 in pages), None
        )
        if current is not None and (
            named or (_same_listing(own, url) and min(pages) <= 2 + current and current < 1000)
        ):
            found = True
            if current + 1 in pages:
                return [pages[number][1] for number in sorted(pages) if number > current], True
    return [], found


def _lettered(outline: Outline, links: list[tuple[Node, str]], own: str) -> list[str]:
    """The other letters of a directory that is split from A to Z, if this page is one of them."""
    letters = {
        text.upper(): url
        for node, url in links
        if node.end - node.start < 5 and len(text := outline.text_of(node)) == 1 and text.isalpha()
    }
    others = [url for url in dict.fromkeys(letters.values()) if url != own]
    is_one = (
        own in letters.values()
        or "A" not in letters
        or any(len(url) == len(own) and sum(map(str.__ne__, url, own)) == 1 for url in others)
    )
    in_order = sum(chr(ord(letter[0]) + 1) in letters for letter in letters)
    return others if in_order >= _LETTERS and is_one else []
