"""The `match` commands: suggest solved issues for new messages."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from typer import Argument, Option, Typer

from entailgraph.cli.options import ENGINE_HELP, AsJson, Force, IdColumn, Language, TextColumn
from entailgraph.cli.terminal import notes, print_json_lines, say
from entailgraph.errors import InputError
from entailgraph.report.text import one_line
from entailgraph.sources.columns import id_column, text_columns
from entailgraph.sources.reader import as_table

app = Typer()
commands = Typer(no_args_is_help=True, help="Suggest solved issues for new messages.")
app.add_typer(commands, name="match")

Output = Annotated[Path, Option("--output", "-o", help="The folder to write.")]
Deciding = Annotated[str, Option("--engine", help=f"{ENGINE_HELP} Or: none.")]
OtherEngine = Annotated[str | None, Option("--engine", help="Instead of the one learned with.")]
Encoder = Annotated[
    str | None, Option(help="english, multilingual, or a sentence encoder's hub name or folder.")
]
_Learned = Annotated[Path, Argument(metavar="DIR", help="A folder that `match learn` wrote.")]
_ISSUES_HELP = "A table: id, text, optionally solution."
_EXAMPLES_HELP = "A table of past messages: text, issue."


@commands.command()
def learn(
    issues: Annotated[Path, Option(help=_ISSUES_HELP)],
    output: Output,
    examples: Annotated[Path | None, Option(help=_EXAMPLES_HELP)] = None,
    engine: Deciding = "none",
    encoder: Encoder = None,
    lang: Language = None,
    force: Force = False,
) -> None:
    """Learn the issues from their descriptions and, if there are any, past messages."""
    from entailgraph.engines.ranking.folder import check_writable
    from entailgraph.matching.matcher import Matcher

    check_writable(output, "match", force=force)
    matcher = Matcher.learn(issues, examples, engine=engine, lang=lang, encoder=encoder)
    matcher.save(output, force=force)
    notes.print(f"Wrote {output}: {len(matcher.issues)} issues, {len(matcher.examples)} examples.")


@commands.command()
def add(
    folder: _Learned,
    examples: Annotated[Path | None, Argument(metavar="[FILE]", help=_EXAMPLES_HELP)] = None,
    message: Annotated[str | None, Option(help="One confirmed message, with --issue.")] = None,
    issue: Annotated[str | None, Option(help="The id of that message's issue.")] = None,
    issues: Annotated[Path | None, Option(help=f"New or changed issues. {_ISSUES_HELP}")] = None,
    force: Force = False,
) -> None:
    """Add confirmed matches, or issues, to a learned folder."""
    from entailgraph.matching.matcher import Matcher

    if bool(message) != bool(issue) or (examples and message) or not (examples or issue or issues):
        raise InputError("Give a file of examples, or --message with --issue, or --issues.")
    if not (folder / "match.json").is_file():
        raise InputError(f"{folder} has no match.json. Name a folder that `match learn` wrote.")
    # Two agents may confirm at once, and neither's match must be lost.
    with FileLock(folder / ".lock"):
        confirmed = [(message, issue)] if message else examples
        matcher = Matcher.load(folder).add(confirmed, issues=issues)
        matcher.save(folder, force=force)
    notes.print(f"Wrote {folder}: {len(matcher.issues)} issues, {len(matcher.examples)} examples.")


@commands.command()
def run(
    folder: _Learned,
    file: Annotated[Path | None, Argument(help="A table of messages.")] = None,
    message: Annotated[str | None, Option("--message", "-m", help="One message instead.")] = None,
    top: Annotated[int, Option(min=1, help="The most issues to suggest.")] = 3,
    always: Annotated[bool, Option("--always", help="List issues even where none fits.")] = False,
    text: TextColumn = None,
    id: IdColumn = None,
    engine: OtherEngine = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    """Suggest issues for each message, with solution, score and the passage that matched."""
    from entailgraph.matching.matcher import Matcher

    if (file is None) == (message is None):
        raise InputError("Give either a file of messages, or --message.")
    ids, texts = read_texts(file, text, id) if file else (["1"], [message or ""])
    matcher = Matcher.load(folder, engine=engine)
    found = zip(ids, matcher.match_all(texts, top=top, lang=lang, always=always), strict=True)
    if as_json:
        print_json_lines({"id": key, **asdict(suggestions)} for key, suggestions in found)
        return
    for (key, suggestions), whole in zip(found, texts, strict=True):
        if file:
            say(f"{key}  {one_line(whole)}", "bold")
        if not suggestions.matches:
            say(f"  No known issue ({suggestions.no_known_issue:.2f})")
        for match in suggestions.matches:
            say(f"  {match.score:.2f}  {match.issue}  {one_line(match.text)}")
            say(f"        passage: {one_line(match.passage)}", "dim")
            if match.solution:
                say(f"        solution: {one_line(match.solution)}")


def read_texts(file: Path, text: str | None, id: str | None) -> tuple[list[str], list[str]]:
    """Every row's id and text, the empty ones too, so that output lines up with input."""
    table = as_table(file, ("id", "text"))
    if not table.rows:
        return [], []
    column, ids = text_columns(table, (text,) if text else ())[0], id_column(table, id)
    keys = [row[ids].strip() or str(number) for number, row in enumerate(table.rows, 1)]
    return keys, [row[column] for row in table.rows]
