"""One OpenAI-compatible address, and the only way to it."""

import logging
import os
import re
from functools import cached_property
from typing import Any

import httpx2
import openai

from entailgraph.errors import InputError, ModelError
from entailgraph.runtime.hosts import is_loopback

logger = logging.getLogger(__name__)

KEY, TIMEOUT = "ENTAILGRAPH_LLM_KEY", "ENTAILGRAPH_LLM_TIMEOUT"
_SECONDS, _RETRIES = "120", 3
_HEADERS = ("host", "accept", "accept-encoding", "content-type", "content-length", "user-agent")
_ADVICE = {
    **dict.fromkeys((401, 403), f"Put its key in {KEY}."),
    404: "Check the model's name, and the address, which usually ends in /v1.",
}


class RefusedError(ModelError):
    """The endpoint works, but not for this one prompt, which may be too long for it."""


class Endpoint:
    def __init__(self, address: str, model: str) -> None:
        url = _checked(address)
        self.address, self.model, self.is_local = str(url).rstrip("/"), model, is_loopback(url.host)
        if url.scheme != "https" and not self.is_local:
            raise InputError(
                f"{self.address} is not on this machine, so customers' text would cross the network"
                " unencrypted. Give an https:// address."
            )
        self._key = os.environ.get(KEY, "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise InputError(f"{KEY} holds a space or a character that no key has. Set it again.")
        self._seconds = os.environ.get(TIMEOUT) or _SECONDS
        if not re.fullmatch(r"\d{1,6}(\.\d+)?", self._seconds) or not float(self._seconds):
            raise InputError(f"{TIMEOUT} is {self._seconds!r}. Give seconds, such as {_SECONDS}.")
        self._refused: set[str] = set()

    def complete(self, instruction: str, data: str, schema: dict[str, Any]) -> str:
        """The model's reply. The client retries after a time-out, a 429 and a 5xx."""
        shape = {"name": "reply", "schema": schema, "strict": True}
        wishes: dict[str, Any] = {
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": shape},
        }
        try:
            reply = self._client.chat.completions.create(
                model=self.model,
                messages=[
                    {"role": "system", "content": instruction},
                    {"role": "user", "content": data},
                ],
                **{name: wish for name, wish in wishes.items() if name not in self._refused},
            )
            return str(reply.choices[0].message.content or "")
        except openai.APIStatusError as error:
            status, said = error.status_code, self._quoted(error.response.text)
            if status in (400, 413, 422):
                # Reasoning models take no temperature, and some servers no schema.
                if named := {name for name in wishes.keys() - self._refused if name in said}:
                    self._refused |= named
                    return self.complete(instruction, data, schema)
                raise RefusedError(f"status {status}: {said}") from None
            if error.response.is_redirect:
                said = f"a redirect to {self._quoted(error.response.headers.get('location', ''))}"
                said += ", which was sent nothing. If you trust that address, name it instead"
            fault = f"answered {status} ({said}). {_ADVICE.get(status, '')}"
        except openai.APITimeoutError:
            fault = f"did not answer in {self._seconds} seconds. {TIMEOUT} sets how long to wait."
        except openai.APIConnectionError as error:
            fault = f"cannot be reached ({self._quoted(str(error.__cause__))}). Is it running?"
        except (openai.APIError, ValueError, AttributeError, LookupError, TypeError):
            fault = f"sent no chat completion. {_ADVICE[404]}"
        raise ModelError(f"{self.address} {fault}".strip())

    @cached_property
    def _client(self) -> openai.OpenAI:
        # A proxy would take a local call off the machine. An https call passes through it sealed.
        carrier = httpx2.Client(
            trust_env=not self.is_local,
            verify=httpx2.create_ssl_context(),
            follow_redirects=False,
            event_hooks={"request": [self._sign]},
        )
        return openai.OpenAI(
            base_url=self.address,
            api_key="unused",
            timeout=float(self._seconds),
            max_retries=_RETRIES,
            on_retry=lambda event: logger.info(
                "%s: %s. Trying again.", self.address, event.status_code or event.reason
            ),
            http_client=carrier,
        )

    def _sign(self, request: httpx2.Request) -> None:
        """The client adds what OPENAI_* variables hold, which is meant for another address."""
        for name in set(request.headers).difference(_HEADERS):
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"

    def _quoted(self, text: str) -> str:
        return " ".join((text.replace(self._key, "…") if self._key else text).split())[:300]


def _checked(address: str) -> httpx2.URL:
    """A faulty address is not repeated, since it may hold a password."""
    try:
        url = httpx2.URL(address.strip())
        is_valid = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
    except (httpx2.InvalidURL, ValueError):
        is_valid = False
    if not is_valid:
        raise InputError("--llm takes an address such as http://localhost:11434/v1.")
    if url.userinfo or url.query or url.fragment:
        raise InputError(f"--llm takes no password and no query. Put a key in {KEY}.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") or "/v1")
