"use strict";

// Strings are appended as text nodes, so nothing that a user or the data says becomes markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function warning(text) {
  return Object.assign(element("p", text), { className: "warning" });
}

function table(rows) {
  const line = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  const body = rows.map((row) => line("td", Object.values(row)));
  return rows.length ? element("table", line("th", Object.keys(rows[0])), ...body) : "";
}

const views = {
  check: ({ label, confidence }) => [
    element("p", element("strong", label), ` ${confidence.toFixed(2)}`),
  ],
  match: ({ matches }) => [
    matches.length ? "" : element("p", "No known issue."),
    table(matches.map(({ score, issue, text, solution, passage }) => (
      { score: score.toFixed(2), issue: `${issue}: ${text}`, solution, passage }
    ))),
  ],
  ask: ({ rows, query, warnings, patterns }) => [
    ...warnings.map(warning),
    query && !rows.length ? element("p", "Nothing in the data fits.") : table(rows),
    table(patterns.map(({ pattern, relation, score }) => (
      { pattern, relation, score: score.toFixed(2) }
    ))),
    query ? element("pre", query) : "",
  ],
};

async function send(form) {
  const token = document.querySelector("#token input").value.trim();
  const response = await fetch(form.id, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify(Object.fromEntries(new FormData(form))),
  });
  const body = await response.json();
  return response.ok ? views[form.id](body) : [warning(body.error)];
}

const inputsOf = (form) => `${new URLSearchParams(new FormData(form))}`;

// A result stands only under the inputs that it is for.
for (const form of document.forms) {
  form.addEventListener("input", () => form.querySelector(".result").replaceChildren());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    const asked = inputsOf(form);
    const shown = await send(form).catch(() => [warning("The server did not answer.")]);
    if (inputsOf(form) === asked) form.querySelector(".result").replaceChildren(...shown);
    button.disabled = false;
  });
}

fetch("health").then((response) => response.json()).then(({ jobs, needs_token }) => {
  document.querySelector("#token").hidden = !needs_token;
  for (const form of [...document.forms].filter(({ id }) => !jobs.includes(id))) {
    form.querySelector("fieldset").hidden = true;
    form.querySelector(".absent").hidden = false;
  }
});
