// The payload as objects.

const once = (make) => {
  let value;
  return () => (value ??= make());
};
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'");
const bySize = (a, b) => b.rows.length - a.rows.length || b.form - a.form;
const TITLE = /\b(title|subject|headline|titel|betreff|überschrift|titolo|oggetto)\b/i;

class Data {
  constructor(payload) {
    for (const key of ["title", "isMasked", "editing", "rows", "hasCodebook", "questions"]) this[key] = payload[key];
    this.nodes = payload.nodes.map(([id, label, kind, form, pinned, wordings, rows, mentions, code, estimate, byModel]) => ({
      id, label, kind, form, rows, mentions, code, estimate, byModel: byModel > 0, view: "statement", isPinned: pinned > 0,
      wordings: wordings.length ? wordings : [label], children: [], parents: [],
    }));
    for (const [from, to, confidence, origin] of payload.edges) {
      const [source, target] = [this.nodes[from], this.nodes[to]];
      source.parents.push({ node: target, confidence, origin });
      target.children.push({ node: source, confidence, origin });
    }
    const nodesAt = (places) => places.map((at) => this.nodes[at]);
    this.top = nodesAt(payload.top);
    for (const node of this.top) node.isTheme = true;
    this.checked = this.top.filter((node) => node.estimate);
    this.topics = payload.topics.map((topic) => (
      { ...topic, kind: "topic", view: "topic", top: nodesAt(topic.top) }));
    this.used = [...this.rows.id.keys()].filter((row) => !this.rows.skipped[row]);
    this.skipped = [...this.rows.id.keys()].filter((row) => this.rows.skipped[row]);
    this.hasRatings = this.used.some((row) => this.rows.rating[row] !== null);
    this.hasDates = this.used.some((row) => this.rows.date[row]);
    this.scale = payload.ratingScale;
    this.dimensions = this.#dimensions(payload);
    this.titles = this.dimensions.find((one) => one.isColumn && TITLE.test(one.name.replaceAll("_", " ")));
    // A respondent can answer several questions, so they filter but make no groups.
    const question = { key: "question", name: "question", values: this.questions, labels: this.questions };
    this.filterable = [...(this.questions.length ? [{ ...question, size: this.questions.length }] : []), ...this.dimensions];
  }

  rowAt = once(() => new Map(this.rows.id.map((id, row) => [id, row])));
  nodeTexts = once(() => this.nodes.map((node) => searchable([node.label, ...node.wordings].join("\n"))));
  rowTexts = once(() => this.rows.text.map((text, row) => searchable(`${this.titleOf(row)}\n${text}`)));
  watched = once(() => watchedNodes(this));

  node(id) {
    return this.nodes.find((node) => node.id === id);
  }

  titleOf(row) {
    return this.titles?.values[this.titles.codes[row]] ?? "";
  }

  /** The codes of a row's groups: one, or for questions as many as it answers. */
  codesOf(dimension, row) {
    return dimension.codes ? [dimension.codes[row]] : [...new Set(this.rows.questions[row].map(([, at]) => at))];
  }

  /** A survey row's answers as {start, end, question}. Any other row has none. */
  answersOf(row) {
    const starts = [...this.rows.questions[row], ...this.rows.nonAnswers[row]].sort((a, b) => a[0] - b[0]);
    // An answer whose question is blank is not listed, and must still be shown.
    if (starts[0]?.[0] > 0) starts.unshift([0]);
    return starts.map(([start, at], place) => (
      { start, end: starts[place + 1]?.[0] ?? Infinity, question: this.questions[at] }));
  }

  /** The ways to group interactions, each as a list of values and a code for every row. One that
      repeats another `isEcho`: an address can still name it, but it is not offered. */
  #dimensions({ columns, languages }) {
    const all = columns.map((column) => ({ ...column, key: `is.${column.name}`, isColumn: true }));
    const lacks = (name) => !columns.some((column) => column.name.toLowerCase() === name);
    const { rating } = this.rows;
    if (this.hasRatings) {
      const rated = this.used.filter((row) => rating[row] !== null);
      for (const column of all) column.isEcho = isOneToOne(rated, rating, column.codes);
      const ratings = [...new Set(rating)].sort((a, b) => a - b);
      const codeOf = new Map(ratings.map((value, code) => [value, code]));
      const name = all.some((one) => !one.isEcho && one.name.toLowerCase() === "rating") ? "rating (as read)" : "rating";
      all.push({ key: "rating", name, values: ratings.map((r) => `${r ?? ""}`), codes: rating.map((r) => codeOf.get(r)) });
    }
    all.push({ ...languages, key: "language", name: "language", isEcho: !lacks("language") });
    const codes = this.rows.id.map(() => -1);
    this.topics.forEach((topic, code) => topic.rows.forEach((row) => (codes[row] = code)));
    const [values, labels] = ["id", "label"].map((part) => this.topics.map((topic) => topic[part]));
    const isEcho = all.some((one) => one.isColumn && isOneToOne(this.used, codes, one.codes));
    all.push({ key: "topic", name: lacks("topic") ? "topic" : "topic (found)", values, labels, codes, isEcho });
    for (const dimension of all) {
      dimension.labels ??= dimension.values.map((value) => value || "(blank)");
      dimension.size = new Set(this.used.map((row) => dimension.codes[row])).size;
    }
    return all;
  }
}

/** Whether two lists of values sort these rows into the same groups, and into more than one. */
function isOneToOne(rows, first, second) {
  const paired = new Map();
  for (const row of rows) {
    if (!paired.has(first[row])) paired.set(first[row], second[row]);
    else if (paired.get(first[row]) !== second[row]) return false;
  }
  return paired.size > 1 && new Set(paired.values()).size === paired.size;
}

/** The node and all that its `children` or `parents` lead to, nearest first. */
function reached(node, way) {
  const found = new Set([node]);
  for (const current of found) for (const edge of current[way]) found.add(edge.node);
  return [...found];
}

const below = (node) => reached(node, "children");
const above = (node) => reached(node, "parents");
