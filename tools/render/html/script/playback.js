// Which test is shown, how far it has come, and the marking there. A collection is one part of the
// suite, or one trace.

const USUAL_STEP_MILLISECONDS = 900;

const playback = { collection: null, test: 0, position: 0, counts: new Map(), timer: null };

const currentTest = () => playback.collection?.tests[playback.test];
const currentSteps = () => currentTest()?.steps ?? [];
const isAtEnd = () => playback.position === currentSteps().length;
const stepMilliseconds = () => USUAL_STEP_MILLISECONDS / Number(byId("speed").value);
const placeOf = (token) => playback.collection.tokens[token][0];
const colourOf = (token) => playback.collection.tokens[token][1];

// Tests share their steps, and name them by number.
function stepOf(collection, number) {
  const [transition, label, change, isRefused = false] = collection.steps[number];
  const step = { transition, label, change, isRefused, turns: collection.turns?.[number] ?? [] };
  const words = step.turns.length > 0 && !isRefused ? agentWords(step) : label;
  return { ...step, text: isRefused ? `not ${words}` : words };
}

const stepAt = (position) => stepOf(playback.collection, currentSteps()[position]);
const lastStep = () => (playback.position > 0 ? stepAt(playback.position - 1) : null);

function addTokens(change, sign) {
  for (const [token, count] of change) {
    const sum = (playback.counts.get(token) ?? 0) + sign * count;
    if (sum === 0) {
      playback.counts.delete(token);
    } else {
      playback.counts.set(token, sum);
    }
  }
}

function goTo(wanted) {
  const position = clamp(wanted, 0, currentSteps().length);
  const isNextStep = position === playback.position + 1;
  while (playback.position < position) {
    addTokens(stepAt(playback.position++).change, 1);
  }
  while (playback.position > position) {
    addTokens(stepAt(--playback.position).change, -1);
  }
  followToPage();
  showPanels();
  markDrawing();
  panToStep();
  if (isNextStep) {
    moveTokens();
  }
  noteAddress();
}

function chooseTest(test) {
  pause();
  playback.test = clamp(test, 0, playback.collection.tests.length - 1);
  playback.position = 0;
  playback.counts = new Map(playback.collection.initial);
  byId("test").value = playback.test + 1;
  goTo(0);
}

function chooseCollection(index) {
  playback.collection = data.collections[index];
  byId("collection").value = index;
  showCollection();
  shadeTransitions();
  chooseTest(0);
}

function pause() {
  clearTimeout(playback.timer);
  playback.timer = null;
  byId("play").textContent = "Play";
}

function scheduleStep() {
  if (isAtEnd()) {
    pause();
    return;
  }
  clearTimeout(playback.timer);
  playback.timer = setTimeout(playStep, stepMilliseconds());
  byId("play").textContent = "Pause";
}

function playStep() {
  goTo(playback.position + 1);
  scheduleStep();
}

function togglePlaying() {
  if (playback.timer) {
    pause();
  } else if (isAtEnd()) {
    goTo(0);
    scheduleStep();
  } else {
    playStep();
  }
}
