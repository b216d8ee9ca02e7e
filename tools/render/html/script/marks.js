// What the player adds to a drawing: the shades of coverage, the tokens, and the last step.

const MOST_NAMED_ACTORS = 4;

// Walks do not know how often a transition can occur, so the busiest one is the measure.
function sharesOf({ coverage = [], requests = [] }) {
  const most = requests.reduce((sofar, [, fired]) => Math.max(sofar, fired), 1);
  return new Map([
    ...coverage.map(([name, ...figures]) => [name, figures]),
    ...requests.map(([name, fired, , isFound]) => [name, [fired, isFound ? most : 0]]),
  ]);
}

function shadeFor([covered, occurrences]) {
  if (covered === 0) {
    return occurrences === 0 ? "var(--dead)" : "var(--missed)";
  }
  return `color-mix(in srgb, var(--most) ${Math.round((100 * covered) / occurrences)}%, var(--least))`;
}

function shadeTransitions() {
  const shares = sharesOf(playback.collection ?? {});
  currentView().transitions.forEach((name, number) => {
    const shade = shares.size > 0 ? shadeFor(shares.get(name) ?? [0, 0]) : "";
    nodeOf(`t${number}`)?.querySelector("polygon").style.setProperty("fill", shade);
  });
  const isShaded = !currentView().isOfAgents;
  byId("legend").hidden = !(isShaded && playback.collection?.coverage.length);
  byId("requests-legend").hidden = !(isShaded && playback.collection?.requests.length);
}

function addBadge(node, text) {
  const { x, y, width } = (node.matches(".edge:has(text)") ? node.querySelector("text") : node).getBBox();
  const length = 7 + 6.4 * text.length;
  const badge = makeSvg("g", { class: "count", transform: `translate(${x + width - 5} ${y + 2})` });
  badge.append(
    makeSvg("rect", { x: -length / 2, y: -7, width: length, height: 14, rx: 7 }),
    makeSvg("text", { y: 3.2 }, text),
  );
  node.closest(".graph").append(badge); // Above the arcs.
}

function markTokens() {
  const totals = new Map();
  for (const [token, count] of playback.counts) {
    totals.set(placeOf(token), (totals.get(placeOf(token)) ?? 0) + count);
  }
  currentView().places.forEach((name, number) => {
    if (totals.has(name) && nodeOf(`p${number}`)) {
      addBadge(nodeOf(`p${number}`), totals.get(name) > 999 ? "999+" : String(totals.get(name)));
    }
  });
}

function markActors() {
  for (const [id, actors] of groupBy(actorsInStates(), ({ state }) => state.id)) {
    byId(id)?.classList.add("occupied");
    if (byId(id) && actors[0].state.chart.isIndexed) {
      const indices = actors.map(({ index }) => index).join(", ");
      addBadge(byId(id), actors.length > MOST_NAMED_ACTORS ? `${actors.length} of them` : indices);
    }
  }
}

// The shapes of a step on this page, with the one to look at first. A refused step uses no arc.
function shapesOf(step) {
  if (step && currentView().isOfAgents) {
    const ids = turnsOf(step).flatMap(({ id }) => [`${id}-label`, id, `${id}-start`]);
    return ids.map(byId).filter(Boolean);
  }
  const node = nodeOf(`t${currentView().transitions.indexOf(step?.transition)}`);
  if (!node) {
    return [];
  }
  return step.isRefused ? [node] : [node, ...all(`.edge[id^="${node.id}-"]`)];
}

function markDrawing() {
  all("#pages .count, #pages .moving").forEach((old) => old.remove());
  for (const mark of ["current", "refused", "occupied"]) {
    all(`#pages .${mark}`).forEach((old) => old.classList.remove(mark));
  }
  if (currentView().isOfAgents) {
    markActors();
  } else {
    markTokens();
  }
  activeModule()?.classList.add("current");
  for (const shape of shapesOf(lastStep())) {
    shape.classList.add("current");
    shape.classList.toggle("refused", lastStep().isRefused);
  }
}

// A step knows only its net change. Without one, tokens that go both ways have come back.
function carriesTokens(arc) {
  const [, stem, number, role] = arc.id.match(/^(.*-p(\d+))-(\w+)$/);
  const changes = lastStep()
    .change.filter(([token]) => placeOf(token) === currentView().places[number])
    .map(([, count]) => count);
  const cameBack = changes.length === 0 && byId(`${stem}-in`) && byId(`${stem}-out`);
  const hasLost = changes.some((count) => count < 0);
  const hasGained = changes.some((count) => count > 0);
  return { in: hasLost || cameBack, out: hasGained || cameBack, read: true, reset: hasLost }[role];
}

function moveTokens() {
  if (currentView().isOfAgents || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    return;
  }
  const half = 0.4 * stepMilliseconds();
  for (const arc of shapesOf(lastStep()).slice(1).filter(carriesTokens)) {
    const dot = makeSvg("circle", { class: "moving", r: 4.5, opacity: 0 });
    dot.style.offsetPath = `path("${arc.querySelector("path").getAttribute("d")}")`;
    arc.append(dot);
    const frames = [{ offsetDistance: "0%", opacity: 1 }, { offsetDistance: "100%", opacity: 1 }];
    dot.animate(frames, { duration: half, delay: arc.id.endsWith("-out") ? half : 0 });
  }
}
