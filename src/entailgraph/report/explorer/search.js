// Finding words, and counting a statement in any words.

const wordsOf = (query) => folded(query).split(/\s+/).filter(Boolean);

function matchingNodes(data, query) {
  const [words, texts] = [wordsOf(query), data.nodeTexts()];
  return data.nodes.filter((node, at) => node.id === query.trim() || words.every((word) => texts[at].includes(word)));
}

/** Where the words stand in a text. Folding can change a length, so each place is tracked. */
function wordSpans(text, words) {
  const pieces = Array.from(text, folded);
  const placeOf = pieces.flatMap((piece, at) => Array(piece.length).fill(at));
  const plain = pieces.join("");
  const spans = [];
  for (const word of words) {
    for (let at = plain.indexOf(word); at >= 0; at = plain.indexOf(word, at + word.length)) {
      spans.push([placeOf[at], placeOf[at + word.length - 1] + 1]);
    }
  }
  return spans;
}

function searchView(scope, { options }) {
  const { data } = scope;
  const query = options.get("q") ?? "";
  const words = wordsOf(query);
  if (!words.length) return heading("Search", "Type some words in the box above.");
  const nodes = scope.ranked(matchingNodes(data, query));
  const texts = data.rowTexts();
  const rows = scope.rows.filter((row) => data.rows.id[row] === query.trim() || words.every((word) => texts[row].includes(word)));
  return [
    heading(`Search: ${query}`, `Statements and quotes with these words, among ${scope.stated}.`,
      data.editing && h("a.button.primary", { href: address("count", { q: query }) }, "Count by meaning")),
    h("div.columns.even",
      h("div.stack", card("Statements", plural(nodes.length, "statement"),
        ranking(scope, nodes, { size: 15, detail: "brief", showKind: true }))),
      h("div.stack", quotesCard(data, "Quotes", rows, (row) => wordSpans(data.rows.text[row], words),
        h("b", percent(ratio(rows.length, scope.total)))))),
  ];
}

function countResult(scope, answer) {
  const { data } = scope;
  const rowAt = data.rowAt();
  const side = (ids) => {
    const wanted = new Set(ids);
    return answer.mentions.filter(([id]) => wanted.has(id)).map(([id, spans]) => [rowAt.get(id), ...spans]);
  };
  if (answer.mentions.some(([id]) => !rowAt.has(id))) return h("p.problem", "The project has new rows. Reload the page.");
  const [supporting, contradicting] = [answer.supporting, answer.contradicting]
    .map((ids) => ({ kind: "topic", rows: ids.map((id) => rowAt.get(id)) }));
  const share = (item) => `${percent(scope.share(item))} of ${scope.stated}`;
  const rating = scope.ratings().of(supporting);
  return [
    h("div.figures",
      figure("Say it", number(scope.count(supporting)), share(supporting)),
      figure("Say the opposite", number(scope.count(contradicting)), share(contradicting)),
      rating && figure("Mean rating", rating.value.toFixed(1), `from ${number(rating.count)} who say it`),
      h("div.figure", h("span.label", "Keep it in the summary and in later builds"),
        button("Pin this statement", () => correctNow({ action: "pin", text: answer.statement }), ".primary"))),
    h("div.columns.even",
      h("div.stack", evidenceCard(scope, "Supporting", side(answer.supporting))),
      h("div.stack", evidenceCard(scope, "Contradicting", side(answer.contradicting)))),
  ];
}

function countView(scope, { options }) {
  const statement = options.get("q")?.trim() ?? "";
  const result = h("div.stack", { "aria-live": "polite" });
  function onsubmit(event) {
    event.preventDefault();
    go(address("count", { q: new FormData(event.target).get("q") }));
  }
  if (statement) {
    fill(result, h("p.waiting", h("span.spinner"), "Judging the interactions. The first count also loads the models."));
    const { counts } = state;
    if (!counts.has(statement)) counts.set(statement, post("count", { statement }));
    counts.get(statement).then((answer) => fill(result, countResult(scope, answer)), (error) => {
      counts.delete(statement);
      fill(result, h("p.problem", { role: "alert" }, error.message));
    });
  }
  return [
    heading("How many said it?", "Type any statement. Interactions are matched by meaning, whatever their words."),
    h("form.question", { onsubmit },
      h("input", { name: "q", value: statement, required: true, maxlength: 1000, autofocus: !statement,
        "aria-label": "Statement", placeholder: "The staff were rude", autocomplete: "off" }),
      h("button.primary", "Count")),
    result,
  ];
}
