"""Engines, components, knowledge and pipelines from other packages, through entry points."""

from collections.abc import Iterable, Mapping
from importlib.metadata import entry_points
from typing import Any, Literal

from entailgraph.errors import ModelError

Kind = Literal["engines", "components", "knowledge", "pipelines"]


def names(kind: Kind, built_in: Iterable[str] = ()) -> list[str]:
    return [*built_in, *sorted(entry_points(group=f"entailgraph.{kind}").names)]


def create(kind: Kind, name: str, options: Mapping[str, Mapping[str, Any]]) -> Any:
    """Call what the entry point names, with the options given under its name."""
    entry = entry_points(group=f"entailgraph.{kind}")[name]
    try:
        return entry.load()(**options.get(name, {}))
    except Exception as error:  # It is another package's code, and may raise anything.
        raise ModelError(
            f"The plug-in {name!r} ({entry.value}) failed to load: {error!r}. Check its"
            f" installation and [options.{name}]."
        ) from error
