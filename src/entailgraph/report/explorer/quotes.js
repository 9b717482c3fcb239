// Interactions with their evidence highlighted. Spans count code points, and JavaScript does not.

const CONTEXT = 220;
const MOST_FACTS = 3;

/** The characters from `first` on, with a mark on each span. An excerpt keeps what lies around the
    marks, and each cut opens in place. */
function highlighted(characters, spans, isExcerpt, first = 0, last = characters.length) {
  const slice = (from, to) => characters.slice(from, to).join("");
  const plain = (start, end, keepStart, keepEnd) => {
    if (!isExcerpt || end - start <= keepStart + keepEnd + 40) return slice(start, end);
    const cut = namedButton(" […] ", "Show the words left out", () => cut.replaceWith(slice(start + keepStart, end - keepEnd)));
    return [slice(start, start + keepStart), cut, slice(end - keepEnd, end)];
  };
  const parts = [];
  let done = first;
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= done || start >= last || done >= last) continue;
    const from = Math.max(start, done);
    parts.push(plain(done, from, done > first ? CONTEXT : 0, CONTEXT));
    done = Math.min(end, last);
    parts.push(h("mark", slice(from, done)));
  }
  return [parts, plain(done, last, done > first ? CONTEXT : 2 * CONTEXT, 0)];
}

/** A row's text. In a survey each answer stands under its question, and an excerpt keeps only the
    answers with a mark, or those to the questions that the page is filtered to. */
function wording(data, row, spans, isExcerpt) {
  const characters = Array.from(data.rows.text[row]);
  const block = (...ends) => h("blockquote", { dir: "auto" }, highlighted(characters, spans, isExcerpt, ...ends));
  if (!data.rows.text[row].trim()) return h("blockquote.muted", "(no text)");
  const answers = data.answersOf(row);
  if (!answers.length) return block();
  const marked = answers.filter((one) => spans.some(([start, end]) => start < one.end && end > one.start));
  const asked = answers.filter((one) => state.scope.questions.includes(one.question));
  const shown = (isExcerpt && [marked, asked].find((some) => some.length)) || answers;
  return shown.map(({ start, end, question }) => [
    h("p.asked", question),
    block(start, start + Array.from(characters.slice(start, end).join("").trimEnd()).length),
  ]);
}

function quote(data, row, spans, actions) {
  const { id, date, rating, skipped, origin } = data.rows;
  const groups = data.dimensions
    .filter((one) => one.isColumn && !one.isEcho && one !== data.titles && one.size > 1 && one.size <= MOST_VALUES)
    .filter((one) => one.values[one.codes[row]])
    .map((one) => `${one.name}: ${one.values[one.codes[row]]}`);
  const facts = [date[row] && day(date[row]), rating[row] !== null && `Rated ${rating[row]}`, ...groups.slice(0, MOST_FACTS)];
  return h("article.quote",
    data.titleOf(row) && h("p.asked", { dir: "auto" }, h("b", data.titleOf(row))),
    wording(data, row, spans, true),
    h("div.facts",
      h("a.item", { href: address("interaction", { id: id[row] }) }, `#${id[row]}`),
      present([facts, origin[row]]).map((fact) => h("span", fact)),
      skipped[row] && h("span.badge", skipped[row]),
      h("div.actions", actions, putIn(data, row))));
}

/** A Map from each row to its spans, from mentions of the form [row, ...spans]. */
function spansByRow(scope, mentions) {
  const found = new Map();
  for (const [row, ...spans] of mentions.filter((mention) => scope.holds(mention))) {
    found.set(row, [...(found.get(row) ?? []), ...spans]);
  }
  return found;
}

function quotesCard(data, title, rows, { spansOf = () => [], aside, actionsOf = () => null } = {}) {
  return card(title, [plural(rows.length, "interaction"), aside],
    rows.length ? paged(rows, 8, (row) => quote(data, row, spansOf(row), actionsOf(row))) : empty("None."));
}

function evidenceCard(scope, title, mentions, options) {
  const found = spansByRow(scope, mentions);
  return quotesCard(scope.data, title, [...found.keys()], { ...options, spansOf: (row) => found.get(row) });
}
