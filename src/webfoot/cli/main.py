"""The `webfoot` command: its subcommands, and how errors become messages and exit statuses."""

import importlib
import sys
from typing import Annotated

import typer

import webfoot
from webfoot.cli.command import Command
from webfoot.errors import UsageError, WebfootError

_AREAS = (
    "running",
    "crawling",
    "corpus",
    "statistics",
    "tagging",
    "terminology",
    "searching",
    "extraction",
    "tables",
    "serving",
)

app = typer.Typer(
    name="webfoot",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _area in _AREAS:
    _commands = importlib.import_module(f"webfoot.cli.{_area}").commands
    for _command in _commands.registered_commands:
        _command.cls = Command
    app.add_typer(_commands)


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
    import logging

    from webfoot.cli import output
    from webfoot.parallel import own_process

    own_process()
    log = logging.getLogger("webfoot")
    log.setLevel(logging.INFO)
    log.addHandler(output.Messages())
    context.call_on_close(output.end_progress)


def main() -> None:
    try:
        app()
    except WebfootError as error:
        _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.", 1)


def _fail(message: str, status: int) -> None:
    from webfoot.cli.output import say

    say(f"Error: {message}")
    sys.exit(status)
