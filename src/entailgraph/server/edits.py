"""The corrections that the explorer asks for, and what it shows of those made."""

from typing import Any, Literal

from pydantic import BaseModel

from entailgraph.graph.corrections import Action
from entailgraph.project.history import Step, name_of
from entailgraph.project.project import Project


class Edit(BaseModel):
    action: Action | Literal["undo", "redo"]
    node: str = ""
    other: str = ""
    text: str = ""
    """A label, a statement to pin, a side, or the name of the correction to undo."""
    statements: list[str] = []
    ids: list[str] = []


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
        "reviewed": len(project.answers),
        "unapplied": project.unapplied,
    }


def apply_edit(project: Project, edit: Edit) -> tuple[str | None, Step]:
    """The node that now holds what was corrected, if one is shown, and what was done or undone."""
    if edit.action == "undo":
        steps = {step.name: step for step in project.history}
        return None, steps[name_of(project.undo(edit.text or None))]
    node = None
    if edit.action == "redo":
        project.redo()
    elif edit.action == "rename-topic":
        project.rename_topic(edit.node, edit.text)
    elif edit.action == "pin":
        node = project.pin(edit.text).id
    else:
        node = project.node(edit.node).id
        _correct(project, edit)
    shown = project.graph.nodes.get(node or "")
    return shown.id if shown and not shown.hidden else None, project.history[-1]


def _correct(project: Project, edit: Edit) -> None:
    match edit.action:
        case "rename":
            project.rename(edit.node, edit.text)
        case "merge":
            project.merge(edit.node, edit.other, label=edit.text or None)
        case "split":
            project.split_off(edit.node, edit.statements)
        case "add-edge":
            project.add_edge(edit.node, edit.other)
        case "remove-edge":
            project.remove_edge(edit.node, edit.other)
        case "include":
            project.include(edit.node, edit.ids)
        case "exclude":
            project.exclude(edit.node, edit.ids)
        case "side":
            project.set_side(edit.node, edit.text)
        case "hide":
            project.hide(edit.node)
        case "unhide":
            project.unhide(edit.node)
        case "unpin":
            project.unpin(edit.node)
