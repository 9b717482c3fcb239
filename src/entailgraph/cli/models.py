"""The `models` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Typer

from entailgraph import ModelError
from entailgraph.cli.options import AsJson, Language
from entailgraph.cli.terminal import print_json_lines, say
from entailgraph.language.tables import table_for
from entailgraph.models import hub, pipelines
from entailgraph.models.catalog import MODELS, SPEECH, Model

app = Typer()
actions = Typer()
app.add_typer(actions, name="models")


@actions.callback(invoke_without_command=True)
def models(context: Context, as_json: AsJson = False) -> None:
    """List, pre-fetch and locate the pretrained models."""
    if context.invoked_subcommand is None:
        list_models(as_json)


@actions.command("list")
def list_models(as_json: AsJson = False) -> None:
    """List the default models with their sizes, licences and folders."""
    for model in MODELS:
        folder = _folder(model)
        if as_json:
            print_json_lines([vars(model) | {"path": str(folder) if folder else None}])
        else:
            say(model.name, "bold")
            languages = ", ".join(model.languages)
            say(f"  {model.purpose} ({languages}), {model.megabytes} MB, {model.licence}")
            say(f"  {folder or 'not downloaded'}", "dim")


@actions.command()
def fetch(
    names: Annotated[
        list[str] | None, Argument(help="By default, all but the speech model.")
    ] = None,
    lang: Language = None,
) -> None:
    """Download models now, for work offline later."""
    wanted = [_named(name) for name in names or ()] or [
        model
        for model in MODELS
        if model is not SPEECH and (not lang or table_for(lang).code in model.languages)
    ]
    for model in wanted:
        is_parser = model.source == "conda-forge"
        say(str(pipelines.fetch(model.languages[0]) if is_parser else hub.fetch(model.name)))


@actions.command()
def path(name: Annotated[str, Argument(help="A model's name.")]) -> None:
    """Print a model's folder."""
    if not (folder := _folder(_named(name))):
        raise ModelError(f"{name} is not downloaded. Run: entailgraph models fetch {name}")
    say(str(folder))


def _named(name: str) -> Model:
    known = (model for model in MODELS if name in (model.name, model.name.rpartition("/")[2]))
    return next(known, Model(name, "", (), 0, ""))


def _folder(model: Model) -> Path | None:
    is_parser = model.source == "conda-forge"
    return pipelines.locate(model.languages[0]) if is_parser else hub.locate(model.name)
