"""Creates the explainable engines from settings, and keeps trained ones as JSON and safetensors."""

import json
import shutil
from collections.abc import Callable, Collection, Container
from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from entailgraph.engines import plugins
from entailgraph.engines.explainable.align import AlignEngine
from entailgraph.engines.explainable.base import ExplainableEngine
from entailgraph.engines.explainable.classifier import BUILT_IN, WORD_COMPONENTS, ClassifierEngine
from entailgraph.engines.explainable.comparison import SOURCES, Comparer
from entailgraph.engines.explainable.components import Component, EngineScores
from entailgraph.engines.explainable.edit import EditEngine
from entailgraph.engines.explainable.learner import LinearModel
from entailgraph.engines.explainable.phenomena import PhenomenaEngine
from entailgraph.engines.explainable.settings import Settings, checked_settings
from entailgraph.engines.explainable.steps import COSTS
from entailgraph.engines.explainable.thresholds import completed
from entailgraph.engines.explainable.transform import TransformEngine
from entailgraph.engines.protocol import Engine
from entailgraph.errors import InputError, ModelError
from entailgraph.runtime.outputs import draft_folder

FORMAT = 1

Loader = Callable[[str], Engine]

_WEIGHTS = "weights.safetensors"
_ENGINES: dict[str, type[ExplainableEngine]] = {
    "edit": EditEngine,
    "tree-edit": EditEngine,
    "phenomena": PhenomenaEngine,
    "align": AlignEngine,
    "transform": TransformEngine,
}


def create(settings: Settings, source: Path, load_other: Loader) -> ExplainableEngine:
    """`source` is the file that the settings came from: the files they name lie beside it."""
    try:
        if unknown := sorted(set(settings.steps) - set(COSTS)):
            raise InputError(
                f"steps has the unknown key {unknown[0]!r}. Choose from: {', '.join(COSTS)}."
            )
        completed(settings.decision, 0.0)
        comparer = Comparer.from_settings(settings, source.parent)
        folder, name, components = source.parent, settings.engine, settings.components
        if name == "classifier+neural":
            name, components = "classifier", (*(components or WORD_COMPONENTS), "neural")
        full = {
            "knowledge": _full_paths(settings.knowledge, SOURCES, folder, ""),
            "components": _full_paths(dict.fromkeys(components), BUILT_IN, folder, "engine.json"),
        }
        settings = settings.model_copy(update={"engine": name, **full})
        if name != "classifier":
            return _ENGINES[name](settings, comparer)
        added = (one for one in settings.components if one not in BUILT_IN)
        others = {one: _component(one, settings, folder, load_other) for one in added}
        return ClassifierEngine(settings, comparer, others)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def save(engine: ExplainableEngine, folder: Path) -> None:
    """The folder gets its own copy of each knowledge file, so that it can be moved."""
    folder.mkdir(parents=True, exist_ok=True)
    with draft_folder(folder) as work:
        names = list(engine.settings.knowledge)
        for at, path in enumerate(map(Path, names)):
            if path.is_absolute():
                names[at] = f"knowledge-{at + 1}{path.suffix}"
                shutil.copyfile(path, Path(work, names[at]))
        settings = engine.changed(knowledge=tuple(names), analysis=None).settings
        record = {"format": FORMAT, **settings.model_dump(mode="json", exclude_none=True)}
        if isinstance(engine, ClassifierEngine) and (model := engine.model):
            record["model"] = {"labels": model.labels, "features": model.features}
            arrays = {"weights": model.weights, "bias": model.bias, "means": model.means}
            save_file(arrays, Path(work, _WEIGHTS))
        Path(work, "engine.json").write_text(json.dumps(record, indent=1))
        for file in sorted(Path(work).iterdir(), key=lambda file: file.name == "engine.json"):
            file.replace(folder / file.name)


def load(folder: Path, load_other: Loader) -> ExplainableEngine:
    path = folder / "engine.json"
    record = json.loads(path.read_bytes())
    if record.pop("format", FORMAT) != FORMAT:
        raise ModelError(f"{path} was written by a newer entailgraph. Upgrade to use it.")
    model = record.pop("model", None)
    engine = create(checked_settings(record, path), path, load_other)
    if not isinstance(engine, ClassifierEngine) or model is None:
        return engine
    try:
        arrays = load_file(folder / _WEIGHTS)
        found = LinearModel(tuple(model["labels"]), tuple(model["features"]), **arrays)
        shape = len(found.features), len(found.labels)
        if found.weights.shape != shape or not np.isfinite(found.weights).all():
            raise ValueError("the weights do not fit the features")
    except (OSError, SafetensorError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{folder / _WEIGHTS} is missing or damaged. Train the engine again."
        ) from error
    return replace(engine, model=found)


def _full_paths(
    names: Collection[str], built_in: Container[str], folder: Path, inner_file: str
) -> tuple[str, ...]:
    paths = {n: folder / n for n in names if n not in built_in}
    found = {n: str(path.resolve()) for n, path in paths.items() if (path / inner_file).is_file()}
    return tuple(found.get(name, name) for name in names)


def _component(name: str, settings: Settings, folder: Path, load_other: Loader) -> Component:
    if name in plugins.names("components"):
        return plugins.create("components", name, settings.options)  # type: ignore[no-any-return]
    engines = plugins.names("engines", [*_ENGINES, "feedback"])
    if name in engines or (Path(name).is_absolute() and Path(name) != folder.resolve()):
        return EngineScores(load_other(name))
    raise InputError(
        f"components has {name!r}. Choose from: {', '.join(plugins.names('components', BUILT_IN))};"
        f" an engine ({', '.join(engines)}); or a folder that `entailgraph train` wrote."
    )
