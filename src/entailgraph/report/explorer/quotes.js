// Interactions with their evidence highlighted. Spans count code points, and JavaScript does not.

const CONTEXT = 220;

/** The text with a mark on each span. An excerpt keeps what lies around the marks. */
function highlighted(text, spans, isExcerpt) {
  const characters = Array.from(text);
  const plain = (start, end, keepStart, keepEnd) => {
    const slice = (from, to) => characters.slice(from, to).join("");
    if (!isExcerpt || end - start <= keepStart + keepEnd + 40) return slice(start, end);
    return [slice(start, start + keepStart), h("span.muted", " […] "), slice(end - keepEnd, end)];
  };
  const parts = [];
  let done = 0;
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push(plain(done, from, done ? CONTEXT : 0, CONTEXT), h("mark", characters.slice(from, end).join("")));
    done = end;
  }
  return [parts, plain(done, characters.length, done ? CONTEXT : 2 * CONTEXT, 0)];
}

function quote(data, row, spans = []) {
  const { id, text, date, rating, skipped, origin } = data.rows;
  const groups = data.dimensions
    .filter((one) => one.isColumn && one.size > 1 && one.size <= 30 && one.name.toLowerCase() !== "rating")
    .map((one) => one.values[one.codes[row]]);
  const facts = [date[row] && day(date[row]), rating[row] !== null && `Rated ${rating[row]}`, ...groups.slice(0, 3)];
  return h("article.quote",
    h("blockquote", { dir: "auto" },
      text[row].trim() ? highlighted(text[row], spans, true) : h("span.muted", "(no text)")),
    h("div.facts",
      h("a.item", { href: address("interaction", { id: id[row] }) }, `#${id[row]}`),
      present([facts, origin[row]]).map((fact) => h("span", fact)),
      skipped[row] && h("span.badge", skipped[row])));
}

/** A Map from each row to its spans, from mentions of the form [row, ...spans]. */
function spansByRow(scope, mentions) {
  const found = new Map();
  for (const [row, ...spans] of mentions) {
    if (scope.inside[row]) found.set(row, [...(found.get(row) ?? []), ...spans]);
  }
  return found;
}

function quotesCard(data, title, rows, spansOf = () => [], aside = null) {
  return card(title, [plural(rows.length, "interaction"), aside],
    rows.length ? paged(rows, 8, (row) => quote(data, row, spansOf(row))) : empty("None."));
}

function evidenceCard(scope, title, mentions, aside) {
  const found = spansByRow(scope, mentions);
  return quotesCard(scope.data, title, [...found.keys()], (row) => found.get(row), aside);
}
