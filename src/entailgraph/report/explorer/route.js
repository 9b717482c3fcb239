// The address holds the whole state, as #/view/id?filters, so that any view can be linked to.

const isFilter = (key) => key.startsWith("is.") || ["question", "topic", "rating", "language", "from", "to"].includes(key);

function currentRoute() {
  const [, view, id, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s);
  const options = new URLSearchParams(query);
  const filters = new URLSearchParams([...options].filter(([key]) => isFilter(key)));
  return { view: view || "overview", id, options, filters };
}

/** An address that keeps the filters. Each option is a value, a list, or null to remove it. */
function address(path, options = {}, base = state.route.filters) {
  const query = new URLSearchParams(base);
  for (const [key, values] of Object.entries(options)) {
    query.delete(key);
    for (const value of [values ?? []].flat()) query.append(key, value);
  }
  return `#/${path}${`${query}` && `?${query}`}`;
}

const addressOf = (item, filters) => address(`${item.view}/${item.id}`, {}, filters);

function hereWith(options) {
  const { view, id, options: base } = state.route;
  return address(id ? `${view}/${id}` : view, options, base);
}

function go(target) {
  if (location.hash === target) render();
  else location.hash = target;
}
