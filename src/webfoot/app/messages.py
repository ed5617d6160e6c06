"""The library's messages, for people who have no terminal before them."""

import re

_REWORDED = {
    r"Try later, or raise --timeout": "Try again later",
    r"(?i)(try later),? with a longer --delay": r"\1",
    r"Sign in with your browser, and give its cookies with --cookies FILE": "The app cannot sign in to a site. "
    "Save the pages from your browser, and upload them",
    r"Check --proxy, or the variables http_proxy and https_proxy": "Check this computer's proxy settings",
    r"Fetch it with --render always": "Save it from your browser once it is shown, and upload it",
    r"Label (a page or two|its values), and use webfoot learn": r"Label \1 instead",
    r"(?i)mend (?:its rules|them)(?: with|:) webfoot relearn(?: RULES OLD NEW -o RULES)?": "label one of its new pages",
    r"Select documents with --site, --where and --since": "Choose a site in the list",
    r"The fetches table tells": "The Pages view tells",
    r", being past a limit or on another site": "",  # Or the user pressed Stop.
    r"The seed ": "The address ",
    r"The crawl got no page\.\s*|URLs by outcome: [^\n]*\n?": "",
    r"HTTP 404": "there is no such page (404)",
    r"HTTP (\d{3})": r"the site answered with error \1",
    r"(?<![\w\"/=-])URL(s?)\b": lambda match: "addresses" if match[1] else "address",
    r"\ba address": "an address",
}
_TERMINAL = re.compile(
    r"(?<![\w\"“/=-])--[a-z]|`webfoot |: webfoot [a-z]|(?:with|use) webfoot [a-z]|SSL_CERT_FILE|pip install"
)
_ASIDE = re.compile(r" \(--[^()]*\)")
_SENTENCE = re.compile(r"(?<=[.?!]) (?=[A-Z`-])")


def plainly(message: str) -> str:
    """Without the advice that only a command can follow.

    >>> plainly("x.test: no connection. Check the address and the port; behind a firewall, give --proxy.")
    'x.test: no connection. Check the address and the port.'
    >>> plainly("It is too large: 20 MB. Raise --max-size."), plainly('"--help" is not on page a--b.')
    ('It is too large: 20 MB.', '"--help" is not on page a--b.')
    """
    for pattern, words in _REWORDED.items():
        message = re.sub(pattern, words, message)  # type: ignore[call-overload]
    lines = (" ".join(filter(None, map(_kept, _SENTENCE.split(line)))) for line in _ASIDE.sub("", message).split("\n"))
    return "\n".join(filter(None, lines)) or message


def _kept(sentence: str) -> str:
    clauses = sentence.split("; ")
    kept = [clause for clause in clauses if not _TERMINAL.search(clause)]
    return sentence if kept == clauses else "; ".join(kept).rstrip(".") + "." if kept else ""
