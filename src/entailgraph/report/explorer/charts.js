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

function sparkline(scope, item) {
  if (scope.count(item) < FEWEST_FOR_A_TREND) return null;
  const series = scope.calendar().series(item);
  const most = largest(series.map((one) => one.value));
  const points = series.map((one, at) => `${2 + (at * 76) / (series.length - 1)},${22 - 19 * ratio(one.value, most)}`);
  const label = `Share by ${scope.calendar().period.name}: ${series.map((one) => percent(one.value, 0)).join(", ")}`;
  return svg(`svg.sparkline.${item.kind}`, { viewBox: "0 0 80 24", role: "img", "aria-label": label },
    svg("polygon.band", { points: ["2,23", ...points, "78,23"].join(" ") }),
    svg("polyline.line", { points: points.join(" ") }));
}

function trendChart(scope, item) {
  const { starts, period, series: seriesOf } = scope.calendar();
  const series = seriesOf(item);
  const [left, right, top, bottom] = [42, 400, 10, 138];
  // A thinly filled period has a huge interval, which must not flatten the line.
  const highs = series.map((one) => one.high).sort((a, b) => a - b);
  const needed = Math.max(highs[Math.floor(highs.length * 0.75)], ...series.map((one) => one.value));
  const most = [0.002, 0.01, 0.02, 0.04, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8].find((step) => step >= needed) ?? 1;
  const x = (at) => left + (at * (right - left)) / (series.length - 1);
  const y = (share) => bottom - Math.min(1, share / most) * (bottom - top);
  const points = (part) => series.map((one, at) => `${x(at)},${y(one[part])}`);
  const name = (at) => day(starts[at], period.parts);
  const labelEvery = Math.ceil(series.length / 6);
  return svg(`svg.trend.${item.kind}`, { viewBox: "0 0 430 162", role: "img", "aria-label": `Share by ${period.name}` },
    [0, most / 2, most].map((share) => [
      svg("line.grid", { x1: left, x2: right, y1: y(share), y2: y(share) }),
      svg("text", { x: left - 8, y: y(share) + 4, "text-anchor": "end" }, percent(share, most < 0.02 ? 1 : 0)),
    ]),
    svg("polygon.band", { points: [...points("high"), ...points("low").reverse()].join(" ") }),
    svg("polyline.line", { points: points("value").join(" ") }),
    series.map((one, at) => [
      svg("circle", { cx: x(at), cy: y(one.value), r: 3.5 }, svg("title", `${name(at)}: ${described(one)}`)),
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
