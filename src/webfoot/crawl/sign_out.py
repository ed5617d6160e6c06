"""Links that would end the session of a signed-in crawl, known by their URL or by their text."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from turbohtml import Document

from webfoot.web import urls

_WORDS = r"""(?: (?:log|sign)[-_ ]?(?:me[-_ ])?(?:out|off) | end[-_ ]?session | sessions?[/_-](?:destroy|end|delete)
    | (?:se[-_ ]|me[-_ ])?d[ée]connect(?:er|ion) | d[ée]connexion | disconnect | abmeld(?:en|ung) | ausloggen
    | cerrar[-_ ]?sesi[oó]n | desconectar(?:se)? | disconnetti(?:ti)? | uitloggen | afmelden | log[-_ ]?ud
    | logga[-_ ]?ut | logg[-_ ]ut | (?:terminar|encerrar)[-_ ]sess[aã]o | wyloguj(?:[-_ ]si[ęe])? | odhl[aá]sit
    | kirjaudu[-_ ]ulos | выйти | выход | вийти | ログアウト | 退出登录 | 登出 | 注销 | 로그아웃 )"""
# One word may stand on either side, as in "doLogout" or "logout_user". "how-to-log-out-safely" is an article.
_URL = re.compile(rf"[/?&=](?:[a-z]*[-_.]?){_WORDS}(?:[-_]?[a-z]{{0,8}})(?:[/?&=.;#]|$)", re.I | re.X)
_TEXT = re.compile(rf"\W*(?:{_WORDS}|salir|sair|esci|çıkış(?:\ yap)?|退出)(?:\W+\S+){{0,3}}\W*", re.I | re.X)
_LONGEST_TEXT = 60
_NO_WORD = re.compile(r"(?:b|cata|dia)log", re.I)


def is_sign_out(url: str) -> bool:
    """Whether a URL is named as one that ends a session.

    >>> [is_sign_out(f"http://example.org/{end}") for end in ("a?do=Log_Out", "how-to-log-out-now", "blog-outline")]
    [True, False, False]
    """
    return bool(_URL.search(_NO_WORD.sub("x", unquote(urls.split(url)[2]))))


def sign_out_links(document: Document) -> Iterator[str]:
    """The targets, as written, of the links that are labelled "Log out" or the like."""
    for link in document.find_all("a"):
        image = link.find("img")
        labels = link.text, link.attr("title"), link.attr("aria-label"), image and image.attr("alt")
        words = (" ".join(label.split()) for label in labels if label)
        if any(len(text) <= _LONGEST_TEXT and _TEXT.fullmatch(text) for text in words) and (url := link.attr("href")):
            yield url
