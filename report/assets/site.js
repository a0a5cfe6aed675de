"use strict";

function setUpFilters(form) {
  const rows = [...document.querySelectorAll("#findings tbody tr")];
  const selects = [...form.querySelectorAll("select")];
  for (const select of selects) {
    const values = new Set(rows.map((row) => row.dataset[select.name]));
    for (const value of [...values].sort()) select.add(new Option(value));
  }
  const apply = () => {
    const text = form.elements.text.value.toLowerCase();
    for (const row of rows) {
      row.hidden =
        !row.textContent.toLowerCase().includes(text) ||
        selects.some((select) => select.value && select.value !== row.dataset[select.name]);
    }
    form.elements.count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  form.addEventListener("input", apply);
  form.addEventListener("change", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  apply();
}

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return cell.dataset.order ?? cell.textContent;
  };
  const { compare } = new Intl.Collator("en", { numeric: true });
  const body = heading.closest("table").tBodies[0];
  body.append(...[...body.rows].sort((left, right) => direction * compare(key(left), key(right))));
}

async function copyReport(button) {
  const report = document.getElementById("report");
  try {
    await navigator.clipboard.writeText(report.value);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP may not use the clipboard.
    report.closest("details").open = true;
    report.select();
    button.textContent = "Selected below: press Ctrl+C";
  }
}

document.querySelectorAll("#filters").forEach(setUpFilters);
for (const heading of document.querySelectorAll(".sortable th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
document.getElementById("copy")?.addEventListener("click", (event) => copyReport(event.target));
