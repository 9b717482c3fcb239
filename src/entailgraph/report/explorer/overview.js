// The first screen, and the full lists of statements and topics behind it.

const TOPIC_CAUTION = "A topic groups interactions by subject, whatever they say about it.";

const seeAll = (text, path, options) => h("a", { href: address(path, options) }, `${text} →`);

/** The first themes of a kind, as they are nested, and any that are pinned. */
function leading(scope, kind, most) {
  const all = nested(scope, ofKind(scope.data.top, kind));
  const roots = [...all.keys()].filter((node) => !all.get(node)).slice(0, most);
  const beneath = scope.ranked([...all.keys()].filter((node) => all.get(node) && themesAbove(node).some((one) => roots.includes(one))));
  const kept = new Set([...roots, ...beneath.slice(0, most / 2), ...[...all.keys()].filter((node) => node.isPinned)]);
  return { shown: nested(scope, [...kept]), total: all.size };
}

function overviewView(scope) {
  const { data } = scope;
  const { first, last, since } = scope.calendar();
  const { overall, best, nps } = scope.ratings();
  const uncovered = scope.uncovered().length;
  const summary = (kind, most, detail) => {
    const { shown, total } = leading(scope, kind, most);
    return (total > 0 || kind === "complaint") && card(KINDS[kind], seeAll(`All ${total}`, "statements", { kind }),
      ranking(scope, shown, { size: shown.size, detail }), detail === "full" && total > 0 && note(BENEATH));
  };
  const rising = scope.changes().filter((one) => one.difference > 0 && isMoving(one)).slice(0, 4);
  const harmful = ratingEffects(scope).filter((one) => one.isClear && one.harm > 0 && one.item.kind !== "praise").slice(0, 4);
  return [
    heading("What customers say", `Shares are of ${scope.stated}${first ? `, ${day(first)} to ${day(last)}` : ""}.`),
    h("div.figures",
      figure("Rows read", number(data.rows.id.length),
        `${number(data.used.length)} used, ${number(data.skipped.length)} skipped`, address("coverage")),
      figure("Covered by themes", percent(ratio(scope.total - uncovered, scope.total), 0),
        `${plural(uncovered, "interaction")} under no theme`, address("coverage")),
      figure("Themes", number(scope.ranked(data.top).length), `in ${plural(scope.ranked(data.topics).length, "topic")}`, address("statements")),
      overall.count > 0 && figure("Mean rating", overall.value.toFixed(2), `from ${number(overall.count)} rated; ${best} is best`, address("ratings")),
      npsFigure(nps, address("ratings"))),
    columns([summary("complaint", 10, "full"), summary("remark", 5, "plain")], [
      questionsCard(scope),
      scope.changes().length > 0 && card("Rising", seeAll("Trends", "trends"), rising.length
        ? table(rising, 4, [
          ["Theme or statement", "name", (one) => named(scope, one.item, trendVerdict(one), { isBrief: true })],
          ["Before", "numeric", (one) => percent(one.before.value)],
          ["Lately", "count", (one) => percent(one.after.value)],
        ])
        : empty(`Nothing has risen since ${day(since)} by more than chance or a change of mix would explain.`)),
      harmful.length > 0 && card("Hurts ratings most", seeAll("Ratings", "ratings"), table(harmful, 4, [
        ["Theme", "name", (one) => named(scope, one.item, null, { isBrief: true })],
        ["Rating", "numeric", (one) => one.value.toFixed(1)],
        ["Effect", "count", (one) => signedSmall(one.effect, 3)],
      ]), note(scaleNote(scope))),
      summary("praise", 5, "brief"),
      card("Topics", seeAll(`All ${scope.ranked(data.topics).length}`, "topics"),
        ranking(scope, scope.ranked(data.topics).slice(0, 5), { detail: "brief" }), note(TOPIC_CAUTION)),
    ]),
  ];
}

function questionsCard(scope) {
  const { questions, filterable: [dimension] } = scope.data;
  return questions.length > 1 && !scope.questions.length && card("Questions", null, table(groupsOf(scope, dimension), 6, [
    ["Question", "name", ({ value }) => h("a.item", { href: hereWith({ question: value }) }, value)],
    ["Answered", "count", ({ total }) => number(total)],
  ]));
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
  const isAll = state.route.options.get("list") === "all";
  const nodes = isAll ? scope.ranked(ofKind(scope.data.nodes, kind)) : nested(scope, ofKind(scope.data.top, kind));
  return [
    heading(isAll ? "Statements" : "Themes", `Shares are of ${scope.stated}. One interaction can count under several.`,
      tabs("kind", KINDS, kind), tabs("list", { themes: "Themes", all: "All statements" }, isAll ? "all" : "themes")),
    card(KINDS[kind], isAll ? plural(nodes.length, "statement") : plural(nodes.size, "theme"),
      ranking(scope, nodes, { size: 30, detail: "full" }),
      note(BENEATH)),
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
      scope.data.editing && button("Rename", () => renameDialog(scope.data, topic)),
      h("a.button", { href: address("overview", { topic: id }) }, "Filter to this topic")),
    itemFigures(scope, topic),
    columns([
      card("Its themes", `Shares are of the topic's ${plural(within.total, "interaction")}`,
        ranking(within, within.ranked(topic.top), { showKind: true })),
      quotesCard(scope.data, "Quotes", scope.rowsOf(topic)),
    ], [trendCard(scope, topic), groupsCard(scope, topic)]),
  ];
}

function missing(problem) {
  return [heading("Not found", problem), h("p", seeAll("Back to the overview", "overview"))];
}
