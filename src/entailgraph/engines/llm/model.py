"""Puts questions to a language model: announced, masked, checked against a schema, and kept."""

import json
import logging
import os
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from entailgraph.engines.llm.endpoint import Endpoint, RefusedError
from entailgraph.engines.llm.prompt import AS_DATA, Prompt
from entailgraph.errors import InputError, ModelError
from entailgraph.language.privacy.redaction import Redactor
from entailgraph.runtime.executor import Cache, Executor
from entailgraph.runtime.progress import checkpoint, stage
from entailgraph.runtime.texts import digest

logger = logging.getLogger(__name__)

# A model that fails this often before its first usable reply is given up on.
_PATIENCE = 5


class LanguageModel:
    """It lasts for one command. No project stores it, so none can call it unasked."""

    def __init__(self, address: str | None, name: str | None) -> None:
        if not address or not name:
            raise InputError(
                "Give both --llm and --llm-model, such as --llm http://localhost:11434/v1"
                " --llm-model llama3.2."
            )
        self.name, self._endpoint = name, Endpoint(address, name)
        is_wanted = os.environ.get("ENTAILGRAPH_LLM_MASK", "") not in ("", "0")
        self._masks = is_wanted or not self._endpoint.is_local
        self.identity = digest("llm", self._endpoint.address, name, str(self._masks))

    def ask(self, job: str, questions: Sequence[Prompt], cache: Cache) -> list[Any]:
        """For each question the fields of its reply, or None. A reply is kept as it comes."""
        keys = [digest(self.identity, one.instruction, one.written(None)) for one in questions]
        replies = cache.get(keys)
        if new := {k: one for k, one in zip(keys, questions, strict=True) if k not in replies}:
            # A warning, which Python shows where no logging is set up.
            logger.warning(
                f"{job}: {len(new):,} call{'s' * (len(new) > 1)} to {self._endpoint.address}"
                f" ({self.name}), {'personal data masked' if self._masks else 'on this machine'}."
                + f" Kept replies spare {len(replies):,} more."
                * bool(replies)
            )
            self._call(job, new, replies, cache)
        return [json.loads(replies.get(key, "null")) for key in keys]

    def _call(
        self, job: str, new: Mapping[str, Prompt], replies: dict[str, bytes], cache: Cache
    ) -> None:
        texts = (text for one in new.values() for text in one.whole_texts())
        redactor = Redactor(texts, Executor()) if self._masks else None
        faults: list[str] = []
        with stage(job, len(new)) as advance:
            for key, one in new.items():
                prompt = f"{one.instruction}\n{AS_DATA}", one.written(redactor)
                try:
                    text = self._endpoint.complete(*prompt, one.reply.model_json_schema())
                    replies[key] = one.validated(text).model_dump_json().encode()
                except ValidationError:
                    faults.append("not JSON of the form that was asked for")
                except RefusedError as error:
                    faults.append(str(error))
                except ModelError as error:
                    raise ModelError(f"{error} Nothing is lost: the command resumes.") from None
                else:
                    cache.put({key: replies[key]})
                if not replies and len(faults) == min(_PATIENCE, len(new)):
                    raise ModelError(
                        f"{self.name} at {self._endpoint.address} gave no usable reply"
                        f" ({faults[-1]}). Try another model, or a server that follows a schema."
                    )
                advance(1)
                checkpoint()
        if faults:
            logger.warning("Unusable replies: %d of %d (%s).", len(faults), len(new), faults[-1])
