// What is growing, who is affected, and what hurts ratings.

const CAUTION = "“Possibly” marks a difference that passes a test by itself, but could be chance among so many.";

const isMoving = (change) => change.evidence !== "none" && !change.mix;
const mixNote = ({ dimension, group, from, to }) => `Only a change of mix: ${dimension.name} ${group.label} went from `
  + `${percent(from, 0)} to ${percent(to, 0)} of the interactions.`;
const trendVerdict = (change) => (change?.mix ? h("span.badge", "Change of mix") : verdict(change, "Rising", "Falling"));
const CHANGE_COLUMNS = [
  ["Before", "numeric", (one) => [h("b", percent(one.before.value)), outOf(one.before)]],
  ["Lately", "numeric", (one) => [h("b", percent(one.after.value)), outOf(one.after)]],
  ["Change, points", "count", (one) => signed(100 * one.difference, 1)],
];

function trendsWithinCard(scope) {
  const { dimension, picker } = chosenDimension(mixDimensions(scope), "Within groups of");
  if (!dimension) return null;
  const moved = changesWithin(scope, dimension).filter(isMoving);
  // The group becomes the chart's subject and not a filter, which would move "lately".
  const href = (one) => address(`statement/${one.item.id}`, { by: dimension.key });
  return card("Within groups", picker, moved.length
    ? table(moved, 10, [
      ["Theme or statement", "name", (one) => named(scope, one.item, [kindBadge(one.item), trendVerdict(one)], { href: href(one) })],
      ["Group", "word", (one) => one.group.label],
      ...CHANGE_COLUMNS,
    ])
    : empty(`Nothing has changed within a ${dimension.name} by more than chance would explain.`));
}

function trendsView(scope) {
  const { hasTrend, since, first, last, undated } = scope.calendar();
  if (!hasTrend) {
    return [heading("Trends"), card("No trend to show", null, empty(scope.data.hasDates
      ? "A trend needs interactions from at least two days."
      : "These interactions have no dates. Name a column of dates with --date when you build."))];
  }
  const changes = scope.changes();
  if (!changes.length) {
    return [heading("Trends"), card("No trend to show", null, empty(`No theme has the ${FEWEST_FOR_A_TREND} interactions that a test needs.`))];
  }
  const list = (title, found, none) => card(title, number(found.length), found.length
    ? table(found, 10, [
      ["Theme or statement", "name", (one) => [
        named(scope, one.item, [kindBadge(one.item), trendVerdict(one)]), one.mix && h("div.muted", mixNote(one.mix))]],
      ["Trend", "chart", (one) => sparkline(scope, one.item)],
      ...CHANGE_COLUMNS,
    ])
    : empty(none));
  const [moved, mixed] = [changes.filter(isMoving), changes.filter((one) => one.mix)];
  const daysFrom = (date) => dayNumber(last) - dayNumber(date) + 1;
  return [
    heading("Trends", `“Lately” is since ${day(since)}: the last ${number(daysFrom(since))} of ${plural(daysFrom(first), "day")}. `
      + "Each share then is tested against its share before."),
    list("Rising", moved.filter((one) => one.difference > 0), "Nothing has risen by more than chance would explain."),
    list("Falling", moved.filter((one) => one.difference < 0), "Nothing has fallen by more than chance would explain."),
    mixed.length > 0 && list("Only a change of mix", mixed),
    trendsWithinCard(scope),
    list("No clear change", changes.filter((one) => one.evidence === "none"), "None."),
    note(`Themes and distinct statements with at least ${FEWEST_FOR_A_TREND} interactions are tested. ${CAUTION}`,
      undated > 0 && ` ${plural(undated, "interaction")} without a date left out.`),
  ];
}

