"use strict";
const PAGE = 100;
const FORMS_SHOWN = 8;
const byId = (id) => document.getElementById(id);
const { rows, variants } = JSON.parse(byId("lexicon-data").textContent);
const entries = rows.map(([lemma, paradigm, marks, source, tokens, gloss, forms]) => (
  { lemma, paradigm, marks, source, tokens, gloss, forms }));
const readAs = new Map(Object.entries(variants));
let found = [];

// The grammar's spelling rules hold in a search too.
function fold(text) {
  let folded = text.normalize("NFC").toLowerCase();
  for (const [written, read] of readAs) folded = folded.replaceAll(written, () => read);
  return folded;
}

// 0 for the lemma itself, then its forms, lemmas that begin so, and any other match; -1 for none.
function closeness(entry, query) {
  entry.text ??= fold(`${entry.lemma}\n; ${entry.forms} ; ${entry.gloss}`);
  const { text } = entry;
  if (!text.includes(query)) return -1;
  if (text.startsWith(`${query}\n`)) return 0;
  if (text.includes(`; ${query} `) || text.includes(`; ${query};`)) return 1;
  return text.startsWith(query) ? 2 : 3;
}

function search() {
  const query = fold(byId("search").value.trim());
  const source = byId("source").value;
  const paradigm = byId("paradigm").value;
  const groups = [[], [], [], []];
  for (const entry of entries) {
    if ((!source || entry.source === source) && (!paradigm || entry.paradigm === paradigm)) {
      groups[query ? closeness(entry, query) : 0]?.push(entry);
    }
  }
  found = groups.flat();
  byId("found").textContent = `${found.length.toLocaleString("en")} of ${entries.length.toLocaleString("en")}`;
  byId("entries").replaceChildren();
  showMore();
}

function showMore() {
  const body = byId("entries");
  body.append(...found.slice(body.rows.length, body.rows.length + PAGE).map(draw));
  byId("more").hidden = body.rows.length === found.length;
}

// Strings become text nodes, never markup.
function make(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function draw(entry) {
  const link = make("a", entry.paradigm);
  link.href = `#${encodeURIComponent(`paradigm-${entry.paradigm}`)}`;
  link.onclick = () => { byId(`paradigm-${entry.paradigm}`).open = true; };
  const tokens = entry.tokens ? entry.tokens.toLocaleString("en") : "";
  const paradigm = entry.source === "words" ? entry.paradigm : link;
  const cells = [make("b", entry.lemma), paradigm, entry.marks, entry.source, tokens, entry.gloss, evidence(entry)];
  const row = make("tr", ...cells.map((cell) => make("td", cell)));
  row.cells[4].className = "number";
  return row;
}

function evidence(entry) {
  const forms = entry.forms.split("; ").map((form) => form.replace(" ", "\u00a0"));
  const shown = make("span", forms.slice(0, FORMS_SHOWN).join(", "));
  if (forms.length > FORMS_SHOWN) {
    const button = make("button", `${forms.length - FORMS_SHOWN} more`);
    button.onclick = () => shown.replaceChildren(forms.join(", "));
    shown.append(" ", button);
  }
  return shown;
}

for (const id of ["search", "source", "paradigm"]) byId(id).addEventListener("input", search);
byId("more").addEventListener("click", showMore);
search();
