"use strict";

// The view of the front page is its URL's fragment, such as #target=rvv&sort=Hits&order=descending.
const readView = () => new URLSearchParams(location.hash === "#all" ? "" : location.hash.slice(1));

function changeView(changes) {
  const view = readView();
  for (const [name, value] of Object.entries(changes)) {
    if (value) view.set(name, value);
    else view.delete(name);
  }
  history.replaceState({}, "", `#${String(view) || "all"}`);
  showView();
}

const wordsOf = (view) => (view.get("text") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
const hasWhole = (text, word) => new RegExp(`(?<!\\w)${word.replace(/\W/g, "\\$&")}(?!\\w)`).test(text);
const startsAnId = (row, word) => word.length >= 4 && row.dataset.ids.split(" ").some((id) => id.startsWith(word));

// Rows whose title has the words come first, and the others keep their rank.
function rankRows(view) {
  for (const body of document.querySelectorAll(".findings tbody")) {
    const rows = [...body.rows];
    rows.forEach((row, index) => (row.dataset.rank ??= index));
    const score = ({ cells }) => {
      const title = cells[0].textContent.toLowerCase();
      return wordsOf(view).reduce((sum, word) => sum + title.includes(word) + hasWhole(title, word), 0);
    };
    body.append(...rows.sort((left, right) => score(right) - score(left) || left.dataset.rank - right.dataset.rank));
  }
}

function filterRows(form, view) {
  const rows = [...document.querySelectorAll(".findings tbody tr")];
  const selects = [...form.querySelectorAll("select")];
  for (const select of selects) {
    const wanted = view.get(select.name) ?? "";
    const values = new Set([wanted, ...rows.map((row) => row.dataset[select.name])]);
    select.length = 1;
    for (const value of [...values].filter(Boolean).sort()) select.add(new Option(value));
    select.value = wanted;
  }
  form.elements.text.value = view.get("text") ?? "";
  const words = wordsOf(view);
  for (const row of rows) {
    const cells = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    const source = row.dataset.words.toLowerCase();
    row.hidden =
      !words.every((word) => cells.includes(word) || hasWhole(source, word) || startsAnId(row, word)) ||
      selects.some((select) => select.value && select.value !== row.dataset[select.name]);
  }
  const shown = rows.filter((row) => !row.hidden);
  form.elements.count.value = `${shown.length} of ${rows.length}`;
  document.getElementById("none").hidden = shown.length > 0;
  if (shown.length < rows.length) {
    for (const row of shown) row.closest("details")?.toggleAttribute("open", true);
  }
}

function sortRows(view) {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const order = view.get("order") === "descending" ? "descending" : "ascending";
  for (const heading of document.querySelectorAll(".findings th")) {
    heading.ariaSort = heading.textContent === view.get("sort") ? order : null;
    if (!heading.ariaSort) continue;
    const key = ({ cells }) => cells[heading.cellIndex].dataset.order ?? cells[heading.cellIndex].textContent;
    const body = heading.closest("table").tBodies[0];
    const direction = order === "ascending" ? 1 : -1;
    body.append(...[...body.rows].sort((left, right) => direction * compare(key(left), key(right))));
  }
}

function showView() {
  filterRows(document.forms.filters, readView());
  rankRows(readView());
  sortRows(readView());
}

function setUpFrontPage(form) {
  form.addEventListener("input", ({ target }) => changeView({ [target.name]: target.value }));
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const heading of document.querySelectorAll(".findings th")) {
    heading.addEventListener("click", () => {
      const sort = heading.textContent;
      const descends = heading.ariaSort ? heading.ariaSort === "ascending" : ["Hits", "First seen"].includes(sort);
      changeView({ sort, order: descends ? "descending" : "" });
    });
  }
  const links = [...document.querySelectorAll("a")];
  const parts = [...document.querySelectorAll("details")];
  links.forEach((link, number) => (link.dataset.number = number));
  const showList = () => {
    showView();
    document.getElementById("all").scrollIntoView();
    form.elements.status.focus({ preventScroll: true });
  };
  // Back returns to the link that was followed, with what was open then.
  const restore = () => {
    showView();
    for (const number of history.state?.open ?? []) parts[number].open = true;
    const left = links[history.state?.left];
    left?.scrollIntoView({ block: "center" });
    left?.focus({ preventScroll: true });
    if (!left && location.hash) showList();
  };
  addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    const open = parts.flatMap((part, number) => (part.open ? [number] : []));
    history.replaceState({ left: link.dataset.number, open }, "");
    if (!link.getAttribute("href").startsWith("#")) return;
    // The fragment may be the current one, and then the browser would do nothing.
    event.preventDefault();
    history.pushState({}, "", link.hash);
    showList();
  });
  addEventListener("hashchange", restore);
  restore();
}

// A column that says nothing gives its room to the others.
function hideEmptyColumns(table) {
  for (const heading of table.tHead.rows[0].cells) {
    const cells = [...table.tBodies[0].rows].map((row) => row.cells[heading.cellIndex]);
    if (cells.length && cells.every((cell) => !cell.textContent)) for (const cell of [heading, ...cells]) cell.hidden = true;
  }
}

async function copy(button, source) {
  button.dataset.label ??= button.textContent;
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
  try {
    await navigator.clipboard.writeText(`${source.textContent}\n`);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP may not use the clipboard.
    source.closest("details")?.toggleAttribute("open", true);
    getSelection().selectAllChildren(source);
    button.textContent = "Selected: press Ctrl+C";
  }
}

document.querySelectorAll(".findings").forEach(hideEmptyColumns);
document.querySelectorAll("#filters").forEach(setUpFrontPage);
for (const button of document.querySelectorAll("#copy, .copy")) {
  const source = button.closest("section")?.querySelector("pre") ?? document.getElementById("report");
  button.addEventListener("click", () => copy(button, source));
}
for (const link of document.querySelectorAll("a[download]")) {
  const text = link.closest("section").querySelector("pre").textContent;
  link.href = URL.createObjectURL(new Blob([text, "\n"]));
}
