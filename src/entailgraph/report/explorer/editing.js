// The dialogs that correct a theme, a statement or a topic.

const labelField = (value, required = true) => h("label.field", "Label",
  h("input", { name: "text", value, required, maxlength: 1000, autocomplete: "off" }));
const plainLabel = (text) => folded(text).replace(/\s+/g, " ").replace(/^ |[ .!,;:]+$/g, "");

function renameDialog(data, item) {
  const field = labelField(item.label);
  const offer = h("div");
  const box = dialog("Rename", [field, offer], "Rename", (form) => {
    const text = form.get("text");
    const rivals = item.view === "topic" ? data.topics : [...data.top, ...data.nodes];
    const holder = rivals.find((one) => one !== item && plainLabel(one.label) === plainLabel(text));
    if (!holder || plainLabel(text) === plainLabel(item.label)) {
      return correct({ action: item.view === "topic" ? "rename-topic" : "rename", node: item.id, text });
    }
    const merge = () => (box.close(), correctNow({ action: "merge", node: item.id, other: holder.id, text }));
    fill(offer, item.view !== "topic" && button("Merge the two", merge));
    throw new Error(`“${holder.label}” (${number(holder.rows.length)}) has that label already.`);
  });
  field.addEventListener("input", () => fill(offer));
  field.lastChild.select();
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

function sideDialog(node) {
  dialog("Change side",
    h("div.choices", Object.entries(KINDS).map(([kind, label]) => choice("radio", "text", kind, label, null, kind === node.kind))),
    "Change side", (form) => form.get("text") !== node.kind && correct({ action: "side", node: node.id, text: form.get("text") }));
}

/** The nodes most like `node` first: by their words, their interactions and their side. */
function mostAlike(node, others) {
  const stems = (one) => new Set(folded(one.label).match(/(?<!\p{L})\p{L}{4,5}|\p{N}+/gu));
  const [ownStems, ownRows] = [stems(node), new Set(node.rows)];
  const overlap = (own, other) => ratio(other.filter((one) => own.has(one)).length, Math.sqrt(own.size * other.length));
  const likeness = (one) => overlap(ownStems, [...stems(one)]) + overlap(ownRows, one.rows) + (one.kind === node.kind) / 2;
  return others.map((one) => [one, likeness(one)]).sort((a, b) => b[1] - a[1]).map(([one]) => one);
}

/** Asks for one of the nodes that `candidates(query)` lists, and hands it to `chosen`. */
function choosingDialog(title, explanation, candidates, chosen, extra) {
  const choices = h("div.choices");
  function list(query) {
    const found = candidates(query.trim()).slice(0, 200);
    fill(choices, found.map((one) => choice("radio", "other", one.id, one.label, `${KIND_NAMES[one.kind]}, ${number(one.rows.length)}`)),
      !found.length && empty("Nothing has these words."));
  }
  list("");
  const label = "Find by its words";
  dialog(title, [
    note(explanation),
    h("input", { type: "search", placeholder: label, "aria-label": label, oninput: (event) => list(event.target.value) }),
    choices,
    extra,
  ], title, (form) => {
    if (!form.get("other")) throw new Error("Choose one from the list.");
    return chosen(form.get("other"), form);
  });
}

function pairDialog(data, node, action, title, explanation, extra) {
  const siblings = node.isTheme ? [] : node.parents.flatMap((edge) => edge.node.children.map((one) => one.node));
  const candidates = (query) => (query ? themesFirst(matchingNodes(data, query).sort(bySize)) : mostAlike(node, [...new Set([...data.top, ...siblings])]))
    .filter((other) => other !== node);
  choosingDialog(title, explanation, candidates, (other, form) => {
    const text = form.get("text") ?? "";
    return correct({ action, node: node.id, other, text: text === node.label ? "" : text });
  }, extra);
}

function includeDialog(data, row) {
  const id = data.rows.id[row];
  const open = data.top.filter((node) => !node.rows.includes(row));
  choosingDialog("Put in a theme", `Choose a theme that should count #${id}.`,
    (query) => open.filter((node) => hasAll(searchable(node.label), patternsOf(query))),
    (node) => correct({ action: "include", node, ids: [id] }));
}

function putIn(data, row) {
  return data.editing && data.rows.text[row].trim()
    && namedButton("Put in a theme", `Put #${data.rows.id[row]} in a theme`, () => includeDialog(data, row));
}

function takeOut(data, node, row) {
  const id = data.rows.id[row];
  return data.editing
    && namedButton("Take out", `Take #${id} out of ${node.label}`, () => correctNow({ action: "exclude", node: node.id, ids: [id] }));
}

function nodeActions(data, node) {
  return data.editing && [
    button("Rename", () => renameDialog(data, node)),
    button("Merge", () => pairDialog(data, node, "merge", "Merge",
      `Choose what says the same as “${node.label}”. The most similar come first.`, labelField(node.label))),
    node.wordings.length > 1 && button("Split off", () => splitDialog(node)),
    button("Put under", () => pairDialog(data, node, "add-edge", "Put under",
      `Choose something more general, which follows from “${node.label}”.`)),
    button("Change side", () => sideDialog(node)),
    node.isPinned && button("Unpin", () => correctNow({ action: "unpin", node: node.id })),
    button("Hide", () => correctNow({ action: "hide", node: node.id })),
  ];
}
