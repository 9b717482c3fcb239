// The filter bar and its dialog.

const MOST_CHOICES = 100;

function filterBar(data) {
  const { filters } = state.route;
  const chip = (key, text) => filters.has(key) && h("a.chip",
    { href: hereWith({ [key]: null }), "aria-label": `Remove the filter ${text}` }, text, h("span", "×"));
  return [
    button("+ Filter", () => filterDialog(data)),
    data.dimensions.map(({ key, name, values, labels }) => {
      const chosen = filters.getAll(key).map((value) => labels[values.indexOf(value)] ?? value);
      return chip(key, `${name}: ${chosen.join(", ")}`);
    }),
    ["from", "to"].map((key) => chip(key, `${key} ${filters.get(key)}`)),
  ];
}

function filterDialog(data) {
  const { filters } = state.route;
  const everyone = new Scope(data, new URLSearchParams());
  const dimensions = data.dimensions.filter((one) => one.size > 1);
  const chosen = new Map(dimensions.map(({ key }) => [key, new Set(filters.getAll(key))]));
  const current = () => dimensions[picker.selectedIndex];

  function list() {
    const dimension = current();
    const wanted = folded(narrowing.value);
    const groups = groupsOf(everyone, dimension).filter((group) => folded(group.label).includes(wanted));
    fill(choices,
      groups.slice(0, MOST_CHOICES).map(({ value, label, total }) => (
        choice("checkbox", "value", value, label, number(total), chosen.get(dimension.key).has(value)))),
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
  const dateField = (name, label) => h("label.field", label, h("input", { type: "date", name, value: filters.get(name) }));
  if (dimensions.length) list();

  dialog("Filter interactions", [
    dimensions.length > 0 && [h("div.pair", picker, narrowing), choices],
    data.hasDates && h("div.pair", dateField("from", "From"), dateField("to", "To")),
    !dimensions.length && !data.hasDates && empty("These interactions have no dates or columns to filter by."),
  ], "Apply", (form) => go(hereWith({
    ...Object.fromEntries([...chosen].map(([key, values]) => [key, [...values]])),
    from: form.get("from") || null,
    to: form.get("to") || null,
  })));
}
