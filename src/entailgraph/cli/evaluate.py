"""The `evaluate` command, whose subcommands live beside it."""

from typer import Typer

from entailgraph.cli import evaluate_graphs, evaluate_pairs

app = Typer()
kinds = Typer(no_args_is_help=True, help="Score the product against gold data.")
kinds.add_typer(evaluate_graphs.kinds)
kinds.add_typer(evaluate_pairs.kinds)
app.add_typer(kinds, name="evaluate")
