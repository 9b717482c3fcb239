// Requests to the server, which only the served page makes.

/** The server wants the token of the page's own address with every request. */
function apiAddress(path, options = {}) {
  const token = new URLSearchParams(location.search).get("token");
  return `api/${path}?${new URLSearchParams({ ...options, token })}`;
}

async function send(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(apiAddress(path), request).catch(() => {
    throw new Error("The server does not answer. Start `entailgraph explore` again, then retry.");
  });
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({ error: "The server failed. Its terminal says why." }))).error);
}

const post = async (path, body = {}) => (await send(path, body)).json();

/** Blocks the page until `work` is done. */
async function waitingFor(text, work) {
  const waiting = h("dialog.waiting", { oncancel: (event) => event.preventDefault() }, h("div.spinner"), text);
  document.body.append(waiting);
  waiting.showModal();
  try {
    return await work;
  } finally {
    waiting.close();
    waiting.remove();
  }
}

function announce(text, ...actions) {
  fill(byId("notice"), h("div", h("span", text), actions, button("Dismiss", () => fill(byId("notice")), ".plain")));
}

const announceError = (error) => announce(error.message);

function download(label, extension, node) {
  return h("a", { href: apiAddress(`export/${extension}`, node ? { node: node.id } : {}), download: true }, label);
}

/** The file has the quotes that the filters leave. */
function downloadQuotes(scope, node) {
  async function save() {
    const ids = scope.rowsOf(node).map((row) => scope.data.rows.id[row]);
    const href = URL.createObjectURL(await (await send("quotes", { node: node.id, ids })).blob());
    h("a", { href, download: `${scope.data.title}-${node.id}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return button("CSV", () => waitingFor("Masking the quotes…", save()).catch(announceError), ".plain");
}

function shareDialog() {
  const format = (label, extension, detail) => h("p.format", download(label, extension), h("span.muted", detail));
  dialog("Share", [
    format("Report (HTML)", "html", "These views in one read-only file that works offline."),
    h("p.format", h("a", { href: apiAddress("brief"), download: true }, "Brief (HTML)"), h("span.muted", "One page to print.")),
    format("Workbook (XLSX)", "xlsx", "The themes, topics, quotes and every row."),
    format("Statements (CSV)", "csv", "Every theme and statement with its count and share."),
    format("Drawing (SVG)", "svg", "The first themes and what lies under them."),
    note("Exports cover the whole project, whatever the filters. Names, addresses and numbers are masked, and "
      + "personal columns are left out. Masking misses some names, so read a file before you send it."),
  ]);
}
