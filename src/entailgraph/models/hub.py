"""Model folders from the Hugging Face hub: the cache first, the network only when it lacks one."""

import json
import logging
from fnmatch import fnmatch
from pathlib import Path

from entailgraph.errors import ModelError
from entailgraph.models import downloads
from entailgraph.models.revisions import REVISIONS
from entailgraph.runtime.texts import digest

logger = logging.getLogger(__name__)

# What the loaders read besides the config. Weights in other formats than safetensors are pickles.
_FILES = """model*.safetensors model.safetensors.index.json *token*.json vocab.* merges.txt *.model
    generation_config.json *processor_config.json normalizer.json""".split()
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "spm.model")


def locate(name: str) -> Path | None:
    """The folder of a model that is already on this machine."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    try:
        config = try_to_load_from_cache(name, "config.json", revision=REVISIONS.get(name))
    except ValueError:
        return None
    if isinstance(config, str) and _is_whole(Path(config).parent):
        return Path(config).parent
    return None


def identity(name: str) -> str:
    """A name that changes with a default model's commit, and with a local folder's files."""
    if not Path(name).is_dir():
        return f"{name}@{REVISIONS[name]}" if name in REVISIONS else name
    files = sorted(path for path in Path(name).iterdir() if path.is_file())
    return digest(*(f"{path.resolve()} {path.stat().st_mtime_ns}" for path in files))


def fetch(name: str) -> Path:
    """The folder of a model, downloaded if need be."""
    folder = locate(name)
    if folder is None:
        logger.info("Downloading %s. This happens once.", name)
        try:
            folder = downloads.with_retries(lambda: _download(name), _is_final)
        except Exception as error:  # The hub's client raises its transport's errors as they come.
            cause = downloads.cause_of(error)
            raise ModelError(
                f"The model {name!r} is not a folder, is not cached and could not be downloaded"
                f" ({cause}). Check the name and the connection; `entailgraph models fetch`"
                " downloads the default models ahead of time."
            ) from error
    if not _is_whole(folder):
        raise ModelError(
            f"The model {name!r} needs config.json, a tokenizer and safetensors weights."
            " Weights in pickle files (.bin, .pt) are never loaded."
        )
    return folder


def _download(name: str) -> Path:
    """File by file, as transformers does: not every mirror lists a commit's tree."""
    from huggingface_hub import hf_hub_download, model_info

    revision = REVISIONS.get(name)
    # The files' own requests have the client's timeouts. This one has none by default.
    listing = model_info(name, revision=revision, timeout=downloads.SILENT_SECONDS)
    for file in (one.rfilename for one in listing.siblings or ()):
        if "/" not in file and any(fnmatch(file, pattern) for pattern in _FILES):
            hf_hub_download(name, file, revision=revision)
    # `locate` looks for the config, so it comes last and marks a finished download.
    return Path(hf_hub_download(name, "config.json", revision=revision)).parent


def _is_final(error: Exception) -> bool:
    """A wrong name, a refusal and offline mode are the same the next time."""
    from huggingface_hub.errors import HFValidationError, OfflineModeIsEnabled

    status = getattr(getattr(error, "response", None), "status_code", None)
    return status in (400, 401, 403, 404) or isinstance(
        error, HFValidationError | OfflineModeIsEnabled
    )


def _is_whole(folder: Path) -> bool:
    """Another program's download may have left only some of the files."""
    index = folder / "model.safetensors.index.json"
    weights = {"model.safetensors"}
    if index.is_file():
        weights = set(json.loads(index.read_bytes())["weight_map"].values())
    return all((folder / file).is_file() for file in ("config.json", *weights)) and any(
        (folder / file).is_file() for file in _VOCABULARIES
    )
