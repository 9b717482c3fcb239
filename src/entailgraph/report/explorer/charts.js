// Small charts. Each has its figures beside it or in its label.

const along = (share) => `${Math.max(0, Math.min(1, share)) * 100}%`;
const interval = (share) => `${(100 * share.low).toFixed(1)}–${percent(share.high)}`;
const described = (share) =>
  `${number(share.count)} of ${number(share.total)}, ${percent(share.value)} (95% interval ${interval(share)})`;

function bar(share, kind) {
  return h(`div.bar.${kind}`, { "aria-hidden": "true" }, h("div", { style: { width: along(share) } }));
}

/** A dot with its interval, on a scale from `least` to `most`, with a tick at `reference`. */
function range(estimate, least, most, reference, kind) {
  const place = (value) => ratio(value - least, most - least);
  const width = along(place(estimate.high) - place(estimate.low));
  return h(`div.range.${kind}`, { "aria-hidden": "true" },
    h("div.reference", { style: { left: along(place(reference)) } }),
    h("div.span", { style: { left: along(place(estimate.low)), width } }),
    h("div.dot", { style: { left: along(place(estimate.value)) } }));
}

/** The places of the periods that hold interactions, in unbroken runs. */
function runsOf(series) {
  const runs = [];
  series.forEach((one, at) => {
    if (one.total && !series[at - 1]?.total) runs.push([]);
    if (one.total) runs.at(-1).push(at);
  });
  // A lone point is drawn twice, which makes it a dot.
  return runs.map((run) => (run.length > 1 ? run : [...run, ...run]));
}

function sparkline(scope, item) {
  if (scope.count(item) < FEWEST_FOR_A_TREND) return null;
  const series = scope.calendar().series(item);
  const most = largest(series.map((one) => one.value));
  const x = (at) => 2 + (at * 76) / (series.length - 1);
  const points = (run) => run.map((at) => `${x(at)},${22 - 19 * ratio(series[at].value, most)}`).join(" ");
  const label = `Share by ${scope.calendar().period.name}: ${series.map((one) => (one.total ? percent(one.value, 0) : "none")).join(", ")}`;
  return svg(`svg.sparkline.${item.kind}`, { viewBox: "0 0 80 24", role: "img", "aria-label": label },
    runsOf(series).map((run) => [
      svg("polygon.band", { points: `${x(run[0])},23 ${points(run)} ${x(run.at(-1))},23` }),
      svg("polyline.line", { points: points(run) }),
    ]));
}

function trendChart(scope, item) {
  const { starts, period, series: seriesOf } = scope.calendar();
  const series = seriesOf(item);
  const [left, right, top, bottom] = [42, 400, 10, 138];
  // A thinly filled period has a huge interval, which must not flatten the line.
  const highs = series.filter((one) => one.total).map((one) => one.high).sort((a, b) => a - b);
  const needed = Math.max(highs[Math.floor(highs.length * 0.75)], largest(series.map((one) => one.value)));
  const most = [0.002, 0.01, 0.02, 0.04, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8].find((step) => step >= needed) ?? 1;
  const x = (at) => left + (at * (right - left)) / (series.length - 1);
  const y = (share) => bottom - Math.min(1, share / most) * (bottom - top);
  const points = (run, part) => run.map((at) => `${x(at)},${y(series[at][part])}`);
  const name = (at) => day(starts[at], period.parts);
  const labelEvery = Math.ceil(series.length / 6);
  return svg(`svg.trend.${item.kind}`, { viewBox: "0 0 430 162", role: "img", "aria-label": `Share by ${period.name}` },
    [0, most / 2, most].map((share) => [
      svg("line.grid", { x1: left, x2: right, y1: y(share), y2: y(share) }),
      svg("text", { x: left - 8, y: y(share) + 4, "text-anchor": "end" }, percent(share, most < 0.02 ? 1 : 0)),
    ]),
    runsOf(series).map((run) => [
      svg("polygon.band", { points: [...points(run, "high"), ...points(run, "low").reverse()].join(" ") }),
      svg("polyline.line", { points: points(run, "value").join(" ") }),
    ]),
    series.map((one, at) => [
      one.total > 0 && svg("circle", { cx: x(at), cy: y(one.value), r: 3.5 }, svg("title", `${name(at)}: ${described(one)}`)),
      at % labelEvery === 0 && svg("text", { x: x(at), y: 157, "text-anchor": "middle" }, name(at)),
    ]));
}

/** A badge for a weighed test, such as "Rising" or "Possibly higher", or nothing. */
function verdict(test, up, down) {
  if (!test || test.evidence === "none") return null;
  const [arrow, word] = test.difference > 0 ? ["↑", up] : ["↓", down];
  const words = test.evidence === "clear" ? word : `Possibly ${word.toLowerCase()}`;
  return h(`span.badge.${test.evidence}`, `${arrow} ${words}`);
}
