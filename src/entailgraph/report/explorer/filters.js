// The filter bar and its dialog.

const MOST_CHOICES = 100;

function filterBar(data) {
  const { filters } = state.route;
  const chip = (key, text) => filters.has(key) && h("a.chip",
    { href: hereWith({ [key]: null }), "aria-label": `Remove the filter ${text}` }, text, h("span", "×"));
  return [
    button("+ Filter", () => filterDialog(data)),
    data.filterable.map(({ key, name, values, labels }) => {
      const chosen = filters.getAll(key).map((value) => labels[values.indexOf(value)] ?? value);
      return chip(key, `${name}: ${chosen.join(", ")}`);
    }),
    ["from", "to"].map((key) => chip(key, `${key} ${filters.get(key)}`)),
  ];
}

/** An address can come from a page with more columns than this one has. */
function ignoredNotice({ data, ignored }) {
  const names = ignored.map((key) => `“${key.replace(/^is\./, "")}”`).join(", ");
  return ignored.length > 0 && h("p.banner.warning", { role: "alert" },
    `This ${data.editing ? "project" : "report"} has no ${names} to filter by. The figures here ignore that filter.`,
    h("a", { href: hereWith(Object.fromEntries(ignored.map((key) => [key, null]))) }, "Remove it"));
}

function filterDialog(data) {
  const { filters } = state.route;
  const dimensions = data.filterable.filter((one) => filters.has(one.key) || (one.size > 1 && !one.isEcho && one !== data.titles));
  const chosen = new Map(dimensions.map(({ key }) => [key, new Set(filters.getAll(key))]));
  const current = () => dimensions[picker.selectedIndex];
  const dates = Object.fromEntries(["from", "to"].map((name) => [name, h("input", { type: "date", value: filters.get(name), onchange: list })]));
  const options = () => ({
    ...Object.fromEntries([...chosen].map(([key, values]) => [key, [...values]])),
    from: dates.from.value || [],
    to: dates.to.value || [],
  });

  /** Each value's count is what choosing it would leave, given the other filters. */
  function list() {
    const dimension = current();
    if (!dimension) return;
    const others = Object.entries(options()).flatMap(([key, values]) => (key === dimension.key ? [] : [values].flat().map((one) => [key, one])));
    const counted = groupsOf(new Scope(data, new URLSearchParams(others)), dimension);
    const ticked = chosen.get(dimension.key);
    const emptied = [...ticked].filter((value) => !counted.some((group) => group.value === value))
      .map((value) => ({ value, label: dimension.labels[dimension.values.indexOf(value)] ?? value, total: 0 }));
    const groups = [...emptied, ...counted].filter((group) => folded(group.label).includes(folded(narrowing.value)));
    fill(choices,
      groups.slice(0, MOST_CHOICES).map(({ value, label, total }) => choice("checkbox", "value", value, label, number(total), ticked.has(value))),
      !groups.length && empty("None, with the other filters."),
      groups.length > MOST_CHOICES && note(`${number(groups.length - MOST_CHOICES)} more. Type to find them.`));
  }
  function switchColumn() {
    narrowing.value = "";
    list();
  }
  function toggle({ target }) {
    chosen.get(current().key)[target.checked ? "add" : "delete"](target.value);
  }
  const picker = h("select", { "aria-label": "Column", onchange: switchColumn },
    dimensions.map(({ name }) => h("option", name)));
  const narrowing = h("input", { type: "search", placeholder: "Find a value", "aria-label": "Find a value", oninput: list });
  const choices = h("div.choices", { onchange: toggle });
  list();

  dialog("Filter interactions", [
    dimensions.length > 0 && [h("div.pair", picker, narrowing), choices],
    data.hasDates && h("div.pair", h("label.field", "From", dates.from), h("label.field", "To", dates.to)),
    !dimensions.length && !data.hasDates && empty("These interactions have no dates or columns to filter by."),
  ], "Apply", () => {
    if (dates.to.value && dates.from.value > dates.to.value) throw new Error("From is after To. Swap the dates, or clear one.");
    go(hereWith(options()));
  });
}
