"""Documents that are converted to HTML, and then walked like any page.

The converters run in a child process, which is kept for the next file. So a file that crashes one, or takes it past
the limits of time or memory, fails alone; and PDFium, which is not thread-safe, is never called from two threads.
"""

import atexit
import faulthandler
import gc
import importlib
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from html import escape
from subprocess import DEVNULL, PIPE

from webfoot.errors import UnreadableError
from webfoot.page.model import Page
from webfoot.page.readers import html

MAX_SECONDS = 120
MAX_MEMORY = 4 << 30
MAX_CHARACTERS = 32 << 20
LOCKED = "it is locked with a password. Save a copy without one"
SCANNED_PAGES = "scanned-pages"
"""The name of the `<meta>` tag that says how much of a document could not be read."""


def read(converter: str, content: bytes | str, url: str | None, _charset: str | None = None) -> Page:
    """Read a document with the `to_html` of the module of this package that `converter` names."""
    page = html.read(_child().convert(converter, content), url, None)
    page.whole = True
    return page


def whole_page(body: str, title: str = "", author: str = "", date: str = "") -> str:
    """An HTML page with this body, and the facts that are known in its head."""
    facts = {"author": author, "article:published_time": date}
    head = "".join(f'<meta name="{name}" content="{escape(value)}">' for name, value in facts.items() if value)
    return f"<!DOCTYPE html><html><head><title>{escape(title)}</title>{head}</head><body>{body}</body></html>"


class _Child:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self.stop)

    def convert(self, converter: str, content: bytes | str) -> str:
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
                command = [sys.executable, "-c", start, *map(str, sys.path)]
                env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Idle threads would count against its memory.
                self._process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)
            process = self._process
            assert process.stdin and process.stdout
            timer = threading.Timer(MAX_SECONDS, process.kill)
            timer.start()
            try:
                pickle.dump((converter, content), process.stdin)
                process.stdin.flush()
                size = int(process.stdout.readline())
                answer = process.stdout.read(abs(size))
                if len(answer) < abs(size):
                    raise EOFError
            except BaseException as error:
                timer.join(0.1)
                late = not timer.is_alive()
                self.stop()
                if not isinstance(error, OSError | ValueError | EOFError):
                    raise
                cause = f"reading it took more than the limit of {MAX_SECONDS} seconds" if late else _CRASHED
                raise UnreadableError(cause) from None
            finally:
                timer.cancel()
        if size < 0:
            raise UnreadableError(answer.decode())
        return answer.decode()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


_CRASHED = f"it crashed its reader, or needs more than the limit of {MAX_MEMORY >> 30} GB of memory"
_children: dict[int, _Child] = {}


def _child() -> _Child:
    """This process's own: a forked worker must not share its parent's pipes."""
    return _children.get(os.getpid()) or _children.setdefault(os.getpid(), _Child())


def serve() -> None:
    """The child's loop. An answer is a line with its length, negative for the cause of a failure, and then its text."""
    gc.set_threshold(100_000)  # A file makes many objects, and few cycles.
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is in force.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)  # What a library prints must not pass for an answer.
        while True:
            job = pickle.load(sys.stdin.buffer)
            # If the parent is killed, nobody else stops a reader that hangs.
            faulthandler.dump_traceback_later(MAX_SECONDS + 5, exit=True)
            text, sign = _converted(*job)
            faulthandler.cancel_dump_traceback_later()
            data = text.encode(errors="replace")
            answers.write(b"%d\n%b" % (sign * len(data), data))
            answers.flush()


def _converted(converter: str, content: bytes | str) -> tuple[str, int]:
    try:
        markup: str = importlib.import_module(f"{__package__}.{converter}").to_html(content)
    except UnreadableError as error:
        return error.cause, -1
    except MemoryError:
        return _CRASHED, -1
    except Exception as error:
        return f"reading it failed with {error!r}", -1
    if len(markup) > MAX_CHARACTERS:
        return f"it unpacks to more than the limit of {MAX_CHARACTERS >> 20} MB for a page", -1
    return markup, 1
