"""Adapter files: low-rank changes to a pretrained model, kept as safetensors."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.errors import ModelError
from entailgraph.runtime.texts import digest

if TYPE_CHECKING:
    from torch import Tensor

SHIPPED = Path(__file__).parents[1] / "data" / "feedback"


@dataclass(frozen=True)
class AdapterFile:
    """An adapter by its content, so that another machine can tell whether it has the same."""

    path: Path
    fingerprint: str

    @classmethod
    def at(cls, path: Path) -> "AdapterFile":
        try:
            return cls(path.resolve(), _fingerprint(path.resolve(), path.stat().st_mtime_ns))
        except OSError as error:
            raise ModelError(f"The adapter {path} could not be read: {error.strerror}.") from error

    def load(self) -> "dict[str, Tensor]":
        from safetensors import SafetensorError
        from safetensors.torch import load

        # On a worker, the package may be installed somewhere else.
        for path in filter(Path.is_file, (self.path, SHIPPED / self.path.name)):
            if digest(content := path.read_bytes()) == self.fingerprint:
                try:
                    return {name: tensor.float() for name, tensor in load(content).items()}
                except SafetensorError as error:
                    raise ModelError(f"The adapter {path} is damaged: {error}") from error
        raise ModelError(f"The adapter {self.path} is missing on this machine, or has changed.")


@lru_cache
def _fingerprint(path: Path, changed_at: int) -> str:
    return digest(path.read_bytes())


def save_adapter(adapter: "Mapping[str, Tensor]", path: Path) -> None:
    from safetensors.torch import save

    path.write_bytes(save({name: t.detach().cpu().half() for name, t in adapter.items()}))


def stacked(first: "Mapping[str, Tensor]", second: "Mapping[str, Tensor]") -> "dict[str, Tensor]":
    """One adapter with the effect of both. Where both hold a head, the second one's wins."""
    import torch

    joined = {**first, **second}
    for name in first.keys() & second.keys():
        if name.endswith((".a", ".b")):
            joined[name] = torch.cat([first[name], second[name]], dim=int(name.endswith(".b")))
    return joined
