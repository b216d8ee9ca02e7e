// The lists and tables beside and below the drawing.

const LISTED_STEPS = 300;
const LISTED_COLOURS = 40;

function showStatus() {
  const step = lastStep();
  const name = currentTest()?.name ?? "There is no test";
  const remark = step?.isRefused ? " (the system must refuse it)" : "";
  byId("status").replaceChildren(
    make("span", `${name}, step ${playback.position} of ${currentSteps().length}: `),
    make("strong", step?.text ?? "the initial marking"),
    remark,
  );
}

function makeStepItem(position) {
  const { text, isRefused } = stepAt(position);
  const item = make("li", text, isRefused ? "refused" : "");
  item.classList.toggle("repeated", position >= (currentTest().loop ?? Infinity));
  item.onclick = () => {
    pause();
    goTo(position + 1);
  };
  return item;
}

function showSteps() {
  const length = currentSteps().length;
  const first = clamp(playback.position - LISTED_STEPS / 2, 0, length - LISTED_STEPS);
  const count = Math.min(length - first, LISTED_STEPS);
  const items = Array.from({ length: count }, (_, offset) => makeStepItem(first + offset));
  const list = byId("steps");
  list.start = first + 1;
  list.replaceChildren(...items);
  const current = items[playback.position - 1 - first];
  current?.setAttribute("aria-current", "step");
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
}

const tokenText = (token, count) => (count > 1 ? `${count}\`${colourOf(token)}` : colourOf(token));

// A long token is wrapped after its commas, and not within a name.
const wrappable = (piece) => (piece === "," ? [piece, make("wbr")] : [piece]);
const piecesOf = (text) => text.split(/([,=()[\]{}])/);

function makeChip(token, count, className) {
  const chip = make("span", "", className);
  for (const piece of piecesOf(tokenText(token, count))) {
    chip.append(...wrappable(piece));
  }
  return chip;
}

// Where one token has replaced another of the same shape, the values that differ stand out.
function stressDifferences(taken, given) {
  const [before, after] = [taken, given].map((chip) => piecesOf(chip.textContent));
  if (before.length === after.length && before.length > 1) {
    const stressed = (pieces) => pieces.flatMap((piece, index) =>
      (before[index] === after[index] ? wrappable(piece) : make("b", piece)));
    taken.replaceChildren(...stressed(before));
    given.replaceChildren(...stressed(after));
  }
}

// The tokens that the step took from a place, and then those that it put there.
function changeChips(changes) {
  const chipsOf = (sign, mood) => changes
    .filter(([, count]) => Math.sign(count) === sign)
    .map(([token, count]) => makeChip(token, Math.abs(count), `colour ${mood}`));
  const [taken, given] = [chipsOf(-1, "gone"), chipsOf(1, "new")];
  if (taken.length === 1 && given.length === 1) {
    stressDifferences(taken[0], given[0]);
  }
  return [...taken, ...given];
}

function abridgedCell(chips) {
  const rest = chips.length > LISTED_COLOURS ? `and ${grouped(chips.length - LISTED_COLOURS)} more` : "";
  return makeCell(...chips.slice(0, LISTED_COLOURS), rest);
}

const changesByPlace = () => groupBy(lastStep()?.change ?? [], ([token]) => placeOf(token));

function showChange() {
  const step = lastStep();
  const turns = step && !step.isRefused ? turnsOf(step) : [];
  const rows = turns.map(({ actor, from, to }) => makeRow(actor, [makeCell(`${from} → ${to}`)]));
  for (const [place, changes] of changesByPlace()) {
    if (turns.length === 0 || !agentStates.has(place)) {
      rows.push(makeRow(place, [abridgedCell(changeChips(changes))]));
    }
  }
  byId("change").hidden = !step;
  byId("change").tBodies[0].replaceChildren(...(rows.length > 0 ? rows : [makeRow("nothing", [])]));
}

// Without the ids, which must stay those of the original.
function copyOf(figure) {
  const copy = figure.cloneNode(true);
  [copy, ...copy.querySelectorAll("[id]")].forEach((element) => element.removeAttribute("id"));
  return copy;
}

function showEnding() {
  const { outcome, remarks = [], figure } = (isAtEnd() && currentTest()) || {};
  byId("ending").hidden = !outcome;
  byId("ending").replaceChildren(make("strong", `End: ${outcome}`), ...remarks.map((remark) => make("p", remark)));
  byId("ending-figure").hidden = !figure;
  byId("ending-figure").replaceChildren(figure ? copyOf(byId(figure)) : "");
}

function actorRows() {
  return [...groupBy(actorsInStates(), ({ name }) => name)].map(([name, actors]) =>
    makeRow(name, [makeCell(actors.map(({ state }) => state.name).join(", "))]));
}

// A token that the step has added is shown apart from those of its colour that were there before.
function placeRow(place, tokens, changes) {
  const added = new Map(changes.filter(([, count]) => count > 0));
  const kept = tokens
    .map((token) => [token, playback.counts.get(token) - (added.get(token) ?? 0)])
    .filter(([, count]) => count > 0)
    .map(([token, count]) => makeChip(token, count, "colour"));
  return makeRow(place, [abridgedCell([...changeChips(changes), ...kept])]);
}

function showMarking() {
  const changes = changesByPlace();
  const tokens = groupBy([...playback.counts.keys()].sort((left, right) => left - right), placeOf);
  const places = [...new Set([...changes.keys(), ...tokens.keys()])].sort();
  const rows = places
    .filter((place) => !agentStates.has(place))
    .map((place) => placeRow(place, tokens.get(place) ?? [], changes.get(place) ?? []));
  byId("marking").tBodies[0].replaceChildren(...actorRows(), ...rows);
}

function showPanels() {
  showStatus();
  showChange();
  showEnding();
  showSteps();
  showMarking();
}

function fillTable(name, rows) {
  byId(name).tBodies[0].replaceChildren(...rows);
  byId(`${name}-field`).hidden = rows.length === 0;
}

function showCollection() {
  const { tests, allTests, coverage, requests } = playback.collection;
  const rest = tests.length < allTests ? `, the first of ${grouped(allTests)}` : "";
  byId("test").max = tests.length;
  byId("test-count").textContent = `of ${grouped(tests.length)}${rest}`;
  byId("test-field").hidden = allTests < 2;
  fillTable("coverage", coverage.map(([name, covered, occurrences]) =>
    makeRow(name, [makeCell(`${grouped(covered)} of ${grouped(occurrences)}`)])));
  fillTable("requests", requests.map(([name, fired, refused]) =>
    makeRow(name, [makeCell(grouped(fired)), makeCell(grouped(refused))])));
}
