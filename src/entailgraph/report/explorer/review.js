// Checking a sample, one interaction at a time, by keyboard.

// Seven in ten of a batch are random, so that one batch is enough for an estimate.
const BATCH = 30;
const REVIEW_KEYS = [
  ["1 – 9", "Tick or untick a theme"], ["t", "Find a theme; Enter ticks the first"], ["Enter", "Save, and go to the next"],
  ["s", "Skip"], ["b", "Go back"], ["a", "Apply"],
];

/** The batch in hand. It outlasts a visit to another page. `given` has each answer's theme ids. */
const review = { ids: null, at: 0, given: new Map(), isBusy: false, keys: {} };

/** Keys pressed while a request is out are dropped, so that no answer goes to the wrong row. */
async function reviewStep(work) {
  if (review.isBusy) return;
  review.isBusy = true;
  try {
    await work();
    if (state.route.view === "review") render();
  } catch (error) {
    announceError(error);
  } finally {
    review.isBusy = false;
  }
}

const nextBatch = () => reviewStep(async () => {
  const { ids } = await waitingFor("Choosing what to review…", post("review/next", { rows: BATCH }));
  if (ids.some((id) => !state.data.rowAt().has(id))) throw new Error("The project has new rows. Reload the page.");
  Object.assign(review, { ids, at: 0 });
});

const moveBy = (steps) => reviewStep(() => (review.at = Math.max(0, review.at + steps)));

const saveAnswer = (id, themes) => reviewStep(async () => {
  Object.assign(state.data.editing, await post("review/answer", { id, themes }));
  review.given.set(id, themes);
  review.at++;
});

const applyAnswers = () => state.data.editing.unapplied > 0 && reviewStep(async () => {
  load((await waitingFor("Counting again with your answers…", post("review/apply"))).payload);
  const checked = state.data.checked.filter((node) => !node.byModel);
  announce(checked.length
    ? `Applied. Corrected counts: ${plural(checked.length, "theme")}.`
    : "Applied. Corrected counts need more answers: finish the batch.");
});

/** The themes to tick, with those that are ticked at the start first. */
function themeChecklist(data, ticked) {
  const ordered = [...data.top].sort((a, b) => ticked.has(b) - ticked.has(a));
  const choices = h("div.choices");
  const shown = () => ordered.filter((node) => hasAll(searchable(`${node.label} ${node.code ?? ""}`), patternsOf(finder.value)));
  function toggle(node) {
    if (!node) return;
    // A specific point makes the general one.
    if (ticked.has(node)) below(node).forEach((one) => ticked.delete(one));
    else [node, ...themesAbove(node)].forEach((one) => ticked.add(one));
    shown().forEach((one, at) => (choices.children[at].control.checked = ticked.has(one)));
  }
  function list() {
    fill(choices, shown().map((node, at) => h("label.choice",
      h("input", { type: "checkbox", checked: ticked.has(node), onchange: () => toggle(node) }),
      h("span", node.label, kindBadge(node)), at < 9 && h("kbd", at + 1))));
  }
  function onkeydown(event) {
    if (!["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter" && finder.value.trim()) toggle(shown()[0]);
    ordered.sort((a, b) => ticked.has(b) - ticked.has(a));
    finder.value = "";
    list();
    focusHeading();
  }
  const finder = h("input", { type: "search", placeholder: "Find a theme", "aria-label": "Find a theme", oninput: list, onkeydown });
  list();
  review.keys.t = () => finder.focus();
  for (let at = 0; at < 9; at++) review.keys[at + 1] = () => toggle(shown()[at]);
  return h("div.checklist", finder, choices);
}

function rowToReview(data, id) {
  const row = data.rowAt().get(id);
  const counting = data.top.filter((node) => node.rows.includes(row));
  const ticked = new Set(review.given.has(id) ? data.top.filter((node) => review.given.get(id).includes(node.id)) : counting);
  const save = () => saveAnswer(id, [...ticked].map((node) => node.id));
  Object.assign(review.keys, { Enter: save, s: () => moveBy(1) });
  return h("div.columns.even",
    h("div.stack",
      card("What it says", `${review.at + 1} of ${review.ids.length}`,
        h("div.quote.large", wording(data, row, [], false), h("div.facts", h("span", `#${id}`))),
        h("div.more",
          h("div.actions", review.at > 0 && button("Back", review.keys.b), button("Skip", review.keys.s)),
          button("Save and next", save, ".primary"))),
      card("Keys", null, keyList(REVIEW_KEYS))),
    h("div.stack", card("Its themes", "Tick all that it makes, or none", themeChecklist(data, ticked))));
}

function betweenBatches({ editing }) {
  if (review.ids?.length === 0) return card("Nothing left", null, empty("Every interaction has been reviewed."));
  review.keys.Enter = nextBatch;
  const text = review.ids
    ? `This batch is done. ${editing.unapplied ? "Apply your answers, or review" : "Review"} more for narrower ranges.`
    : `A batch has ${BATCH} interactions: a random sample, mixed with those that the model is least sure of. `
      + "Answer them all, since each skipped one weakens the sample. Answers are saved as you go.";
  return card(review.ids ? "Batch done" : "Check a sample", null, empty(text),
    h("div.more", h("span", "Or press Enter"), button(review.ids ? "Next batch" : "Start", nextBatch, ".primary")));
}

function reviewView({ data }) {
  const { reviewed, unapplied } = data.editing;
  const id = review.ids?.[review.at];
  const everyone = new Scope(data);
  review.keys = { a: applyAnswers, b: () => moveBy(-1) };
  return [
    heading("Review", `${plural(reviewed, "interaction")} reviewed in the whole project; ${number(unapplied)} not applied yet. `
      + "Applying makes similar interactions follow, and corrects the counts.",
      h("button.primary", { type: "button", disabled: !unapplied, onclick: applyAnswers }, "Apply")),
    id === undefined ? betweenBatches(data) : rowToReview(data, id),
    id === undefined && data.checked.length > 0 && card("Corrected counts", "With 95% ranges",
      ranking(everyone, everyone.ranked(data.checked), { size: 30, showKind: true })),
  ];
}
