// The page's data, and ways to make elements. Text from the net only ever goes into the page
// through textContent.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const grouped = (number) => number.toLocaleString("en-US");
const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
const clamp = (number, least, most) => Math.max(least, Math.min(number, most));

const data = JSON.parse(byId("data").textContent);

function make(tag, text = "", className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  element.className = className;
  return element;
}

function makeSvg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.textContent = text;
  return element;
}

function makeCell(...contents) {
  const cell = make("td");
  cell.append(...contents);
  return cell;
}

function makeRow(heading, cells) {
  const row = make("tr");
  row.append(Object.assign(make("th", heading), { scope: "row" }), ...cells);
  return row;
}

// A map from each key to the items that have it, in their order.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) {
      groups.set(key, []);
    }
    groups.get(key).push(item);
  }
  return groups;
}
