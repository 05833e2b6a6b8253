// Shows the view that the address names. Python computed them all, and escaped their HTML.

let DATA, offered, shownView;

const menus = () => [...find("#filters").elements];
const viewOf = (filters) =>
  DATA.views[offered.get(JSON.stringify(menus().map(({ name }) => filters[name] ?? null)))];

// The filters that have a view, the pair, and a complaint about anything else in the address.
function readAddress() {
  const [filters, pair, complaints] = [{}, {}, []];
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) {
    const asked = `“${name}=${value}” is ignored`;
    const menu = menus().find((each) => each.name === name);
    if (name === "a" || name === "b") {
      if (DATA.entries.includes(value)) pair[name] = value;
      else complaints.push(`${asked}: there is no such strategy.`);
    } else if (DATA.implied[name] === value) {
      continue;
    } else if (!menu) {
      complaints.push(`${asked}: this page has no such filter.`);
    } else if (![...menu.options].some((option) => value && option.value === value)) {
      complaints.push(`${asked}: the menu has no such choice.`);
    } else if (viewOf({ ...filters, [name]: value })) {
      filters[name] = value;
    } else {
      complaints.push(`${asked}: this page has no view that combines it with the other filters.`);
    }
  }
  return { filters, pair, complaints };
}

function update() {
  const { filters, pair, complaints } = readAddress();
  for (const menu of menus()) menu.value = filters[menu.name] ?? "";
  Object.assign(find("#ignored"), { textContent: complaints.join(" "), hidden: !complaints.length });
  const view = viewOf(filters);
  const changed = view !== shownView;
  if (changed) {
    find("#answer").innerHTML = view.answer;
    find("#details").innerHTML = view.details;
  }
  shownView = view;
  drawPair(filters, pair);
  const stale = find(changed ? "#details" : "#pair");
  if (stale) drawWithin(stale);
}

// The changes come first in the address, so that they win if not everything can be combined.
function go(changes) {
  const { filters, pair } = readAddress();
  const all = Object.entries({ ...changes, ...filters, ...pair, ...changes });
  history.pushState({ scrollY }, "", `#${new URLSearchParams(all.filter(([, value]) => value))}`);
  update();
}

function showPair(a, b) {
  go({ a, b });
  find("#pair").scrollIntoView();
}

function onChange({ target }) {
  if (target.form) go({ [target.name]: target.value });
  else if (target.dataset.side) go({ a: find("[data-side=a]").value, b: find("[data-side=b]").value });
  else if ("gallery" in target.dataset) {
    const shown = find(".shown", target.closest("section"));
    shown.innerHTML = DATA.fragments[target.value];
    drawWithin(shown);
  }
}

function onClick({ target }) {
  const button = target.closest("button");
  if (button?.closest("#ranking")) sortBy(button);
  else if (button?.id === "to-files") find("#files").scrollIntoView();
  else if (button?.dataset.entry) {
    button.ariaPressed = String(button.ariaPressed === "false");
    drawWithin(button.closest("figure"));
  }
}

function onPointer({ target, type }) {
  const button = target.closest("[data-entry]");
  const pointed = type === "pointerover" && button?.ariaPressed === "true";
  if (button) highlight(button.closest("figure"), pointed ? Number(button.dataset.entry) : -1);
}

// The browser would restore the position before the address's view has its height.
function keepScrollPosition() {
  let timer;
  history.scrollRestoration = "manual";
  if (history.state) scrollTo(0, history.state.scrollY);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState({ scrollY }, ""), 100);
  });
}

const ready = unpacked("#packed-data").then((text) => {
  DATA = JSON.parse(text);
  offered = new Map(DATA.offered.map(([values, view]) => [JSON.stringify(values), view]));
  update();
  for (const section of findAll("main > section, #scores")) drawWithin(section);
  keepScrollPosition();

  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) drawWithin(document);
    width = innerWidth;
  });
  addEventListener("popstate", update);
  addEventListener("change", onChange);
  addEventListener("click", onClick);
  for (const type of ["pointerover", "pointerout"]) document.body.addEventListener(type, onPointer);
});
