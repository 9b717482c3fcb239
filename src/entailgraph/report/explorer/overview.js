// The first screen, and the full lists of statements and topics behind it.

const TOPIC_CAUTION = "A topic groups interactions by subject. Not all of them say what its label says.";

const seeAll = (text, path, options) => h("a", { href: address(path, options) }, `${text} →`);

/** The summary's first statements of a kind. Its order is the whole project's, so under a filter
    the counts decide. */
function leading(scope, kind, most) {
  const nodes = ofKind(scope.data.top, kind);
  const first = (scope.isFiltered ? scope.ranked(nodes) : nodes).slice(0, most);
  return scope.ranked([...new Set([...first, ...nodes.filter((node) => node.isPinned)])]);
}

function overviewView(scope) {
  const { data } = scope;
  const { first, last, hasTrend, since } = scope.calendar();
  const { overall } = scope.ratings();
  const uncovered = scope.uncovered().length;
  const summary = (kind, most, detail) => {
    const nodes = leading(scope, kind, most);
    const all = scope.ranked(ofKind(data.top, kind)).length;
    return (nodes.length > 0 || kind === "complaint") && card(KINDS[kind], seeAll(`All ${all}`, "statements", { kind }),
      ranking(scope, nodes, { size: nodes.length, detail }),
      detail === "full" && all > nodes.length && !scope.isFiltered
        && note("These say most between them. The full list also holds broader and overlapping statements."));
  };
  const rising = scope.changes().filter((one) => one.difference > 0 && one.evidence !== "none").slice(0, 4);
  const harmful = ratingEffects(scope).filter((one) => one.effect < 0 && one.item.kind !== "praise").slice(0, 4);
  return [
    heading("What customers say", `Shares are of ${scope.stated}${first ? `, ${day(first)} to ${day(last)}` : ""}.`),
    h("div.figures",
      figure("Rows read", number(data.rows.id.length),
        `${number(data.used.length)} used, ${number(data.skipped.length)} skipped`, address("coverage")),
      figure("Covered by the summary", percent(ratio(scope.total - uncovered, scope.total), 0),
        `${plural(uncovered, "interaction")} not covered`, address("coverage")),
      figure("Topics", number(scope.ranked(data.topics).length),
        `${plural(scope.ranked(data.top).length, "statement")} in the summary`, address("topics")),
      overall.count > 0 && figure("Mean rating", overall.value.toFixed(2), `from ${number(overall.count)} rated`, address("ratings"))),
    columns([summary("complaint", 10, "full"), summary("remark", 5, "plain")], [
      hasTrend && card("Rising", seeAll("Trends", "trends"), rising.length
        ? table(rising, 4, [
          ["Statement", "name", (one) => [link(one.item), verdict(one, "Rising", "Falling")]],
          ["Before", "numeric", (one) => percent(one.before.value)],
          ["Lately", "count", (one) => percent(one.after.value)],
        ])
        : empty(`Nothing has risen since ${day(since)} by more than chance would explain.`)),
      harmful.length > 0 && card("Hurts ratings most", seeAll("Ratings", "ratings"), table(harmful, 4, [
        ["Statement", "name", (one) => link(one.item)],
        ["Rating", "numeric", (one) => one.value.toFixed(1)],
        ["Effect", "count", (one) => signed(one.effect, 2)],
      ])),
      summary("praise", 5, "brief"),
      card("Topics", seeAll(`All ${scope.ranked(data.topics).length}`, "topics"),
        ranking(scope, scope.ranked(data.topics).slice(0, 5), { detail: "brief" }), note(TOPIC_CAUTION)),
    ]),
  ];
}

function tabs(option, choices, current) {
  return h("div.tabs", Object.entries(choices).map(([value, label]) => h("a",
    { id: `${option}-${value}`, href: hereWith({ [option]: value }), "aria-current": value === current && "true" }, label)));
}

function chosenKind() {
  const kind = state.route.options.get("kind");
  return Object.hasOwn(KINDS, kind) ? kind : "complaint";
}

function statementsView(scope) {
  const kind = chosenKind();
  const list = state.route.options.get("list") === "all" ? "all" : "summary";
  const nodes = scope.ranked(ofKind(list === "all" ? scope.data.nodes : scope.data.top, kind));
  return [
    heading("Statements", `Shares are of ${scope.stated}. One interaction can make several statements.`,
      tabs("kind", KINDS, kind), tabs("list", { summary: "Summary", all: "All" }, list)),
    card(KINDS[kind], plural(nodes.length, "statement"), ranking(scope, nodes, { size: 30, detail: "full" })),
  ];
}

function topicsView(scope) {
  return [
    heading("Topics", `Each of the ${scope.stated} is in one topic. ${TOPIC_CAUTION}`),
    card("Largest first", null, ranking(scope, scope.ranked(scope.data.topics), { size: 40, detail: "full" })),
  ];
}

function topicView(scope, { id, filters }) {
  const topic = scope.data.topics.find((one) => one.id === id);
  if (!topic) return missing(`There is no topic ${id}.`);
  const narrowed = new URLSearchParams(filters);
  narrowed.set("topic", id);
  const within = new Scope(scope.data, narrowed);
  return [
    heading([topic.label, kindBadge(topic)], TOPIC_CAUTION,
      h("a.button", { href: address("overview", { topic: id }) }, "Filter to this topic")),
    itemFigures(scope, topic),
    columns([
      card("Its statements", `Shares are of the topic's ${plural(within.total, "interaction")}`,
        ranking(within, within.ranked(topic.top), { showKind: true })),
      quotesCard(scope.data, "Quotes", scope.rowsOf(topic)),
    ], [trendCard(scope, topic), groupsCard(scope, topic)]),
  ];
}

function missing(problem) {
  return [heading("Not found", problem), h("p", seeAll("Back to the overview", "overview"))];
}
