"""Finds the engine that a name, a folder or a model stands for."""

import json
from collections.abc import Callable
from pathlib import Path

from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import Engine
from entailgraph.errors import ModelError

EngineChoice = str | Path | Engine

_NAMED: dict[str, Callable[[], Engine]] = {
    "neural": NeuralEngine,
    "feedback": FeedbackEngine.from_folder,
}
_TRAINED: dict[str, Callable[[Path], Engine]] = {
    "neural": NeuralEngine.from_folder,
    "feedback": FeedbackEngine.from_folder,
}


def load_engine(choice: EngineChoice) -> Engine:
    """An engine by name, from a folder that `train` wrote, or around an NLI model."""
    if not isinstance(choice, str | Path):
        return choice
    if str(choice).lower() in _NAMED:
        return _NAMED[str(choice).lower()]()
    folder = Path(choice)
    if (folder / "engine.json").is_file():
        return _trained(folder)
    is_hub_name = str(choice).count("/") == 1 and str(choice)[0].isalnum() and not folder.exists()
    if (folder / "config.json").is_file() or is_hub_name:
        return NeuralEngine.from_model(str(choice))
    raise ModelError(
        f"There is no engine {str(choice)!r}. Choose from: {', '.join(_NAMED)}; a folder that"
        " `entailgraph train` wrote; or an NLI model's folder or hub name (owner/model)."
    )


def _trained(folder: Path) -> Engine:
    try:
        load = _TRAINED[json.loads((folder / "engine.json").read_bytes())["engine"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{folder / 'engine.json'} must name an engine: one of {', '.join(_TRAINED)}."
        ) from error
    return load(folder)
