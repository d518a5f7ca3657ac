// A table whose rows can be picked. Everything is set as text, never as HTML.

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addBar(cell, { value, interval, is_faint }) {
  const track = element(cell, "div", { className: is_faint ? "sa-bar sa-bar-faint" : "sa-bar" });
  const span = (className, from, to) =>
    Object.assign(element(track, "span", { className }).style, {
      left: `${100 * from}%`,
      width: `${100 * (to - from)}%`,
    });
  span("sa-bar-value", 0, value);
  if (interval) span("sa-bar-interval", ...interval);
}

export default function ({ data, parentElement, setStateValue }) {
  const root = parentElement.querySelector(".sa-list") ?? element(parentElement, "div", { className: "sa-list" });
  const focused = root.contains(document.activeElement) && document.activeElement.value;
  const scrolled = root.scrollTop;
  root.replaceChildren();
  const table = element(root, "table");
  const head = element(element(table, "thead"), "tr");
  for (const textContent of data.headings) element(head, "th", { textContent });
  const body = element(table, "tbody");
  for (const [value, [first, ...cells]] of data.rows) {
    const row = element(body, "tr", { onclick: () => setStateValue("event", { value, at: Date.now() }) });
    const look = { textContent: first, value, dir: "auto", ariaPressed: value === data.chosen };
    const button = element(element(row, "td"), "button", look);
    if (value === focused) button.focus({ preventScroll: true });
    for (const cell of cells) {
      if (typeof cell === "string") element(row, "td", { textContent: cell });
      else addBar(element(row, "td"), cell);
    }
  }
  root.scrollTop = scrolled;
}
