// Which drawing is shown. A view is one instance of a page of the net, or the agents' diagram,
// which is the last drawing.

const pages = all("#pages .page");
const views = [...data.views];
if (charts.length > 0) {
  const page = pages.length - 1;
  views.push({ name: "the agents", page, isOfAgents: true, places: [], transitions: [], instances: [] });
}

let viewIndex = 0;

const currentView = () => views[viewIndex];
const nodeOf = (name) => byId(`${currentView().page}-${name}`);
const parentOf = (index) => views.findIndex((view) => view.instances.includes(index));
const viewOfStep = (step) => views.findIndex((view) => view.transitions.includes(step?.transition));

function showView(index) {
  viewIndex = index;
  byId("view").value = index;
  byId("up").disabled = parentOf(index) < 0;
  pages.forEach((page, number) => {
    page.hidden = number !== currentView().page;
  });
  currentView().instances.forEach((child, number) => {
    const node = nodeOf(`i${number}`);
    if (node) {
      node.classList.toggle("link", child >= 0);
      node.onclick = child >= 0 ? () => chooseView(child) : null;
    }
  });
  applyZoom();
  shadeTransitions();
  markDrawing();
  panToStep();
}

// A page that the reader has chosen stays until they ask to follow the steps again.
function chooseView(index) {
  byId("follow").checked = false;
  showView(index);
  noteAddress();
}

function goUp() {
  if (parentOf(viewIndex) >= 0) {
    chooseView(parentOf(viewIndex));
  }
}

function followToPage() {
  const index = viewOfStep(lastStep());
  if (byId("follow").checked && !currentView().isOfAgents && index >= 0 && index !== viewIndex) {
    showView(index);
  }
}

// The box on this page of the module in which the last step lies, at whatever depth.
function activeModule() {
  for (let index = viewOfStep(lastStep()); index >= 0; index = parentOf(index)) {
    const number = currentView().instances.indexOf(index);
    if (number >= 0) {
      return nodeOf(`i${number}`);
    }
  }
  return null;
}

function startViews() {
  views.forEach(({ name }, index) => byId("view").add(new Option(name, index)));
  byId("view-field").hidden = views.length < 2;
  byId("up").hidden = data.views.every((view) => view.instances.length === 0);
  byId("follow-field").hidden = data.views.length < 2;
  byId("view").onchange = (event) => chooseView(Number(event.target.value));
  byId("up").onclick = goUp;
  byId("follow").onchange = () => goTo(playback.position);
  const hasAgentsDrawn = charts.length > 0 && pages.at(-1).querySelector("svg");
  showView(hasAgentsDrawn ? views.length - 1 : 0);
}
