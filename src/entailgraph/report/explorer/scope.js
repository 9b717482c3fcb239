// The part of the data that the filters leave.

/** The interactions that pass the filters. Every count and share on the page is taken here. */
class Scope {
  #counted = new WeakMap();
  #compared = new Map();

  constructor(data, filters = new URLSearchParams()) {
    Object.assign(this, { data, filters });
    const active = data.filterable.filter(({ key }) => filters.has(key));
    const tests = active.map((dimension) => {
      const wanted = new Set(filters.getAll(dimension.key));
      return (row) => data.codesOf(dimension, row).some((code) => wanted.has(dimension.values[code]));
    });
    const { date } = data.rows;
    const [from, to] = [filters.get("from"), filters.get("to")];
    if (from) tests.push((row) => date[row] >= from);
    if (to) tests.push((row) => date[row] && date[row] <= to);
    this.passes = (row) => tests.every((test) => test(row));
    this.isFiltered = tests.length > 0;
    this.questions = data.questions.length ? filters.getAll("question") : [];
    this.ignored = [...new Set(filters.keys())].filter((key) => !["from", "to", ...active.map((one) => one.key)].includes(key));
    this.rows = data.used.filter(this.passes);
    this.total = this.rows.length;
    this.inside = new Uint8Array(date.length);
    for (const row of this.rows) this.inside[row] = 1;
  }

  calendar = once(() => calendarOf(this));
  ratings = once(() => ratingsOf(this));
  changes = once(() => changesOf(this));
  comparable = once(() => comparableDimensions(this));
  uncovered = once(() => {
    const covered = new Set(this.data.top.flatMap((node) => this.rowsOf(node)));
    return this.rows.filter((row) => !covered.has(row));
  });

  /** Every view reads its verdicts on groups here, so that they agree. */
  comparison(dimension, kind) {
    const key = `${kind} ${dimension.key}`;
    if (!this.#compared.has(key)) this.#compared.set(key, comparisonOf(this, dimension, kind));
    return this.#compared.get(key);
  }

  /** Whether a mention, [row, ...spans], counts. Under a question it must lie in that answer. */
  holds([row, ...spans]) {
    if (!this.inside[row] || !this.questions.length) return this.inside[row] > 0;
    const touched = this.data.answersOf(row).filter((one) => spans.some(([start, end]) => start < one.end && end > one.start));
    return touched.length > 0 && touched.every((one) => this.questions.includes(one.question));
  }

  rowsOf(item) {
    if (!this.isFiltered) return item.rows;
    if (!this.#counted.has(item)) {
      const rows = this.questions.length && item.mentions ? this.#answering(item) : item.rows.filter((row) => this.inside[row]);
      this.#counted.set(item, rows);
    }
    return this.#counted.get(item);
  }

  #answering({ mentions, children = [] }) {
    const own = mentions.filter((mention) => this.holds(mention)).map(([row]) => row);
    return [...new Set([...own, ...children.flatMap((edge) => this.rowsOf(edge.node))])];
  }

  count(item) {
    return this.rowsOf(item).length;
  }

  share(item) {
    return ratio(this.count(item), this.total);
  }

  /** Those that anyone here says, largest first. A zero that the analyst asked about stays. */
  ranked(items) {
    return items
      .filter((item) => this.count(item) || item.isPinned || item.code)
      .sort((a, b) => this.count(b) - this.count(a) || b.form - a.form);
  }

  get stated() {
    if (!this.questions.length) return `${plural(this.total, "interaction")}${this.isFiltered ? " matching the filters" : ""}`;
    const which = this.questions.length > 1 ? "any of these questions" : "this question";
    return `${number(this.total)} who answered ${which}${this.filters.size > this.questions.length ? " and match the filters" : ""}`;
  }
}
