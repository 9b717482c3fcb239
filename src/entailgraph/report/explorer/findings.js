// What the figures say: which statements tell most, what is rising, who differs, what costs stars.

const MOST_WATCHED = 300;
const MOST_GROUPS = 12;
const MOST_PERIODS = 30;
const FEWEST_FOR_A_TREND = 5;
const ROWS_A_PERIOD = 15;

/** Up to `most` nodes, each adding most interactions to those before it, so that echoes make way. */
function telling(scope, nodes, most) {
  const waiting = new Set(scope.ranked(nodes).slice(0, 300));
  const seen = new Set();
  const chosen = [];
  const gain = (node) => scope.rowsOf(node).filter((row) => !seen.has(row)).length * node.form ** 0.5;
  while (waiting.size && chosen.length < most) {
    const [best] = [...waiting].map((node) => [node, gain(node)]).reduce((a, b) => (b[1] > a[1] ? b : a));
    waiting.delete(best);
    chosen.push(best);
    for (const row of scope.rowsOf(best)) seen.add(row);
  }
  return scope.ranked(chosen);
}

/** The summary, and other sizeable statements that are no echo of one already taken. */
function watchedNodes(data) {
  const least = Math.max(FEWEST_FOR_A_TREND, data.used.length / 1000);
  const others = data.nodes.filter((node) => node.rows.length >= least && node.form >= 0.5);
  const holders = data.rows.id.map(() => []);
  const watched = new Set();
  const take = (node) => {
    watched.add(node);
    for (const row of node.rows) holders[row].push(node);
  };
  data.top.forEach(take);
  for (const node of others.sort(bySize)) {
    if (watched.size >= MOST_WATCHED) break;
    const shared = new Map();
    for (const row of node.rows) {
      for (const other of holders[row]) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
    const isEcho = ([other, both]) => both * 2 > Math.max(node.rows.length, other.rows.length);
    if (![...shared].some(isEcho)) take(node);
  }
  return [...watched];
}

const PERIODS = [
  { name: "day", start: (date) => date, parts: { day: "numeric", month: "short" } },
  { name: "week", start: mondayOf, parts: { day: "numeric", month: "short" } },
  { name: "month", start: (date) => `${date.slice(0, 7)}-01`, parts: { month: "short", year: "numeric" } },
  { name: "year", start: (date) => `${date.slice(0, 4)}-01-01`, parts: { year: "numeric" } },
];

function mondayOf(date) {
  const moment = new Date(date);
  moment.setUTCDate(moment.getUTCDate() - ((moment.getUTCDay() + 6) % 7));
  return moment.toISOString().slice(0, 10);
}

/** The periods that hold interactions, and the day on which their latest third begins. */
function calendarOf(scope) {
  const { date } = scope.data.rows;
  const dates = scope.rows.map((row) => date[row]).filter(Boolean).sort();
  const days = [...new Set(dates)];
  if (days.length < 2) return { hasTrend: false, first: days[0], last: days[0] };
  const startsOf = (period) => [...new Set(days.map(period.start))];
  const usable = PERIODS.filter((period) => startsOf(period).length >= 4);
  const fitting = Math.min(MOST_PERIODS, dates.length / ROWS_A_PERIOD);
  const period = usable.find((one) => startsOf(one).length <= fitting) ?? usable.at(-1) ?? PERIODS[0];
  const starts = startsOf(period);
  const placeOf = new Map(days.map((one) => [one, starts.indexOf(period.start(one))]));
  const tally = (rows) => {
    const counts = starts.map(() => 0);
    for (const row of rows) if (date[row]) counts[placeOf.get(date[row])]++;
    return counts;
  };
  const third = dates[Math.floor((dates.length * 2) / 3)];
  const miss = (one) => Math.abs(dates.indexOf(one) - (dates.length * 2) / 3);
  const at = days.indexOf(third);
  const [since] = days.slice(Math.max(1, at), at + 2).sort((a, b) => miss(a) - miss(b));
  const totals = tally(scope.rows);
  const earlier = dates.indexOf(since);
  return {
    hasTrend: true, period, starts, since, first: days[0], last: days.at(-1),
    undated: scope.total - dates.length,
    series: (item) => tally(scope.rowsOf(item)).map((count, at) => proportion(count, totals[at])),
    change(item) {
      const said = scope.rowsOf(item).map((row) => date[row]).filter(Boolean);
      const lately = said.filter((one) => one >= since).length;
      const before = proportion(said.length - lately, earlier);
      const after = proportion(lately, dates.length - earlier);
      const difference = after.value - before.value;
      return { item, before, after, difference, chance: chanceOfDifference(after, before) };
    },
  };
}

/** Each watched statement's change, the surest first. */
function changesOf(scope) {
  const calendar = scope.calendar();
  if (!calendar.hasTrend) return [];
  const nodes = scope.data.watched().filter((node) => scope.count(node) >= FEWEST_FOR_A_TREND);
  return weigh(nodes.map(calendar.change)).sort((a, b) => a.chance - b.chance);
}

/** The overall mean, and for any item its own mean and what it does to the overall one. */
function ratingsOf(scope) {
  const given = (rows) => rows.map((row) => scope.data.rows.rating[row]).filter((r) => r !== null);
  const all = given(scope.rows);
  const overall = average(all);
  const scale = given(scope.data.used);
  const [lowest, highest] = [-largest(scale.map((value) => -value)), largest(scale)];
  function of(item) {
    const own = given(scope.rowsOf(item));
    if (!own.length) return null;
    const mean = average(own, overall.variance);
    const others = all.length - own.length;
    const without = others ? (overall.value * all.length - sum(own)) / others : overall.value;
    const [low, high] = [Math.max(lowest, mean.low), Math.min(highest, mean.high)];
    return { ...mean, item, low, high, effect: overall.value - without };
  }
  return { overall, lowest, highest, of };
}

/** The summary's statements by their effect on the mean rating, the most harmful first. */
function ratingEffects(scope) {
  const effects = scope.data.top.map(scope.ratings().of).filter((one) => one?.count >= 2);
  return effects.sort((a, b) => a.effect - b.effect);
}

/** A dimension's groups, largest first. */
function groupsOf(scope, dimension) {
  const totals = new Map();
  for (const row of scope.rows) {
    const code = dimension.codes[row];
    totals.set(code, (totals.get(code) ?? 0) + 1);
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
