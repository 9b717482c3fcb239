// The payload as objects, and the part of it that the filters leave.

const once = (make) => {
  let value;
  return () => (value ??= make());
};
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'");
const bySize = (a, b) => b.rows.length - a.rows.length || b.form - a.form;

class Data {
  constructor(payload) {
    this.title = payload.title;
    this.isMasked = payload.isMasked;
    this.editing = payload.editing;
    this.rows = payload.rows;
    this.nodes = payload.nodes.map(([id, label, kind, form, pinned, wordings, rows, mentions]) => ({
      id, label, kind, form, rows, mentions, view: "statement", isPinned: pinned > 0,
      wordings: wordings.length ? wordings : [label], children: [], parents: [],
    }));
    for (const [from, to, confidence, origin] of payload.edges) {
      const [source, target] = [this.nodes[from], this.nodes[to]];
      source.parents.push({ node: target, confidence, origin });
      target.children.push({ node: source, confidence, origin });
    }
    const nodesAt = (places) => places.map((at) => this.nodes[at]);
    this.top = nodesAt(payload.top);
    this.topics = payload.topics.map((topic) => (
      { ...topic, kind: "topic", view: "topic", top: nodesAt(topic.top) }));
    this.used = [...this.rows.id.keys()].filter((row) => !this.rows.skipped[row]);
    this.skipped = [...this.rows.id.keys()].filter((row) => this.rows.skipped[row]);
    this.hasRatings = this.used.some((row) => this.rows.rating[row] !== null);
    this.hasDates = this.used.some((row) => this.rows.date[row]);
    this.dimensions = this.#dimensions(payload);
  }

  rowAt = once(() => new Map(this.rows.id.map((id, row) => [id, row])));
  nodeTexts = once(() => this.nodes.map((node) => folded([node.label, ...node.wordings].join("\n"))));
  rowTexts = once(() => this.rows.text.map(folded));
  watched = once(() => watchedNodes(this));

  node(id) {
    return this.nodes.find((node) => node.id === id);
  }

  /** The ways to group interactions, each as a list of values and a code for every row. */
  #dimensions({ columns, languages }) {
    const coded = (values, valueOf) => {
      const codeOf = new Map(values.map((value, code) => [value, code]));
      return this.rows.id.map((_, row) => codeOf.get(valueOf(row)));
    };
    const all = columns.map((column) => ({ ...column, key: `is.${column.name}`, isColumn: true }));
    const lacks = (name) => !columns.some((column) => column.name.toLowerCase() === name);
    if (this.hasRatings && lacks("rating")) {
      const ratings = [...new Set(this.rows.rating)].sort((a, b) => a - b);
      const codes = coded(ratings, (row) => this.rows.rating[row]);
      all.push({ key: "rating", name: "rating", values: ratings.map((r) => `${r ?? ""}`), codes });
    }
    if (lacks("language")) all.push({ ...languages, key: "language", name: "language" });
    const codes = this.rows.id.map(() => -1);
    this.topics.forEach((topic, code) => topic.rows.forEach((row) => (codes[row] = code)));
    const [values, labels] = ["id", "label"].map((part) => this.topics.map((topic) => topic[part]));
    all.push({ key: "topic", name: lacks("topic") ? "topic" : "topic (found)", values, labels, codes });
    for (const dimension of all) {
      dimension.labels ??= dimension.values.map((value) => value || "(blank)");
      dimension.size = new Set(this.used.map((row) => dimension.codes[row])).size;
    }
    return all;
  }
}

/** The interactions that pass the filters. Every count and share on the page is taken here. */
class Scope {
  #counted = new WeakMap();

  constructor(data, filters) {
    this.data = data;
    const tests = data.dimensions.filter(({ key }) => filters.has(key)).map(({ key, values, codes }) => {
      const wanted = new Set(filters.getAll(key));
      return (row) => wanted.has(values[codes[row]]);
    });
    const { date } = data.rows;
    const [from, to] = [filters.get("from"), filters.get("to")];
    if (from) tests.push((row) => date[row] >= from);
    if (to) tests.push((row) => date[row] && date[row] <= to);
    this.isFiltered = tests.length > 0;
    this.rows = data.used.filter((row) => tests.every((test) => test(row)));
    this.total = this.rows.length;
    this.inside = new Uint8Array(date.length);
    for (const row of this.rows) this.inside[row] = 1;
  }

  calendar = once(() => calendarOf(this));
  ratings = once(() => ratingsOf(this));
  changes = once(() => changesOf(this));
  uncovered = once(() => {
    const covered = new Set(this.data.top.flatMap((node) => node.rows));
    return this.rows.filter((row) => !covered.has(row));
  });

  rowsOf(item) {
    if (!this.isFiltered) return item.rows;
    if (!this.#counted.has(item)) this.#counted.set(item, item.rows.filter((row) => this.inside[row]));
    return this.#counted.get(item);
  }

  count(item) {
    return this.rowsOf(item).length;
  }

  share(item) {
    return ratio(this.count(item), this.total);
  }

  /** Those that anyone here says, largest first. A pinned zero is an answer, and stays. */
  ranked(items) {
    return items
      .filter((item) => this.count(item) || item.isPinned)
      .sort((a, b) => this.count(b) - this.count(a) || b.form - a.form);
  }

  get stated() {
    return `${plural(this.total, "interaction")}${this.isFiltered ? " matching the filters" : ""}`;
  }
}

/** The node and all that entail it, nearest first. */
function below(node) {
  const found = new Set([node]);
  for (const current of found) for (const edge of current.children) found.add(edge.node);
  return [...found];
}
