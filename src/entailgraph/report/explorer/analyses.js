// What is growing, who is affected, and what hurts ratings.

const CAUTION = "“Possibly” marks a difference that passes a test by itself, but could be chance among so many.";

function trendsView(scope) {
  const { hasTrend, since, undated } = scope.calendar();
  if (!hasTrend) {
    return [heading("Trends"), card("No trend to show", null, empty(scope.data.hasDates
      ? "A trend needs interactions from at least two days."
      : "These interactions have no dates. Name a column of dates with --date when you build."))];
  }
  const changes = scope.changes();
  const side = (share) => [h("b", percent(share.value)), h("div.muted", `${number(share.count)} of ${number(share.total)}`)];
  const list = (title, found, none) => card(title, plural(found.length, "statement"), found.length
    ? table(found, 10, [
      ["Statement", "name", (one) => [link(one.item), kindBadge(one.item), verdict(one, "Rising", "Falling")]],
      ["Trend", "chart", (one) => sparkline(scope, one.item)],
      ["Before", "numeric", (one) => side(one.before)],
      ["Lately", "numeric", (one) => side(one.after)],
      ["Change, points", "count", (one) => signed(100 * one.difference, 1)],
    ])
    : empty(none));
  const moved = changes.filter((one) => one.evidence !== "none");
  return [
    heading("Trends", `Each statement's share since ${day(since)}, about the latest third of the interactions, against its share before.`),
    list("Rising", moved.filter((one) => one.difference > 0), "Nothing has risen by more than chance would explain."),
    list("Falling", moved.filter((one) => one.difference < 0), "Nothing has fallen by more than chance would explain."),
    list("No clear change", changes.filter((one) => one.evidence === "none"), "None."),
    note(`Statements with at least ${FEWEST_FOR_A_TREND} interactions are tested. ${CAUTION}`,
      undated > 0 && ` ${plural(undated, "interaction")} without a date left out.`),
  ];
}

function groupsView(scope) {
  const { dimension, picker } = chosenDimension(scope.data);
  if (!dimension) {
    return [heading("Groups"), card("Nothing to compare", null, empty("These interactions have no column with several values."))];
  }
  const kind = chosenKind();
  const { groups, rest } = comparedGroups(scope, dimension);
  const nodes = scope.ranked(ofKind(scope.data.top, kind));
  const shares = new Map(nodes.map((node) => [node, sharesByGroup(scope, node, dimension, groups)]));
  const standingOut = weigh([...shares.values()].flat())
    .filter((share) => share.evidence !== "none" && share.difference > 0 && share.count >= 3)
    .sort((a, b) => a.chance - b.chance);
  const quotesOf = (share) => address(`statement/${share.item.id}`, { [dimension.key]: share.group.value });
  const cell = (share) => h(`a.cell.${kind}.${share.evidence}.${share.difference > 0 ? "higher" : "lower"}`,
    { href: quotesOf(share), title: described(share) },
    h("b", percent(share.value), share.evidence !== "none" && (share.difference > 0 ? " ↑" : " ↓")),
    h("span.muted", interval(share)));
  return [
    heading("Who is affected", `The share of each group that makes a statement, among ${scope.stated}.`,
      tabs("kind", KINDS, kind), h("label.inline", "Compare by", picker)),
    card("Stands out", null, standingOut.length
      ? table(standingOut, 5, [
        ["Statement", "name", (share) => [h("a.item", { href: quotesOf(share) }, share.item.label), verdict(share, "Higher", "Lower")]],
        ["Group", "word", (share) => share.group.label],
        ["In the group", "numeric", (share) => [
          h("b", percent(share.value)), h("div.muted", `${number(share.count)} of ${number(share.total)}`)]],
        ["Everyone else", "numeric", (share) => percent(share.rest.value)],
      ])
      : empty("No group says anything more often than chance would explain.")),
    nodes.length > 0 && card(`By ${dimension.name}`, "With 95% intervals", table(nodes, 15, [
      ["Statement", "name", link],
      ...groups.map((group, at) => [
        [group.label, h("div.muted", number(group.total))], "group", (node) => cell(shares.get(node)[at])]),
    ])),
    note(`${CAUTION}${rest}`),
  ];
}

function ratingsView(scope) {
  const { overall, lowest, highest } = scope.ratings();
  if (!overall.count) {
    return [heading("Ratings"), card("No ratings to show", null, empty(scope.data.hasRatings
      ? "No interaction that matches the filters has a rating."
      : "These interactions have no ratings. Name a column of ratings with --rating when you build."))];
  }
  const effects = ratingEffects(scope);
  const list = (title, found) => card(title, plural(found.length, "statement"), found.length
    ? table(found, 12, [
      ["Statement", "name", (one) => [link(one.item), kindBadge(one.item)]],
      ["Rated", "numeric", (one) => number(one.count)],
      [`${lowest} to ${highest}`, "chart.wide", (one) => range(one, lowest, highest, overall.value, one.item.kind)],
      ["Mean", "numeric", (one) => [h("b", one.value.toFixed(1)), h("div.muted", `${one.low.toFixed(1)}–${one.high.toFixed(1)}`)]],
      ["Effect", "count", (one) => signed(one.effect, 2)],
    ])
    : empty("None."));
  return [
    heading("Ratings", `The mean is ${overall.value.toFixed(2)}, from ${plural(overall.count, "rated interaction")}. `
      + "A statement's effect is how far its interactions move that mean."),
    list("Hurts ratings most", effects.filter((one) => one.effect < 0)),
    list("Lifts ratings most", effects.filter((one) => one.effect > 0).reverse()),
    note("Means have 95% intervals, and the tick is the overall mean. An effect shows what goes together, not what causes it."),
  ];
}
