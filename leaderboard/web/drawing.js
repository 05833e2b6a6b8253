// Hands each chart that Python described to Vega.

const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

const drawings = new Map(); // Vega's view in each holder
let drawn = Promise.resolve(); // settles when no chart is waiting

function unpacked(id) {
  const bytes = Uint8Array.from(atob(find(id).textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

const vegaLoaded = unpacked("#packed-vega").then((source) => {
  const text = `(() => {${source}\n})();`; // its short names must not become globals
  document.head.append(Object.assign(document.createElement("script"), { text }));
});

// One at a time, with a pause between them, so that the page keeps answering.
function drawWithin(element) {
  for (const holder of findAll(".chart", element)) {
    drawn = drawn.then(() => holder.isConnected && draw(holder)).catch(reportError);
  }
}

async function draw(holder) {
  await vegaLoaded;
  await new Promise((resolve) => setTimeout(resolve));
  for (const [other, view] of drawings) {
    if (other !== holder && other.isConnected) continue;
    view.finalize();
    drawings.delete(other);
  }
  const panel = holder.panel ?? DATA.panels[holder.dataset.panel];
  if (!panel || !holder.isConnected) return;
  const unpressed = findAll("[aria-pressed=false]", holder.closest(".card"));
  const hidden = new Set(unpressed.map((button) => Number(button.dataset.entry)));
  const specification = {
    ...DATA.charts[panel.chart],
    data: { values: panel.rows.filter((row) => !hidden.has(row.entry)) },
    params: DATA.parameters,
    config: DATA.look,
    width: holder.clientWidth,
    height: holder.clientHeight,
    autosize: { type: "fit", contains: "padding" },
    padding: 2,
  };
  // `ast` has Vega interpret its expressions, since the page forbids compiling text into code.
  const options = { actions: false, renderer: "svg", ast: true, defaultStyle: false };
  const { view } = await vegaEmbed(holder, structuredClone(specification), options);
  view.addEventListener("click", (_, item) => {
    const { entry, rival } = item?.datum ?? {};
    if (rival !== undefined && rival !== entry) showPair(DATA.entries[entry], DATA.entries[rival]);
  });
  drawings.set(holder, view);
}

function highlight(card, entry) {
  for (const holder of findAll(".chart", card)) {
    drawings.get(holder)?.signal("focus", entry).runAsync();
  }
}
