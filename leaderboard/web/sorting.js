// Sorts the ranking by a column. Each group of rows keeps its place, and empty cells come last.

function sortBy(button) {
  const heading = button.parentElement;
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : "descending" in button.dataset;
  find("#ranking [aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const sign = descending ? -1 : 1;
  const inOrder = (...rows) => {
    const texts = rows.map((row) => row.cells[heading.cellIndex].dataset.value);
    if (heading.classList.contains("name")) return sign * texts[0].localeCompare(texts[1]);
    const [a, b] = texts.map(Number);
    return Number.isNaN(a) - Number.isNaN(b) || sign * (a - b);
  };
  for (const body of findAll("#ranking tbody")) {
    body.append(...findAll("[data-name]", body).sort(inOrder));
  }
}
