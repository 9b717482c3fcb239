"""The corrections that the explorer asks for, and what it shows of those made."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel

from entailgraph.graph.corrections import Action
from entailgraph.project.history import HistoryEntry, name_of
from entailgraph.project.project import Project


class EditRequest(BaseModel):
    action: Action | Literal["undo", "redo"]
    node: str = ""
    other: str = ""
    text: str = ""
    """A label, a statement to pin, a side, or the name of the correction to undo."""
    statements: list[str] = []
    ids: list[str] = []


_WITHOUT_NODE = ("redo", "rename-topic", "pin")
_CORRECTIONS: dict[str, Callable[[Project, EditRequest], object]] = {
    "redo": lambda project, edit: project.redo(),
    "rename-topic": lambda project, edit: project.rename_topic(edit.node, edit.text),
    "rename": lambda project, edit: project.rename(edit.node, edit.text),
    "merge": lambda project, edit: project.merge(edit.node, edit.other, label=edit.text or None),
    "split": lambda project, edit: project.split_off(edit.node, edit.statements),
    "add-edge": lambda project, edit: project.add_edge(edit.node, edit.other),
    "remove-edge": lambda project, edit: project.remove_edge(edit.node, edit.other),
    "include": lambda project, edit: project.include(edit.node, edit.ids),
    "exclude": lambda project, edit: project.exclude(edit.node, edit.ids),
    "side": lambda project, edit: project.set_side(edit.node, edit.text),
    "hide": lambda project, edit: project.hide(edit.node),
    "unhide": lambda project, edit: project.unhide(edit.node),
    "unpin": lambda project, edit: project.unpin(edit.node),
}


def editing_of(project: Project) -> dict[str, Any]:
    nodes, undone = project.graph.nodes, project.undone
    merges = (one.nodes for one in project.corrections if one.action == "merge" and one.nodes)
    return {
        "history": [vars(step) for step in project.history],
        "undone": undone and undone.description,
        "hidden": [
            {"id": node.id, "label": node.label, "count": node.count}
            for node in nodes.values()
            if node.hidden
        ],
        "merged": [(gone, kept) for kept, gone in merges if gone not in nodes],
        "reviewed": sum(not answer.model for answer in project.answers.values()),
        "unapplied": project.unapplied,
    }


def apply_edit(project: Project, edit: EditRequest) -> tuple[str | None, HistoryEntry]:
    """The node that now holds what was corrected, if one is shown, and what was done or undone."""
    if edit.action == "undo":
        steps = {step.name: step for step in project.history}
        return None, steps[name_of(project.undo(edit.text or None))]
    node = project.node(edit.node).id if edit.action not in _WITHOUT_NODE else None
    if edit.action == "pin":
        node = project.pin(edit.text).id
    else:
        _CORRECTIONS[edit.action](project, edit)
    shown = project.graph.nodes.get(node or "")
    return shown.id if shown and not shown.hidden else None, project.history[-1]
