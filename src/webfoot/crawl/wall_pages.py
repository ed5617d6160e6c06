"""Walls that can be told by their look: login pages, bot challenges and error pages that stand in for real ones."""

import re
from enum import StrEnum

from turbohtml import Document

from webfoot.page import links
from webfoot.web import urls
from webfoot.web.http import Response


class Wall(StrEnum):
    """What a site answers with instead of its pages. Each value ends the sentence "It answers with ..."."""

    LOGIN = "a login page"
    BOT = "a bot wall"
    ERROR = "an error page"


_NOTICE = 300
_SHORT = 500
"""The most characters of text in a notice, and in a page that is a form or a challenge and little else."""

_SIGN_IN = r"""(?: (?:log|sign)(?:ged|ed)?[-_ ]?(?:in|on) | connexion | (?:se|vous)[-_ ]connecter | connectez-vous
    | identifi(?:cation|ez-vous) | anmeld(?:en|ung) | einloggen | inici(?:ar?|e)[-_ ]?ses(?:i[oó]n|s[aã]o) | accedi
    | inloggen | aanmelden | log[-_ ]?ind | logga[-_ ]in | zaloguj | logowanie | войти | вход
    | ログイン | 登录 | 로그인 )"""
_LOGIN_WORD = re.compile(rf"(?<![a-z]){_SIGN_IN}(?![a-z])", re.I | re.X)
_LOGIN_PATH = re.compile(
    rf"/(?:\w+[-_.:])?(?:{_SIGN_IN}|userlogin|servicelogin|sessions?/new)(?:[/.;]|$)",
    re.I | re.X,
)
_SINGLE_SIGN_ON = re.compile(r"/(?:authorize|authenticate|auth|sso|saml2?)(?:[/.]|$)", re.I)
"""Some public sites send every new visitor there and straight back, so it is a wall only to one who was signed in."""
_ACCOUNT_URL = re.compile(r"regist|sign[-_]?up|password|inscription", re.I)
_LOGIN_NOTICE = re.compile(
    rf"""(?:please|must(?:\ be)?|need\ to(?:\ be)?|veuillez|bitte)\ {_SIGN_IN} | {_SIGN_IN}\ (?:is\ )?required
    | {_SIGN_IN}\ to\ (?:continue|view|see|read|access) | session\ (?:has\ |a\ )?(?:expir|timed\ out)
    | sitzung\ (?:ist\ )?abgelaufen""",
    re.I | re.X,
)
_BOT_PATH = re.compile(r"/(?:\w*captcha|cdn-cgi/challenge[\w-]*|are-?you-?(?:a-?)?human|bot-?check)(?:[/.]|$)", re.I)
_BOT_TITLE = re.compile(
    r"""(?: just\ a\ moment | attention\ required!\ \|\ cloudflare | ddos-guard | pardon\ our\ interruption
    | are\ you\ a\ (?:robot|human) | (?:robot|bot)\ (?:check|verification) | human\ verification
    | making\ sure\ you.re\ not\ a\ bot | access\ to\ this\ page\ has\ been\ denied | un\ instant )\W*""",
    re.I | re.X,
)
_BOT_NOTICE = re.compile(
    r"""(?:verify(?:ing)?|confirm|prove)\ (?:that\ )?you(?:\ are|.re)\ (?:a\ |not\ a\ )?(?:human|robot|bot)
    | are\ you\ a\ (?:robot|human) | checking\ (?:your\ browser|if\ the\ site\ connection) | unusual\ traffic
    | enable\ javascript\ and\ cookies\ to | enable\ js\ and\ disable\ any\ ad | you\ have\ been\ blocked
    | (?:complete|solve)\ the\ (?:captcha|security\ check) | incapsula\ incident | n.êtes\ pas\ un\ robot
    | vous\ êtes\ (?:un\ )?humain | (?:kein\ roboter|ein\ mensch)\ sind | no\ eres\ un\ robot""",
    re.I | re.X,
)
ERROR_NOTICE = re.compile(
    r"""(?:internal\ server|database|fatal)\ error | error\ establishing | (?:temporarily|service)\ unavailable
    | an?\ (?:unexpected\ )?error\ (?:has\ )?occurred | something\ went\ wrong | try\ again\ (?:later|in\ a)
    | too\ many\ (?:requests|connections) | rate\ limit\ (?:exceeded|reached) | access\ denied
    | (?:down\ for|under|undergoing)\ (?:scheduled\ )?maintenance | en\ maintenance | (?:ment|service)\ indisponible
    | une\ erreur\ (?:est\ survenue|s.est\ produite) | réessayer\ plus\ tard | wartungsarbeiten
    | fehler\ (?:ist\ )?aufgetreten | vorübergehend\ nicht | en\ mantenimiento | se\ ha\ producido\ un\ error""",
    re.I | re.X,
)
NOT_FOUND = re.compile(
    r"""not\ (?:be\ )?found | \b404\b | no\ such\ page | does\ not\ exist | no\ results | introuvable | non\ trouvée
    | nicht\ gefunden | n[oã]o?\ encontrad[ao] | non\ trovata | niet\ gevonden | nie\ znaleziono | не\ найдена""",
    re.I | re.X,
)


def wall_in_head(url: str, response: Response, signed_in: bool) -> Wall | None:
    """The wall that the status and the header fields of an answer show, if any."""
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        return Wall.BOT
    if response.status == 401 and signed_in:
        return Wall.LOGIN
    if response.location and (target := urls.address(response.location, url)):
        if _BOT_PATH.search(_path(target)) and not _BOT_PATH.search(_path(url)):
            return Wall.BOT
        elsewhere = signed_in and urls.site(target) != urls.site(url) and _SINGLE_SIGN_ON.search(_path(target))
        if (elsewhere or _LOGIN_PATH.search(_path(target))) and not _is_for_accounts(url):
            return Wall.LOGIN
    return None


def wall_in_page(url: str, document: Document) -> Wall | None:
    """The wall that a page is, if any. `url` is the one that was asked for, before any redirect.

    A login page at its own address is no wall, and nor is an article about captchas.
    """
    title = " ".join(element.text.split()) if (element := document.find("title")) else ""
    challenge = _BOT_TITLE.fullmatch(title)
    text = links.short_text(document, 2 * _SHORT if challenge else _SHORT)
    if text is not None and (challenge or _BOT_NOTICE.search(text)):
        return Wall.BOT
    notice = text if text and len(text) < _NOTICE else ""
    heading = element.text if text and (element := document.find("h1")) else ""
    # A short page with a heading of its own only has a login box beside it.
    may_be_form = (notice and not heading) or _LOGIN_WORD.search(f"{title} {heading}")
    if _LOGIN_NOTICE.search(notice) or (may_be_form and _password_fields(document) == 1):
        return None if _is_for_accounts(url) else Wall.LOGIN
    return Wall.ERROR if ERROR_NOTICE.search(notice) else None


def _password_fields(document: Document) -> int:
    return sum((field.attr("type") or "").lower() == "password" for field in document.find_all("input"))


def _is_for_accounts(url: str) -> bool:
    rest = urls.split(url)[2]
    return bool(_LOGIN_WORD.search(rest) or _LOGIN_PATH.search(_path(url)) or _ACCOUNT_URL.search(rest))


def _path(url: str) -> str:
    return urls.split(url)[2].partition("?")[0]
