"""What to try when a URL gives no page, in plain words."""

import re

from webfoot.crawl.frontier import Outcome

_ADVICE = {
    r"DNS": "Check the spelling of the name, and that you are online",
    r"no connection": "Check the address and the port; behind a company's firewall, give --proxy",
    r"TLS.*(?:certificate|CA)": "If the site's certificate is from your own authority, name that in SSL_CERT_FILE",
    r"TLS": "Check whether the address should begin with http://",
    r"timeout": "Try later, or raise --timeout",
    r"proxy": "Check --proxy, or the variables http_proxy and https_proxy",
    r"HTTP 401|.*a login page": "Sign in with your browser, and give its cookies with --cookies FILE",
    r"HTTP 403": "The site refuses this robot, or wants you signed in (--cookies FILE)",
    r"HTTP 4(?:04|10)": "Check the address in a browser",
    r"HTTP 429": "The site finds the requests too frequent: try later, with a longer --delay",
    r"HTTP 5|robots.txt answers": "The site is in trouble: try again later",
    r".*an error page": "Look at one in a browser: try again later, sign in anew, or keep it with --no-detect-walls",
    r".*a bot wall": "The site keeps robots out: try later with a longer --delay, or ask its owner for access",
    r"robots.txt disallows": "The site asks robots to keep out, and webfoot obeys",
    r"it is too large": "Raise --max-size or, for a document, --max-document-size",
}


def explain(outcome: str, detail: str | None) -> str:
    """Why a URL with this outcome gave no page."""
    match outcome:
        case Outcome.NOINDEX:
            return "its pages ask robots not to keep them (noindex)"
        case Outcome.SITEMAP:
            return "its sitemap lists no page of its own within the scope"
        case Outcome.NOT_TEXT:
            return f"it is no page or document that webfoot reads ({detail})"
        case Outcome.TOO_LARGE:
            return f"it is too large: {detail}"
        case Outcome.REDIRECT:
            return "redirect loop"
    return detail or outcome


def with_advice(problem: str) -> str:
    """The problem, and what to try if there is anything.

    >>> with_advice("HTTP 404"), with_advice("redirect loop")
    ('HTTP 404. Check the address in a browser', 'redirect loop')
    """
    advice = next((words for start, words in _ADVICE.items() if re.match(start, problem)), None)
    return f"{problem.rstrip('.')}. {advice}" if advice else problem.rstrip(".")
