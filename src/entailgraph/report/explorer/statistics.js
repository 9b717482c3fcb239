// Intervals and tests, so that small groups do not mislead.

const Z = 1.96;
const LEVEL = 0.05;
const T_VALUES = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

const ratio = (part, whole) => (whole ? part / whole : 0);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);

/** A share with Wilson's 95% interval. */
function proportion(count, total) {
  if (!total) return { count, total, value: 0, low: 0, high: 1 };
  const value = count / total;
  const centre = value + Z ** 2 / (2 * total);
  const reach = Z * Math.sqrt((value * (1 - value)) / total + Z ** 2 / (4 * total ** 2));
  const scale = 1 + Z ** 2 / total;
  const [low, high] = [Math.max(0, centre - reach) / scale, Math.min(1, (centre + reach) / scale)];
  return { count, total, value, low, high };
}

/** A mean with Student's 95% interval. One made-up answer at the usual spread is added, so that
    two people who agree do not look like certainty. */
function average(values, usualVariance = 0) {
  const count = values.length;
  const value = sum(values) / count;
  const variance = (sum(values.map((one) => (one - value) ** 2)) + usualVariance) / count;
  const reach = (T_VALUES[count - 1] ?? Z + 2.6 / count) * Math.sqrt(variance / count);
  return { count, value, variance, low: value - reach, high: value + reach };
}

const logFactorials = [0];

function logChoose(n, k) {
  for (let at = logFactorials.length; at <= n; at++) {
    logFactorials.push(logFactorials[at - 1] + Math.log(at));
  }
  return logFactorials[n] - logFactorials[k] - logFactorials[n - k];
}

/** Fisher's exact test of two shares: twice the smaller tail. */
function chanceOfDifference(first, second) {
  const hits = first.count + second.count;
  const tables = logChoose(first.total + second.total, hits);
  const step = first.value > second.value ? 1 : -1;
  const [least, most] = [Math.max(0, hits - second.total), Math.min(hits, first.total)];
  let tail = 0;
  for (let count = first.count; count >= least && count <= most; count += step) {
    tail += Math.exp(logChoose(first.total, count) + logChoose(second.total, hits - count) - tables);
  }
  return Math.min(1, 2 * tail);
}

/** Gives each test its `evidence`: clear if it survives Benjamini and Hochberg's allowance for
    making many tests, possible if it passes only by itself, else none. */
function weigh(tests) {
  const ordered = [...tests].sort((a, b) => a.chance - b.chance);
  const last = ordered.findLastIndex((test, at) => test.chance <= (LEVEL * (at + 1)) / tests.length);
  ordered.forEach((test, at) => {
    test.evidence = at <= last ? "clear" : test.chance <= LEVEL ? "possible" : "none";
  });
  return tests;
}

/** How much a comparison of two shares can tell. */
const weightOf = ({ before, after }) => (before.total * after.total) / Math.max(1, before.total + after.total);

/** Mantel and Haenszel's common change within groups, each {before, after}, and its chance. */
function withinGroups(groups) {
  let [excess, weight, variance] = [0, 0, 0];
  for (const group of groups.filter(weightOf)) {
    const { before, after } = group;
    const both = proportion(before.count + after.count, before.total + after.total);
    excess += weightOf(group) * (after.value - before.value);
    weight += weightOf(group);
    variance += (weightOf(group) * both.value * (1 - both.value) * both.total) / (both.total - 1);
  }
  if (!variance) return { difference: 0, chance: 1 };
  return { difference: excess / weight, chance: erfc(Math.max(0, Math.abs(excess) - 0.5) / Math.sqrt(2 * variance)) };
}

/** For x ≥ 0, to seven places: Abramowitz and Stegun's 7.1.26. */
function erfc(x) {
  const t = 1 / (1 + 0.3275911 * x);
  const terms = [0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429];
  return sum(terms.map((term, at) => term * t ** (at + 1))) * Math.exp(-x * x);
}
