// Saving a correction, undo and redo, and the page that lists what was done.

/** Saves a correction and shows its result. With `follow`, the page goes to the corrected node. */
async function correct(edit, follow = false) {
  const { node, step, payload } = await waitingFor("Saving…", post("edit", edit));
  load(payload);
  const { view, id } = state.route;
  if (follow && node) go(address(`statement/${node}`));
  else if (view === "statement" && !state.data.node(id) && !new Map(state.data.editing.merged).has(id)) go(address("overview"));
  else render();
  if (edit.action === "undo") announce(`Undone: ${step.description}.`, button("Redo", redo, ".plain"));
  else announce(`${step.description}.`, button("Undo", () => undo(step), ".plain"));
}

const correctNow = (edit, follow) => correct(edit, follow).catch(announceError);
// By name, since another tab may have made a later correction.
const undo = (step) => correctNow({ action: "undo", text: step.name });
const redo = () => correctNow({ action: "redo" });
const showAgain = (node) => button("Show again", () => correctNow({ action: "unhide", node: node.id }));

function correctionsView({ data }) {
  const { history: steps, undone, hidden } = data.editing;
  return [
    heading("Corrections", "They are saved in the project, and bind every later build.",
      undone && h("button", { type: "button", title: undone, onclick: redo }, "Redo"),
      steps.length > 0 && button("Undo the last", () => undo(steps.at(-1)), ".primary")),
    card("History", "Newest first", steps.length
      ? table([...steps].reverse(), 25, [
        ["Change", "name", (step) => step.description],
        ["", "numeric", (step) => namedButton("Undo", `Undo: ${step.description}`, () => undo(step))],
      ])
      : empty("None yet. Open a theme to rename, merge, split or hide it, or to take a quote out of it.")),
    hidden.length > 0 && card("Hidden statements", "Left out of reports", table(hidden, 25, [
      ["Statement", "name", (node) => node.label],
      ["Count", "count", (node) => number(node.count)],
      ["", "numeric", showAgain],
    ])),
  ];
}
