// Whether everything was read, what the themes leave out, and single interactions.

function coverageView(scope, { options }) {
  const { data } = scope;
  const read = data.rows.id.length;
  const reasons = new Map(data.skipped.map((row) => [data.rows.skipped[row], []]));
  for (const row of data.skipped) reasons.get(data.rows.skipped[row]).push(row);
  const reason = options.get("reason");
  const uncovered = scope.uncovered();
  const isLeftOut = new Set(uncovered);
  const outside = (topic) => topic.rows.filter((row) => isLeftOut.has(row)).length;
  const topics = data.topics.filter(outside).sort((a, b) => outside(b) - outside(a));
  const uncoveredShare = percent(ratio(uncovered.length, scope.total));
  return [
    heading("Coverage", "Every row is either used or skipped with a reason."),
    h("div.figures",
      figure("Rows read", number(read), "in the whole project"),
      figure("Used", number(data.used.length), `${percent(ratio(data.used.length, read))} of those read`),
      figure("Skipped", number(data.skipped.length), `${percent(ratio(data.skipped.length, read))} of those read`),
      figure("Under no theme", number(uncovered.length), `${uncoveredShare} of ${scope.stated}`)),
    h("div.columns.even",
      h("div.stack",
        card("Why rows were skipped", null, reasons.size
          ? table([...reasons].sort((a, b) => b[1].length - a[1].length), 20, [
            ["Reason", "name", ([name]) => h("a.item", { href: hereWith({ reason: name }) }, name)],
            ["Rows", "count", ([, rows]) => number(rows.length)],
            ["Share", "numeric", ([, rows]) => percent(rows.length / read)],
          ])
          : empty("No row was skipped.")),
        reasons.size > 0 && quotesCard(data, "Skipped rows", reasons.get(reason) ?? data.skipped,
          { aside: reasons.has(reason) && h("a.chip", { href: hereWith({ reason: null }) }, reason, h("span", "×")) })),
      h("div.stack",
        topics.length > 1 && card("Where themes cover least", null, table(topics, 5, [
          ["Topic", "name", (topic) => h("a.item", { href: hereWith({ topic: topic.id }) }, topic.label)],
          ["Under no theme", "count", (topic) => number(outside(topic))],
          ["Of the topic", "numeric", (topic) => percent(outside(topic) / scope.count(topic), 0)],
        ])),
        quotesCard(data, "Under no theme", uncovered))),
  ];
}

function interactionView({ data }, { options }) {
  const row = data.rowAt().get(options.get("id"));
  if (row === undefined) return missing(`There is no interaction ${options.get("id")}.`);
  const { id, date, skipped, origin } = data.rows;
  const everyone = new Scope(data);
  const isOwn = ([at]) => at === row;
  const stated = data.nodes.filter((node) => node.mentions.some(isOwn));
  const spans = stated.flatMap((node) => node.mentions.filter(isOwn).flatMap((mention) => mention.slice(1)));
  const counted = data.nodes.filter((node) => node.rows.includes(row));
  const details = [
    ["date", date[row] && day(date[row])],
    ...data.dimensions.filter((one) => !one.isEcho).map(({ name, values, labels, codes }) => [name, values[codes[row]] && labels[codes[row]]]),
    ["read from", origin[row]],
  ].filter(([, value]) => value);
  return [
    heading(`Interaction ${id[row]}`, skipped[row] && `Skipped: ${skipped[row]}.`, putIn(data, row)),
    columns([
      card("Text", null, h("div.quote", wording(data, row, spans, false))),
      counted.length > 0 && card("Counted under", `Shares are of ${everyone.stated}`,
        ranking(everyone, themesFirst(everyone.ranked(counted)),
          { showKind: true, extra: [data.editing && ["", "numeric", (node) => takeOut(data, node, row)]] })),
    ], details.length > 0 && card("Details", null, h("dl", details.map(([name, value]) => [h("dt", name), h("dd", value)])))),
  ];
}
