"use strict";
// It only moves rows that the page already holds, so no document's text is ever parsed as markup.
const STEP = 500;
document.documentElement.classList.add("loading");

addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  const [list, controls, find, show, sort, count, more] =
    ["documents", "controls", "find", "show", "sort", "count", "more"].map(id => document.getElementById(id));
  const rows = [...list.children].map((element, rank) => ({
    element,
    rank,
    text: element.textContent.toLowerCase(),
    path: element.querySelector("bdi").textContent,
    defects: -(element.dataset.defects ?? 0),
    inherited: -(element.dataset.inherited ?? 0),
  }));
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  const has = (element, selector) => element.matches(selector) || element.querySelector(selector);

  function draw(most = STEP) {
    const words = find.value.toLowerCase().split(/\s+/), key = sort.value;
    const found = rows
      .filter(row => words.every(word => row.text.includes(word)))
      .filter(row => !show.value || has(row.element, show.value))
      .sort((a, b) => key === "path" ? byName(a.path, b.path) : a[key] - b[key]);
    list.replaceChildren(...found.slice(0, most).map(row => row.element));
    more.hidden = found.length <= most;
    count.textContent = `${found.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`
      + (more.hidden ? "" : `; the first ${most.toLocaleString("en")} are shown`);
  }

  for (const option of [...show.options]) {
    if (option.value && !list.querySelector(option.value)) option.remove();
  }
  controls.hidden = false;
  controls.addEventListener("input", () => draw());
  more.firstElementChild.addEventListener("click", () => draw(list.children.length + STEP));
  addEventListener("beforeprint", () => draw(Infinity));
  // On the way back from a report, the browser restores the controls only after the page has loaded.
  addEventListener("pageshow", event => event.persisted || setTimeout(draw));
  draw();
});
