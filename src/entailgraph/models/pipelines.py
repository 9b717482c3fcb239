"""spaCy pipelines: a folder that the user names, an installed package, or a download."""

import logging
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from entailgraph.errors import ModelError
from entailgraph.models import downloads
from entailgraph.models.catalog import PIPELINES
from entailgraph.runtime.outputs import draft_folder
from entailgraph.runtime.progress import stage

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)

_VERSION = "3.8"
_CHANNEL = "conda-forge"


def home() -> Path:
    """Where downloaded pipelines are kept."""
    return Path(os.environ.get("ENTAILGRAPH_HOME") or user_cache_path("entailgraph"))


def chosen_name(language: str) -> str:
    """The package or folder that parses `language`."""
    return os.environ.get(_variable(language)) or PIPELINES[language].name


def locate(language: str) -> Path | None:
    """The folder of the language's pipeline, if it is on this machine."""
    name = chosen_name(language)
    places = [Path(name), home() / f"{name}-{_VERSION}"]
    if name.isidentifier() and (package := find_spec(name)) and package.origin:
        places.insert(1, Path(package.origin).parent)
    for place in places:
        for config in (place / "config.cfg", *place.glob("*/config.cfg")):
            if config.is_file():
                return config.parent
    return None


def fetch(language: str) -> Path:
    """The folder of the language's pipeline, downloaded if need be."""
    if folder := locate(language):
        return folder
    model = PIPELINES[language]
    if chosen_name(language) != model.name:
        raise ModelError(
            f"{_variable(language)} is {chosen_name(language)!r}, which is neither an installed"
            " spaCy pipeline nor a folder with one."
        )
    logger.info(
        "Downloading the parser %s (%d MB). Licence: %s. To use another, set %s.",
        *(model.name, model.megabytes, model.licence, _variable(language)),
    )
    folder = home() / f"{model.name}-{_VERSION}"
    try:
        home().mkdir(parents=True, exist_ok=True)
        with stage(f"Downloading {model.name}"):
            downloads.with_retries(lambda: _install(model.name, folder))
    except Exception as error:  # rattler's errors share no base class.
        if folder.is_dir():  # Another process finished the same download first.
            return folder
        raise ModelError(
            f"The parser {model.name} could not be downloaded from conda-forge"
            f" ({downloads.cause_of(error)}). Check the connection, or set {_variable(language)} to"
            " a spaCy pipeline on this machine."
        ) from error
    return folder


def load(language: str) -> "Language":
    """The language's pipeline, ready to parse."""
    return named(str(fetch(language)))


@cache
def named(name: str) -> "Language":
    """The pipeline in an installed package or a folder."""
    import spacy
    from thinc.api import use_ops

    try:
        # NumPy's matrix products parse a third faster than those that spaCy brings.
        with use_ops("numpy", use_blis=False):
            return spacy.load(name, exclude=["ner", "senter"])
    except OSError as error:
        raise ModelError(
            f"The pipeline {name!r} is neither an installed spaCy package nor a folder with one."
        ) from error


def _variable(language: str) -> str:
    return f"ENTAILGRAPH_PARSER_{language.upper()}"


def _install(name: str, folder: Path) -> None:
    with draft_folder(home()) as work:
        downloads.run_watched(lambda: _download(name, work), work)
        # Another process may have finished the same download first.
        if not folder.is_dir():
            next(work.glob("site-packages/*/*/config.cfg")).parent.rename(folder)


async def _download(name: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    wanted = [f"spacy-model-{name} {_VERSION}.*"]
    gateway = Gateway(cache_dir=folder / "index")
    found = await gateway.query([_CHANNEL], ["noarch"], wanted, recursive=False)
    newest = max((record for records in found for record in records), key=lambda r: r.version)
    await download_and_extract(Client(), newest.url, folder, newest.sha256)
