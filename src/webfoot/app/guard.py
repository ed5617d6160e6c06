"""Only the browser that was given the app's secret token, on the app's own pages, may use the app."""

import secrets
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; "
    "sandbox allow-popups allow-popups-to-escape-sandbox"
)


def page_policy(host: str) -> str:
    """For a stored page in its frame: no script, no form, and no request but for its stored assets."""
    assets = f"http://{host}/assets/"
    return (
        f"default-src 'none'; style-src 'unsafe-inline' {assets}; img-src data: {assets}; font-src data: {assets}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'; sandbox allow-same-origin"
    )


async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    """Refuse other names for this host (DNS rebinding), what another site made the browser send, and other users."""
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    name, _, port = host.partition(":")
    if name not in _HOSTS or not (port or "80").isdecimal():
        return PlainTextResponse("Open the app at 127.0.0.1 or localhost.", 403)
    if origin != f"http://{host}" and (origin is not None or request.method not in ("GET", "HEAD")):
        return PlainTextResponse("Only the app's own pages may send this request.", 403)
    token, cookie = request.app.state.token, f"webfoot-{port}"  # A browser shares its cookies between ports.
    typed = _is(token, request.query_params.get("token"))
    if not typed and not _is(token, request.cookies.get(cookie)):
        return PlainTextResponse("Open the whole address that `webfoot serve` printed, with its token.", 403)
    response = await answer(request)
    if typed:
        response.set_cookie(cookie, token, httponly=True, samesite="lax")
    for header, value in _HEADERS.items():
        response.headers.setdefault(header, value)
    return response


def _is(token: str, given: str | None) -> bool:
    return secrets.compare_digest(token.encode(), (given or "").encode(errors="replace"))
