"""`serve`."""

from typing import Annotated

import typer

import webfoot
from webfoot.cli import options
from webfoot.cli.output import say

commands = typer.Typer()


@commands.command()
def serve(
    project: options.ProjectPath,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8765,
    labels: Annotated[str, typer.Option(metavar="NAME", help="The set of labels, and of rules, to edit.")] = "labels",
    browser: Annotated[bool, typer.Option(help="Open the app in your browser.")] = True,
    workers: options.Workers = options.CORES,
) -> None:
    """Start the web app, for the whole job without a terminal.

    It listens on 127.0.0.1 only, and answers only to the address that it prints. The project need not exist yet.
    """
    try:
        from webfoot.app import server
    except ModuleNotFoundError as error:
        raise webfoot.WebfootError(
            f'The web app needs {error.name}. In the checkout, run: pip install ".[app]"'
        ) from None
    app = server.create_app(project, labels, workers)
    server.serve(app, port, lambda address: say(f"Open {address} in your browser. Ctrl-C stops the app."), browser)
