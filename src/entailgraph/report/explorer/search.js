// Finding words, and counting a statement in any words.

/** Of the statements that the same interactions make, a theme or the best worded stands for all. */
function withoutVariants(scope, nodes) {
  const seen = new Set();
  return themesFirst(nodes).filter((node) => {
    const key = `${node.kind} ${[...scope.rowsOf(node)].sort()}`;
    return (node.isTheme || !seen.has(key)) && seen.add(key);
  });
}

function searchView(scope, { options }) {
  const { data } = scope;
  const query = options.get("q") ?? "";
  const patterns = patternsOf(query);
  if (!patterns.length) return heading("Search", "Type some words in the box above.");
  const nodes = withoutVariants(scope, scope.ranked(matchingNodes(data, query)));
  const topics = scope.ranked(data.topics.filter((topic) => hasAll(searchable(topic.label), patterns)));
  const texts = data.rowTexts();
  const spansOf = (row) => wordSpans(data.rows.text[row], patterns);
  const isInAnswer = (row) => !scope.questions.length || spansOf(row).some((one) => scope.holds([row, one]));
  const hasId = (row) => [query.trim(), bareId(query)].includes(data.rows.id[row]);
  const found = (rows, fits) => [...rows.filter(hasId), ...rows.filter((row) => !hasId(row) && hasAll(texts[row], patterns) && fits(row))];
  const [rows, skipped] = [found(scope.rows, isInAnswer), found(data.skipped, scope.passes)];
  return [
    heading(`Search: ${query}`, `Themes, statements and quotes with these words, among ${scope.stated}.`,
      data.editing && h("a.button.primary", { href: address("count", { q: query }) }, "Count by meaning")),
    h("div.columns.even",
      h("div.stack",
        card("Themes and statements", number(nodes.length), ranking(scope, nodes, { size: 15, detail: "brief", showKind: true })),
        topics.length > 0 && card("Topics", null, ranking(scope, topics, { detail: "brief" }))),
      h("div.stack",
        quotesCard(data, "Quotes", rows, { spansOf, aside: h("b", percent(ratio(rows.length, scope.total))) }),
        skipped.length > 0 && quotesCard(data, "Skipped rows", skipped, { spansOf }))),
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
    .map((ids) => ({ rows: ids.map((id) => rowAt.get(id)), mentions: side(ids) }));
  const share = (item) => `${percent(scope.share(item))} of ${scope.stated}`;
  const rating = scope.ratings().of(supporting);
  return [
    h("div.figures",
      figure("Say it", number(scope.count(supporting)), share(supporting)),
      figure("Say the opposite", number(scope.count(contradicting)), share(contradicting)),
      rating && figure("Mean rating", rating.value.toFixed(1), `from ${number(rating.count)} who say it`),
      h("div.figure", h("span.label", "Make it a theme, in later builds too"),
        button("Pin this statement", () => correctNow({ action: "pin", text: answer.statement }, true), ".primary"))),
    h("div.columns.even",
      h("div.stack", evidenceCard(scope, "Supporting", supporting.mentions)),
      h("div.stack", evidenceCard(scope, "Contradicting", contradicting.mentions))),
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
