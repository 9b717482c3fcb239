// What only the served page can do: corrections, undo and exports.

const ACTIONS = {
  rename: "Renamed", merge: "Merged", split: "Split off", hide: "Hid", unhide: "Showed again",
  "add-edge": "Added an edge", "remove-edge": "Removed an edge", pin: "Pinned", unpin: "Unpinned",
};

/** The server wants the token of the page's own address with every request. */
function apiAddress(path, options = {}) {
  const token = new URLSearchParams(location.search).get("token");
  return `api/${path}?${new URLSearchParams({ ...options, token })}`;
}

async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(apiAddress(path), request).catch(() => {
    throw new Error("The server does not answer. Start `entailgraph explore` again, then retry.");
  });
  const answer = await response.json().catch(() => ({ error: "The server failed. Its terminal says why." }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function announce(text, ...actions) {
  fill(byId("notice"), h("div", text, actions, button("Dismiss", () => fill(byId("notice")), ".plain")));
}

/** Saves a correction and shows its result. With `follow`, the page goes to the corrected node. */
async function correct(edit, follow = true) {
  const waiting = h("dialog.waiting", { oncancel: (event) => event.preventDefault() },
    h("div.spinner"), "Updating the graph…");
  document.body.append(waiting);
  waiting.showModal();
  try {
    const { node, payload } = await post("edit", edit);
    load(payload);
    const { view, id } = state.route;
    const isGone = view === "statement" && !state.data.node(id);
    if (follow && node) go(address(`statement/${node}`));
    else if (isGone) go(address("overview"));
    else render();
    if (edit.action === "undo") announce("Undone.");
    else announce(`${ACTIONS[edit.action]}.`, button("Undo", undo, ".plain"));
  } finally {
    waiting.close();
    waiting.remove();
  }
}

const correctNow = (edit, follow) => correct(edit, follow).catch((error) => announce(error.message));
const undo = () => correctNow({ action: "undo" });

function renameDialog(node) {
  const input = h("input", { name: "text", value: node.label, required: true });
  dialog("Rename", h("label.field", "Label", input), "Rename",
    (form) => correct({ action: "rename", node: node.id, text: form.get("text") }));
  input.select();
}

function splitDialog(node) {
  dialog("Split off", [
    note("Choose the wordings that do not belong here. They become a statement of their own."),
    h("div.choices", node.wordings.map((text) => choice("checkbox", "wording", text, text))),
  ], "Split off", (form) => {
    const statements = form.getAll("wording");
    if (!statements.length || statements.length === node.wordings.length) {
      throw new Error("Choose some of the wordings, but not all.");
    }
    return correct({ action: "split", node: node.id, statements });
  });
}

function pairDialog(data, node, action, title, explanation) {
  const choices = h("div.choices");
  function list(query) {
    const found = query.trim() ? matchingNodes(data, query).sort(bySize) : data.top;
    const others = found.filter((other) => other !== node).slice(0, 50);
    fill(choices, others.map((other) => choice("radio", "other", other.id, other.label, number(other.rows.length))),
      !others.length && empty("No statement has these words."));
  }
  list("");
  const label = "Find a statement";
  dialog(title, [
    note(explanation),
    h("input", { type: "search", placeholder: label, "aria-label": label, oninput: (event) => list(event.target.value) }),
    choices,
  ], title, (form) => {
    if (!form.get("other")) throw new Error("Choose a statement from the list.");
    return correct({ action, node: node.id, other: form.get("other") });
  });
}

function nodeActions(data, node) {
  const pair = (action, title, explanation) => button(title, () => pairDialog(data, node, action, title, explanation));
  return data.editing && [
    button("Rename", () => renameDialog(node)),
    pair("merge", "Merge", `Choose the statement that says the same as “${node.label}”.`),
    node.wordings.length > 1 && button("Split off", () => splitDialog(node)),
    pair("add-edge", "Put under", `Choose a more general statement, which follows from “${node.label}”.`),
    node.isPinned && button("Unpin", () => correctNow({ action: "unpin", node: node.id })),
    button("Hide", () => correctNow({ action: "hide", node: node.id })),
  ];
}

function download(label, extension, node) {
  return h("a", { href: apiAddress(`export/${extension}`, node ? { node: node.id } : {}), download: true }, label);
}

function shareDialog() {
  const format = (label, extension, detail) => h("p.format", download(label, extension), h("span.muted", detail));
  dialog("Share", [
    format("Report (HTML)", "html", "These views in one read-only file that works offline."),
    format("Workbook (XLSX)", "xlsx", "The summary, topics, quotes, edges and every row."),
    format("Statements (CSV)", "csv", "Every statement with its count and share."),
    format("Drawing (SVG)", "svg", "The summary's first statements and what lies under them."),
    note("Exports cover the whole project, whatever the filters. E-mail addresses and phone, card and "
      + "account numbers are masked, and personal columns are left out. Names in the text are not masked."),
  ]);
}

function correctionsView({ data }) {
  const { corrections, hidden } = data.editing;
  const subject = ({ action, first, second, text }) => (action === "pin" ? text : present([first, second, text]).join(" → "));
  return [
    heading("Corrections", "They are saved in the project, and bind every later build.",
      corrections.length > 0 && button("Undo the last", undo, ".primary")),
    card("History", "Newest first", corrections.length
      ? table([...corrections].reverse(), 25, [
        ["Change", "word", (one) => ACTIONS[one.action]],
        ["Statements", "name", subject],
      ])
      : empty("None yet. Open a statement to rename, merge, split or hide it, or to change its edges.")),
    hidden.length > 0 && card("Hidden statements", "Left out of reports", table(hidden, 25, [
      ["Statement", "name", (node) => node.label],
      ["Count", "count", (node) => number(node.count)],
      ["", "numeric", (node) => button("Show again", () => correctNow({ action: "unhide", node: node.id }, false))],
    ])),
  ];
}
