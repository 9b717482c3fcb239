"""Finds the engine that a name, a TOML file, a folder or a model stands for."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from entailgraph.engines import plugins
from entailgraph.engines.feedback import FeedbackEngine
from entailgraph.engines.neural import NeuralEngine
from entailgraph.engines.protocol import Engine
from entailgraph.errors import InputError, ModelError

EngineChoice = str | Path | Engine
T = TypeVar("T")

EXPLAINABLE = (
    *("edit", "tree-edit", "phenomena", "align", "transform"),
    *("classifier", "classifier+neural"),
)
_NAMED: dict[str, Callable[[], Engine]] = {
    "neural": NeuralEngine,
    "feedback": FeedbackEngine.from_folder,
}
_TRAINED: dict[str, Callable[[Path], Engine]] = {
    "neural": NeuralEngine.from_folder,
    "feedback": FeedbackEngine.from_folder,
}


def engine_names() -> list[str]:
    return plugins.names("engines", [*_NAMED, *EXPLAINABLE])


def with_engines(
    job: Callable[..., T],
    choices: Sequence[EngineChoice | None],
    default: str,
    llm: str | None,
    llm_model: str | None,
) -> T:
    """What `job` makes of the choices. Where one is the engine llm, the job is first rehearsed to
    find its pairs, so that all the calls are announced before the first."""
    if llm is None and llm_model is None:
        return job(*(choice or default for choice in choices))
    from entailgraph.engines.llm.engine import LlmEngine, Rehearsal
    from entailgraph.engines.llm.model import LanguageModel

    engine = LlmEngine(LanguageModel(llm, llm_model))
    stand_in = Rehearsal(engine.identity)
    engines = [stand_in if str(one or "llm").lower() == "llm" else one for one in choices]
    if stand_in not in engines:
        raise InputError("--llm is for the engine llm. Leave out --llm, or add --engine llm.")
    found = job(stand_in)
    while pairs := list(stand_in.asked):
        stand_in.judged.update(zip(pairs, engine.judge(pairs), strict=True))
        stand_in.asked.clear()
        found = job(stand_in)
    return found if len(engines) == 1 else job(*engines)


def load_engine(choice: EngineChoice) -> Engine:
    """An engine by name, from a TOML file, from a folder that `train` wrote, or an NLI model."""
    if not isinstance(choice, str | Path):
        return choice
    name, path = str(choice), Path(choice)
    if name.lower() in _NAMED:
        return _NAMED[name.lower()]()
    if name.lower() in EXPLAINABLE:
        from entailgraph.engines.explainable import settings, storage

        return storage.create(settings.Settings(engine=name.lower()), path, load_engine)
    if (path / "engine.json").is_file():
        return _trained(path)
    if path.suffix.lower() == ".toml":
        return _configured(path)
    if name in engine_names():
        return plugins.create("engines", name, {})  # type: ignore[no-any-return]
    if name.lower() == "llm":
        raise ModelError(
            "The engine llm needs --llm URL and --llm-model NAME, and serves `check`, `link` and"
            " `evaluate`. `build` takes those options without it, to word themes."
        )
    is_hub_name = name.count("/") == 1 and name[0].isalnum() and not path.exists()
    if (path / "config.json").is_file() or is_hub_name:
        return NeuralEngine.from_model(name)
    raise ModelError(
        f"There is no engine {name!r}. Choose from: {', '.join(engine_names())}, llm; a TOML file;"
        " a folder that `entailgraph train` wrote; or an NLI model's folder or hub name"
        " (owner/model)."
    )


def _configured(path: Path) -> Engine:
    from entailgraph.engines.explainable import storage
    from entailgraph.engines.explainable.settings import read_settings

    settings = read_settings(path)
    if settings.engine in EXPLAINABLE:
        return storage.create(settings, path, load_engine)
    if settings.engine not in engine_names():
        choices = ", ".join(engine_names())
        raise InputError(f"{path}: engine is {settings.engine!r}. Choose from: {choices}.")
    if unused := sorted(settings.model_fields_set - {"engine", "options"}):
        raise InputError(f"{path}: the {settings.engine} engine takes no {unused[0]!r}. Remove it.")
    if settings.engine in _NAMED:
        return _NAMED[settings.engine]()
    return plugins.create("engines", settings.engine, settings.options)  # type: ignore[no-any-return]


def _trained(folder: Path) -> Engine:
    names = [*_TRAINED, *EXPLAINABLE]
    try:
        name = names[names.index(json.loads((folder / "engine.json").read_bytes())["engine"])]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{folder / 'engine.json'} must name an engine: one of {', '.join(names)}."
        ) from error
    if name in _TRAINED:
        return _TRAINED[name](folder)
    from entailgraph.engines.explainable import storage

    return storage.load(folder, load_engine)
