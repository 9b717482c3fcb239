"""Check, Match and Ask over HTTP."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.security import HTTPBearer

from entailgraph.api.checking import check_pairs
from entailgraph.engines.protocol import Engine
from entailgraph.matching.matcher import Matcher, Suggestions
from entailgraph.questions.answers import Answer
from entailgraph.questions.asker import Asker
from entailgraph.server import api_pages
from entailgraph.server import api_shapes as shapes
from entailgraph.server.base import LOOPBACK, MOST_BYTES, create_app
from entailgraph.server.turns import MOST_WAITING, Turns

LIMITS = {
    "body_bytes": MOST_BYTES,
    "batch_items": shapes.MOST_ITEMS,
    "text_characters": shapes.MOST_CHARACTERS,
    "question_characters": shapes.MOST_IN_A_QUESTION,
    "waiting_requests": MOST_WAITING,
}

_FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": shapes.Failure, "description": description}
    for status, description in {
        400: "The input cannot be used",
        401: "The token is missing or wrong",
        404: "The server was started without this job",
        413: "The body is too large",
        422: "A field is missing, unknown or past its limit",
        503: "Too many requests are waiting, or a model or SPARQL endpoint is not available",
    }.items()
}


@dataclass(frozen=True)
class Jobs:
    engine: Engine
    matcher: Matcher | None = None
    asker: Asker | None = None

    @property
    def names(self) -> list[str]:
        return ["check", *["match"] * bool(self.matcher), *["ask"] * bool(self.asker)]

    def warm_up(self) -> None:
        """Load the models that the first requests would otherwise wait for."""
        check_pairs([("It is on.", "It works.")], engine=self.engine, lang="en")
        if self.matcher:
            self.matcher.warm_up()
        if self.asker:
            self.asker.warm_up()


def create_api(jobs: Jobs, *, host: str = LOOPBACK, token: str | None = None) -> FastAPI:
    public = ("/health", "/openapi.json", *api_pages.PATHS)
    app = create_app("entailgraph", host=host, token=token, public=public)
    app.version = version("entailgraph")
    app.description = "Limits: " + ", ".join(
        f"{limit:,} {name.replace('_', ' ')}" for name, limit in LIMITS.items()
    )
    # The guard checks the token. This only makes the documentation ask for it.
    documented = [Depends(HTTPBearer(auto_error=False))] if token else []
    routes, turns = APIRouter(responses=_FAILURES, dependencies=documented), Turns()

    @app.get("/health")
    async def health() -> shapes.Health:
        """The jobs that this server does, and its limits."""
        return shapes.Health(jobs=jobs.names, needs_token=bool(token), limits=LIMITS)

    @routes.post("/check")
    async def check(
        request: shapes.CheckRequest, call: Request
    ) -> shapes.Checked | shapes.CheckedBatch:
        """Does the text entail the hypothesis? `pairs` gets `results`, in the same order."""
        given = [request] if request.pairs is None else request.pairs
        pairs = [(one.text, one.hypothesis) for one in given]
        found = await turns.take(
            call, lambda: check_pairs(pairs, engine=jobs.engine, lang=request.lang)
        )
        results = [
            shapes.Checked(label=one.label, confidence=one.confidence, evidence=dict(one.evidence))
            for one in found
        ]
        return results[0] if request.pairs is None else shapes.CheckedBatch(results=results)

    @routes.post("/match")
    async def match(
        request: shapes.MatchRequest, call: Request
    ) -> Suggestions | shapes.MatchedBatch:
        """The solved issues that a message is about. `texts` gets `results`, in the same order."""
        if (matcher := jobs.matcher) is None:
            raise HTTPException(404, "This server has no issues. Start it with --match DIR.")
        texts = [request.text] if request.text else request.texts or []
        results = await turns.take(
            call,
            lambda: matcher.match_all(
                texts, top=request.top, lang=request.lang, always=request.always
            ),
        )
        return results[0] if request.text else shapes.MatchedBatch(results=results)

    @routes.post("/ask")
    async def ask(request: shapes.AskRequest, call: Request) -> Answer:
        """The rows that answer a question, with its patterns and its query."""
        if (asker := jobs.asker) is None:
            raise HTTPException(404, "This server has no domain. Start it with --ask DIR.")
        text, lang = request.question, request.lang
        if asker.answerer:
            return await turns.take(
                call, lambda: asker.answer(text, today=request.today, lang=lang)
            )
        (names,) = await turns.take(call, lambda: asker.relations([text], lang=lang))
        return Answer(names, warnings=["There is no domain, so there are no rows."])

    app.include_router(routes)
    api_pages.add_pages(app)
    return app
