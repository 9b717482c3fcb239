"""The `serve` command."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from entailgraph.cli.options import ENGINE_HELP
from entailgraph.cli.terminal import notes
from entailgraph.errors import InputError

app = Typer()


@app.command()
def serve(
    match: Annotated[
        Path | None, Option(metavar="DIR", help="A folder that `match learn` wrote.")
    ] = None,
    ask: Annotated[
        Path | None,
        Option(metavar="DIR", help="A domain, a folder that `ask learn` wrote, or: cinema."),
    ] = None,
    engine: Annotated[str, Option(help=f"For /check. {ENGINE_HELP}")] = "neural",
    host: Annotated[str, Option(help="Any but a loopback address needs a token.")] = "127.0.0.1",
    port: Annotated[int, Option(help="0 takes any free one.")] = 8000,
    token: Annotated[
        str | None, Option(envvar="ENTAILGRAPH_TOKEN", help="Clients send it as a bearer token.")
    ] = None,
) -> None:
    """Put check, match and ask behind an HTTP API, with documentation and a page to try them."""
    try:
        from entailgraph.server import api, base
    except ModuleNotFoundError as error:
        raise InputError("Serving needs extras: pip install '.[server,ask]'") from error
    from entailgraph.engines.registry import load_engine
    from entailgraph.matching.matcher import Matcher
    from entailgraph.questions.asker import Asker

    # A missing token or a port in use is said now, and not after the models have loaded.
    base.create_app("entailgraph", host=host, token=token)
    base.listen(host, port).close()
    # With nothing named, there should still be something to try.
    domain = ask or (None if match else "cinema")
    jobs = api.Jobs(
        load_engine(engine),
        Matcher.load(match) if match else None,
        Asker.load(domain) if domain else None,
    )
    notes.print("Loading models")
    jobs.warm_up()
    base.run(
        api.create_api(jobs, host=host, token=token),
        host=host,
        port=port,
        on_ready=lambda url: notes.print(
            f"Serving {', '.join(jobs.names)} at {url}, with documentation at {url}/docs."
            " Ctrl+C stops it."
        ),
    )
