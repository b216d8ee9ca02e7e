// The size of the drawing, and the part of it that the pane shows. A scale is in pixels for each
// of Graphviz's points, in which labels are 9 to 11 high.

const LEAST_LEGIBLE_SCALE = 1.05;
const USUAL_SCALE = 1.2;
const LARGEST_FITTED_SCALE = 1.8;
const LARGEST_SCALE = 4;
const ZOOM_FACTOR = 1.3;
const PANE_MARGIN = 24;

const pane = byId("pages");
// By page, where the reader has zoomed.
const chosenScales = new Map();

const currentSvg = () => pages[currentView().page].querySelector("svg");

function fittingScale() {
  const { width, height } = currentSvg().viewBox.baseVal;
  const scale = Math.min((pane.offsetWidth - 4) / width, (pane.offsetHeight - 4) / height);
  return Math.min(scale, LARGEST_FITTED_SCALE);
}

// At first the whole page is shown only if its labels can then be read.
function currentScale() {
  const fitting = fittingScale();
  return chosenScales.get(currentView().page) ?? (fitting >= LEAST_LEGIBLE_SCALE ? fitting : USUAL_SCALE);
}

function applyZoom() {
  const svg = currentSvg();
  if (svg) {
    svg.style.width = `${svg.viewBox.baseVal.width * currentScale()}px`;
    svg.style.height = `${svg.viewBox.baseVal.height * currentScale()}px`;
  }
}

const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

// The point of the drawing that lies at `fixed` in the window stays there.
function zoomBy(factor, fixed = centreOf(pane.getBoundingClientRect())) {
  if (!currentSvg()) {
    return;
  }
  const before = currentSvg().getBoundingClientRect();
  chosenScales.set(currentView().page, clamp(currentScale() * factor, fittingScale(), LARGEST_SCALE));
  applyZoom();
  const after = currentSvg().getBoundingClientRect();
  const growth = after.width / before.width;
  pane.scrollBy(
    after.x + (fixed.x - before.x) * growth - fixed.x,
    after.y + (fixed.y - before.y) * growth - fixed.y,
  );
}

const zoomIn = () => zoomBy(ZOOM_FACTOR);
const zoomOut = () => zoomBy(1 / ZOOM_FACTOR);
const zoomToFit = () => zoomBy(0);

function boxAround(shapes) {
  const boxes = shapes.map((shape) => shape.getBoundingClientRect());
  const x = Math.min(...boxes.map((box) => box.left));
  const y = Math.min(...boxes.map((box) => box.top));
  const right = Math.max(...boxes.map((box) => box.right));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  return new DOMRect(x, y, right - x, bottom - y);
}

// All of the shapes if they fit into the pane, or else the first, or else its label.
function boxToShow(shapes) {
  const label = shapes[0].querySelector("text") ?? shapes[0];
  const fits = (box) => box.width < pane.clientWidth && box.height < pane.clientHeight;
  return [shapes, [shapes[0]]].map(boxAround).find(fits) ?? boxAround([label]);
}

// Before the first step, it shows where that will be.
function panToStep() {
  const step = lastStep() ?? (currentSteps().length > 0 ? stepAt(0) : null);
  const shapes = [activeModule(), ...shapesOf(step)].filter(Boolean);
  if (shapes.length === 0) {
    return;
  }
  const box = boxToShow(shapes);
  const frame = pane.getBoundingClientRect();
  const offset = (start, size, frameStart, frameSize) => {
    const isInside = start > frameStart + PANE_MARGIN && start + size < frameStart + frameSize - PANE_MARGIN;
    return isInside ? 0 : start + size / 2 - (frameStart + frameSize / 2);
  };
  pane.scrollBy(
    offset(box.x, box.width, frame.x, pane.clientWidth),
    offset(box.y, box.height, frame.y, pane.clientHeight),
  );
}

function startZoom() {
  byId("zoom-in").onclick = zoomIn;
  byId("zoom-out").onclick = zoomOut;
  byId("fit").onclick = zoomToFit;
  addEventListener("resize", applyZoom);
  pane.onpointermove = (event) => {
    if (event.buttons === 1 && event.pointerType === "mouse" && event.target !== pane) {
      pane.scrollBy(-event.movementX, -event.movementY);
    }
  };
  pane.onwheel = (event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoomBy(ZOOM_FACTOR ** clamp(-event.deltaY / 50, -1, 1), { x: event.clientX, y: event.clientY });
    }
  };
}

// A sequence diagram may shrink a little to fit, and is scrolled where that is not enough.
function fitSequenceDiagrams() {
  for (const svg of all("svg.sequence")) {
    svg.style.minWidth = `${0.75 * svg.viewBox.baseVal.width}px`;
  }
}