function groupsView(scope) {
  const { dimension, picker } = chosenDimension(scope.comparable());
  if (!dimension) {
    return [heading("Groups", `Among ${scope.stated}.`),
      card("Nothing to compare", null, empty("These interactions have no column with several values."))];
  }
  const kind = chosenKind();
  const { groups, rest } = comparedGroups(scope, dimension);
  const shares = scope.comparison(dimension, kind);
  const standingOut = [...shares.values()].flat()
    .filter((share) => share.evidence !== "none" && share.difference > 0)
    .sort((a, b) => a.chance - b.chance);
  const quotesOf = (share) => address(`statement/${share.item.id}`, { [dimension.key]: share.group.value });
  const cell = (share) => h(`a.cell.${kind}.${share.evidence}.${share.difference > 0 ? "higher" : "lower"}`,
    { href: quotesOf(share), title: described(share) },
    h("b", percent(share.value), share.evidence !== "none" && (share.difference > 0 ? " ↑" : " ↓")),
    h("span.muted", interval(share)));
  const compared = (node) => address(`statement/${node.id}`, { by: dimension.key });
  return [
    heading("Who is affected", `The share of each group that a theme counts, among ${scope.stated}.`,
      tabs("kind", KINDS, kind), h("label.inline", "Compare by", picker)),
    card("Stands out", null, standingOut.length
      ? table(standingOut, 5, [
        ["Theme", "name", (share) => named(scope, share.item, verdict(share, "Higher", "Lower"), { href: quotesOf(share) })],
        ["Group", "word", (share) => share.group.label],
        ["In the group", "numeric", (share) => [h("b", percent(share.value)), outOf(share)]],
        ["Everyone else", "numeric", (share) => percent(share.rest.value)],
      ])
      : empty("No group says anything more often than chance would explain.")),
    shares.size > 0 && card(`By ${dimension.name}`, "With 95% intervals", table([...shares.keys()], 15, [
      ["Theme", "name", (node) => named(scope, node, null, { href: compared(node) })],
      ...groups.map((group, at) => [
        [group.label, h("div.muted", number(group.total))], "group", (node) => cell(shares.get(node)[at])]),
    ])),
    note(`${CAUTION}${rest}`),
  ];
}

function scaleNote(scope) {
  const { worst, best } = scope.ratings();
  const how = scope.data.scale?.isInferred === false ? "" : ", as taken from the data";
  return `Ratings run from ${worst} (worst) to ${best} (best)${how}.`;
}

function ratingsView(scope) {
  const { overall, lowest, highest, best, nps } = scope.ratings();
  if (!overall.count) {
    return [heading("Ratings"), card("No ratings to show", null, empty(scope.data.hasRatings
      ? "No interaction that matches the filters has a rating."
      : "These interactions have no ratings. Name a column of ratings with --rating when you build."))];
  }
  const effects = ratingEffects(scope);
  const list = (title, found) => card(title, plural(found.length, "theme"), found.length
    ? table(found, 12, [
      ["Theme", "name", (one) => named(scope, one.item, kindBadge(one.item))],
      ["Rated", "numeric", (one) => number(one.count)],
      [`${lowest} to ${highest}`, "chart.wide", (one) => range(one, lowest, highest, overall.value, one.item.kind)],
      ["Mean", "numeric", (one) => [h("b", one.value.toFixed(1)), h("div.muted", `${one.low.toFixed(1)}–${one.high.toFixed(1)}`)]],
      ["Effect", "count", (one) => signedSmall(one.effect, 3)],
      nps && ["On NPS", "numeric", (one) => signedSmall(one.npsEffect, 1)],
    ])
    : empty("None by more than chance would explain."));
  const unclear = effects.filter((one) => !one.isClear);
  return [
    heading("Ratings", "A theme's effect is how far its interactions move the mean."),
    h("div.figures",
      figure("Mean rating", overall.value.toFixed(2), `from ${plural(overall.count, "rated interaction")}`),
      figure("Scale", `${best} is best`, [scaleNote(scope), scope.data.editing && " `build --rating-scale` sets it."]),
      npsFigure(nps)),
    list("Hurts ratings most", effects.filter((one) => one.isClear && one.harm > 0)),
    list("Lifts ratings most", effects.filter((one) => one.isClear && one.harm < 0).reverse()),
    unclear.length > 0 && list("No clear effect", unclear),
    note("Means have 95% intervals, and the tick is the overall mean. An effect is clear where the interval leaves out "
      + "everyone else's mean. It shows what goes together, not what causes it."),
  ];
}

function npsFigure(nps, href) {
  return nps && figure("Net Promoter Score", signed(nps.value, 0),
    `${percent(nps.promoters, 0)} promoters, ${percent(nps.detractors, 0)} detractors`, href);
}
