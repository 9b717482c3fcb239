"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ProjectFile = Annotated[Path, Argument(metavar="PROJECT", help="A file that `build` wrote.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON, one object a line.")]
Force = Annotated[
    bool, Option("--force", help="Replace even a source, a read-only file or your own table.")
]
Language = Annotated[str | None, Option("--lang", help="en, de or it. Detected by default.")]
TextColumn = Annotated[str | None, Option("--text", metavar="COL", help="The column of text.")]
IdColumn = Annotated[str | None, Option("--id", metavar="COL", help="The column of ids.")]
TopicColumn = Annotated[str | None, Option("--topic", metavar="COL", help="A column of topics.")]

ENGINE_HELP = "An engine's name or TOML file, a folder that `train` wrote, or an NLI model."
EngineName = Annotated[str, Option("--engine", help=ENGINE_HELP)]
LinkingEngine = Annotated[
    str | None, Option("--engine", help=f"{ENGINE_HELP} Default: feedback, or llm with --llm.")
]
Llm = Annotated[
    str | None,
    Option("--llm", metavar="URL", help="An OpenAI-compatible endpoint, which is sent text."),
]
LlmModel = Annotated[str | None, Option("--llm-model", metavar="NAME", help="Its model.")]
