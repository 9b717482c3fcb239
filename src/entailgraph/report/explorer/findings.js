// What the figures say: which statements tell most, who differs, and what costs stars.

const MOST_GROUPS = 12;
// A column with more values than this names things, and sorts nobody into groups.
const MOST_VALUES = 30;
const FEWEST_TO_STAND_OUT = 3;
const READABLE = 0.4;

/** The statements to show first: well worded, and no echo of each other or of those `beside`.
    As in `graph/display.py`. */
function telling(scope, nodes, most, beside = []) {
  const seen = new Set(beside.flatMap((node) => [...scope.rowsOf(node)]));
  const weight = (node) => scope.count(node) * node.form ** 0.5;
  const chosen = [];
  for (const node of scope.ranked(nodes).sort((a, b) => weight(b) - weight(a))) {
    if (chosen.length === most) break;
    const rows = scope.rowsOf(node);
    if (node.form < READABLE || rows.filter((row) => !seen.has(row)).length * 2 <= rows.length) continue;
    chosen.push(node);
    for (const row of rows) seen.add(row);
  }
  return scope.ranked(chosen);
}

const npsPoints = (rating) => (rating >= 9 ? 100 : rating < 7 ? -100 : 0);

/** The overall mean, and for any item its own mean and what it does to the overall one. */
function ratingsOf(scope) {
  const { rows: { rating }, scale, used } = scope.data;
  const given = (rows) => rows.map((row) => rating[row]).filter((r) => r !== null);
  const all = given(scope.rows);
  const overall = average(all);
  const { worst, best } = scale ?? { worst: -largest(given(used).map((value) => -value)), best: largest(given(used)) };
  const [lowest, highest] = [Math.min(worst, best), Math.max(worst, best)];
  const shareAt = (points) => ratio(all.filter((one) => npsPoints(one) === points).length, all.length);
  const nps = worst === 0 && best === 10 && all.length > 0
    && { value: average(all.map(npsPoints)).value, promoters: shareAt(100), detractors: shareAt(-100) };
  function of(item) {
    const own = given(scope.rowsOf(item));
    if (!own.length) return null;
    const mean = average(own, overall.variance);
    const others = all.length - own.length;
    const without = (whole, part) => (others ? (whole * all.length - sum(part)) / others : whole);
    const rest = without(overall.value, own);
    const effect = overall.value - rest;
    return {
      ...mean, item, effect, low: Math.max(lowest, mean.low), high: Math.min(highest, mean.high),
      harm: best > worst ? -effect : effect,
      isClear: rest < mean.low - 1e-9 || rest > mean.high + 1e-9,
      npsEffect: nps && nps.value - without(nps.value, own.map(npsPoints)),
    };
  }
  return { overall, worst, best, lowest, highest, nps, of };
}

/** The themes by their effect on the mean rating, the most harmful first. */
function ratingEffects(scope) {
  const effects = scope.data.top.map(scope.ratings().of).filter((one) => one?.count >= 2);
  return effects.sort((a, b) => b.harm - a.harm);
}

/** What varies here. Topics are made from what is said, so every theme would stand out in one. */
function comparableDimensions({ data, rows }) {
  const varies = ({ codes }) => rows.some((row) => codes[row] !== codes[rows[0]]);
  return data.dimensions.filter((one) => one.key !== "topic" && !one.isEcho && one !== data.titles && varies(one));
}

/** A Map from each theme of a kind to its shares by group, weighed together. */
function comparisonOf(scope, dimension, kind) {
  const { groups } = comparedGroups(scope, dimension);
  const themes = scope.ranked(ofKind(scope.data.top, kind)).filter((node) => scope.count(node));
  const shares = new Map(themes.map((node) => [node, sharesByGroup(scope, node, dimension, groups)]));
  for (const share of weigh([...shares.values()].flat())) {
    if (share.difference > 0 && share.count < FEWEST_TO_STAND_OUT) share.evidence = "none";
  }
  return shares;
}

/** A dimension's groups, largest first. */
function groupsOf(scope, dimension) {
  const totals = new Map();
  for (const row of scope.rows) {
    for (const code of scope.data.codesOf(dimension, row)) totals.set(code, (totals.get(code) ?? 0) + 1);
  }
  return [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([code, total]) => (
    { code, total, label: dimension.labels[code], value: dimension.values[code] }));
}

/** The groups that fit in a comparison. Numbers go in their own order. */
function comparedGroups(scope, dimension) {
  const all = groupsOf(scope, dimension);
  const groups = all.slice(0, MOST_GROUPS);
  if (groups.every(({ value }) => !Number.isNaN(+value))) groups.sort((a, b) => a.value - b.value);
  const rest = all.length > MOST_GROUPS ? ` The ${MOST_GROUPS} largest of ${number(all.length)} groups are shown.` : "";
  return { groups, rest };
}

/** The share of each group that says `item`, tested against everyone else's. */
function sharesByGroup(scope, item, dimension, groups) {
  const counts = new Map();
  for (const row of scope.rowsOf(item)) {
    counts.set(dimension.codes[row], (counts.get(dimension.codes[row]) ?? 0) + 1);
  }
  return groups.map((group) => {
    const own = proportion(counts.get(group.code) ?? 0, group.total);
    const rest = proportion(scope.count(item) - own.count, scope.total - group.total);
    const difference = own.value - rest.value;
    return { ...own, item, group, rest, difference, chance: chanceOfDifference(own, rest) };
  });
}
