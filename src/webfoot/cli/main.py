"""The `webfoot` command: its subcommands, and how errors become messages and exit statuses."""

import copy
import gc
import importlib
import io
import logging
import signal
import sys
from typing import Annotated

import typer

import webfoot
from webfoot import UsageError, WebfootError
from webfoot.cli.command import Command, Commands, SearchCommand, with_groups
from webfoot.cli.output import Messages, say
from webfoot.cli.progress import end_progress

_JOBS = {
    "The whole job": ("running", "serving"),
    "Records for a spreadsheet": ("scraping", "discovery", "extraction", "changes"),
    "A corpus": ("crawling", "corpus", "inventory", "tagging"),
    "Terms and queries": ("terminology", "queries", "searching"),
    "Figures and exports": ("statistics", "tables"),
}
"""The headings of `--help`, each with the modules that hold its commands."""
_received: list[int] = []
"""The signals that have asked the process to end."""

app = typer.Typer(
    name="webfoot",
    cls=Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _job, _modules in _JOBS.items():
    for _module in _modules:
        for _one in importlib.import_module(f"webfoot.cli.{_module}").commands.registered_commands:
            _kind = SearchCommand if _one.callback.__name__ == "search" else Command
            app.command(_one.name, cls=_kind, rich_help_panel=_job)(with_groups(_one.callback))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"webfoot {webfoot.__version__}")
        raise typer.Exit


@app.callback()
def _prepare(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Turn web sites into a clean corpus, its terminology, a search index and database records."""
    webfoot.tune_process()
    log = logging.getLogger("webfoot")
    log.setLevel(logging.INFO)
    log.addHandler(Messages())
    context.call_on_close(end_progress)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # On Windows a pipe would get the local code page.
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(number) is signal.SIG_DFL:  # `nohup` has set it aside.
            signal.signal(number, _terminate)
    try:
        _narrowed(sys.argv[1:2])()
    except WebfootError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except RuntimeError as error:
        if str(error) != "Query interrupted":  # DuckDB raises this in place of a signal's own exception.
            raise
        sys.exit(128 + next(iter(_received), signal.SIGINT))
    except MemoryError:
        _fail("There is not enough memory. Allow more, or give fewer --workers or smaller files.", 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.", 1)
    except SystemExit as ending:
        if not ending.code:  # Nothing is left to clean up, so Python need not search every object for cycles.
            gc.freeze()
        raise


def _narrowed(names: list[str]) -> typer.Typer:
    """The application with only the named command, if there is one. Building all their options takes 30 ms."""
    narrowed = copy.copy(app)
    named = [one for one in app.registered_commands if (one.name or getattr(one.callback, "__name__", "")) in names]
    narrowed.registered_commands = named or app.registered_commands
    return narrowed


def _terminate(number: int, _frame: object) -> None:
    """Unwind as after Ctrl-C, so that temporary folders and unfinished files are removed."""
    _received.append(number)
    sys.exit(128 + number)


def _fail(message: str, status: int) -> None:
    say(f"Error: {message}")
    sys.exit(status)
