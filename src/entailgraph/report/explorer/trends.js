// What is rising or falling, and whether only the mix of customers changed. As in report/trends.py.

const MOST_WATCHED = 300;
const MOST_PERIODS = 30;
const FEWEST_FOR_A_TREND = 5;
const ROWS_A_PERIOD = 15;
// Groups can explain a change only if they keep this much of its test's weight.
const LEAST_OVERLAP = 0.1;
const PERIOD_NAME = new RegExp("(?<![a-z])(date|day|week|month|quarter|year|wave|period|datum|tag|woche|monat|quartal"
  + "|jahr|welle|data|giorno|settimana|mese|trimestre|anno)(?![a-z])", "i");

/** The themes, and other sizeable statements that are no echo of one already taken. */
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

const DAY = 86_400_000;
const dayNumber = (date) => Date.parse(date) / DAY;
const dateOf = (days) => new Date(days * DAY).toISOString().slice(0, 10);
const padded = (value, length) => `${value}`.padStart(length, "0");

// Periods are numbered, so that empty ones keep their room. Day 0 was a Thursday.
const PERIODS = [
  { name: "day", of: dayNumber, start: dateOf, parts: { day: "numeric", month: "short" } },
  { name: "week", of: (date) => Math.floor((dayNumber(date) + 3) / 7), start: (at) => dateOf(at * 7 - 3),
    parts: { day: "numeric", month: "short" } },
  { name: "month", of: (date) => date.slice(0, 4) * 12 + (date.slice(5, 7) - 1),
    start: (at) => `${padded(Math.floor(at / 12), 4)}-${padded((at % 12) + 1, 2)}-01`, parts: { month: "short", year: "numeric" } },
  { name: "year", of: (date) => +date.slice(0, 4), start: (at) => `${padded(at, 4)}-01-01`, parts: { year: "numeric" } },
];

/** The first day of "lately": the latest third of the interactions, or of the time if that is
    shorter. The time ends with the 99th of 100, so that a mistyped year does not decide. */
function latelySince(dates, days) {
  const miss = (one) => Math.abs(dates.indexOf(one) - (dates.length * 2) / 3);
  const at = days.indexOf(dates[Math.floor((dates.length * 2) / 3)]);
  const [byRows] = days.slice(Math.max(1, at), at + 2).sort((a, b) => miss(a) - miss(b));
  const [first, last] = [dates[0], dates.at(-1 - Math.floor(dates.length / 100))].map(dayNumber);
  const byTime = dateOf(last - Math.floor((last - first) / 3));
  return byTime > byRows ? byTime : byRows;
}

/** The periods from the first interaction to the last, and each item's shares in them. */
function calendarOf(scope) {
  const { date } = scope.data.rows;
  const dated = scope.rows.filter((row) => date[row]);
  const dates = dated.map((row) => date[row]).sort();
  const days = [...new Set(dates)];
  const [first, last] = [days[0], days.at(-1)];
  if (days.length < 2) return { hasTrend: false, first, last };
  const lengthIn = (period) => period.of(last) - period.of(first) + 1;
  const usable = PERIODS.filter((period) => lengthIn(period) >= 4);
  const fitting = Math.min(MOST_PERIODS, dates.length / ROWS_A_PERIOD);
  const period = usable.find((one) => lengthIn(one) <= fitting) ?? usable.at(-1) ?? PERIODS[0];
  const starts = Array.from({ length: lengthIn(period) }, (_, at) => period.start(period.of(first) + at));
  const placeOf = new Map(days.map((one) => [one, period.of(one) - period.of(first)]));
  const tally = (rows) => {
    const counts = starts.map(() => 0);
    for (const row of rows) if (date[row]) counts[placeOf.get(date[row])]++;
    return counts;
  };
  const since = latelySince(dates, days);
  const totals = tally(dated);
  const earlier = dates.findIndex((one) => one >= since);
  return {
    hasTrend: true, period, starts, since, first, last, dated,
    undated: scope.total - dates.length,
    series: (item) => tally(scope.rowsOf(item)).map((count, at) => proportion(count, totals[at])),
    change(item) {
      const said = scope.rowsOf(item).map((row) => date[row]).filter(Boolean);
      const lately = said.filter((one) => one >= since).length;
      return changeBetween(item, proportion(said.length - lately, earlier), proportion(lately, dates.length - earlier));
    },
  };
}

function changeBetween(item, before, after) {
  return { item, before, after, difference: after.value - before.value, chance: chanceOfDifference(after, before) };
}

/** Each watched statement's change, the surest first. Every view reads its verdicts here. */
function changesOf(scope) {
  const calendar = scope.calendar();
  if (!calendar.hasTrend) return [];
  const changes = weigh(testedOverTime(scope).map(calendar.change));
  const splitters = once(() => mixDimensions(scope).map((dimension) => [dimension, byGroupAndTime(scope, dimension)]));
  for (const change of changes) if (change.evidence !== "none") change.mix = mixBehind(change, splitters());
  return changes.sort((a, b) => a.chance - b.chance);
}

const testedOverTime = (scope) => scope.data.watched().filter((node) => scope.count(node) >= FEWEST_FOR_A_TREND);

/** A rating follows from what people say, and a month from the date: neither is a mix. */
function mixDimensions(scope) {
  const { date } = scope.data.rows;
  function isSerial({ codes }) {
    const spans = new Map();
    for (const row of scope.calendar().dated) {
      const [first, last] = spans.get(codes[row]) ?? [date[row], date[row]];
      spans.set(codes[row], [date[row] < first ? date[row] : first, date[row] > last ? date[row] : last]);
    }
    const ordered = [...spans.values()].sort();
    return ordered.every(([first], at) => !at || ordered[at - 1][1] < first);
  }
  const isGrouping = (one) => one.key !== "rating" && one.size <= MOST_VALUES && !PERIOD_NAME.test(one.name);
  return scope.comparable().filter((one) => isGrouping(one) && !isSerial(one));
}

/** A function from an item to its shares in each group, before and lately. */
function byGroupAndTime(scope, dimension) {
  const { date } = scope.data.rows;
  const { since, dated } = scope.calendar();
  function tally(rows) {
    const counts = new Map();
    for (const row of rows.filter((one) => date[one])) {
      const code = dimension.codes[row];
      if (!counts.has(code)) counts.set(code, [0, 0]);
      counts.get(code)[Number(date[row] >= since)]++;
    }
    return counts;
  }
  const totals = [...tally(dated)].sort((a, b) => b[1][0] - a[1][0] || a[0] - b[0]);
  return (item) => {
    const counts = tally(scope.rowsOf(item));
    return totals.map(([code, sizes]) => {
      const [before, after] = sizes.map((total, at) => proportion(counts.get(code)?.[at] ?? 0, total));
      return { group: { code, label: dimension.labels[code], value: dimension.values[code] }, before, after };
    });
  };
}

/** The column whose groups account for a change: within them it fails its test and loses over
    half of its size. The one with the fewest groups is the simplest account. */
function mixBehind(change, splitters) {
  const found = splitters.flatMap(([dimension, sharesOf]) => {
    const shares = sharesOf(change.item);
    if (sum(shares.map(weightOf)) < LEAST_OVERLAP * weightOf(change)) return [];
    const { difference, chance } = withinGroups(shares);
    const left = difference / change.difference;
    if (left >= 0.5 || (chance <= LEVEL && left >= 0)) return [];
    const moved = shares
      .map(({ group, before, after }) => ({ group, from: before.total / change.before.total, to: after.total / change.after.total }))
      .reduce((a, b) => (Math.abs(b.to - b.from) > Math.abs(a.to - a.from) + 1e-9 ? b : a));
    return [{ ...moved, dimension, size: shares.length, left }];
  });
  return found.sort((a, b) => a.size - b.size || a.left - b.left)[0];
}

/** Each watched statement's change inside each group, the surest first. */
function changesWithin(scope, dimension) {
  const sharesOf = byGroupAndTime(scope, dimension);
  const compared = new Set(comparedGroups(scope, dimension).groups.map((group) => group.code));
  const tests = testedOverTime(scope).flatMap((item) => sharesOf(item)
    .filter((one) => compared.has(one.group.code) && weightOf(one) && one.before.count + one.after.count >= FEWEST_FOR_A_TREND)
    .map(({ group, before, after }) => ({ ...changeBetween(item, before, after), group })));
  return weigh(tests).sort((a, b) => a.chance - b.chance);
}
