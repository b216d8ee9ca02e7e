// The player's buttons and keys, and the start of the page.

const focusPlayer = () => byId("player").focus({ preventScroll: true });

const stepBy = (offset) => () => {
  pause();
  goTo(playback.position + offset);
};

const buttons = {
  first: stepBy(-Infinity),
  back: stepBy(-1),
  play: togglePlaying,
  forward: stepBy(1),
  last: stepBy(Infinity),
};

const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  " ": buttons.play,
  ArrowRight: buttons.forward,
  End: buttons.last,
  Enter: (event) => goToMatch(event.shiftKey ? -1 : 1),
  n: () => chooseTest(playback.test + 1),
  p: () => chooseTest(playback.test - 1),
  u: goUp,
  "/": () => byId("search").select(),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  0: zoomToFit,
};

function isPlayerInView() {
  const { top, bottom } = byId("player").getBoundingClientRect();
  return top < innerHeight / 2 && bottom > innerHeight / 2;
}

// A control keeps the keys that it needs itself.
function isForPlayer({ key, target }) {
  if (!target.closest("#choice, #player")) {
    return target.matches("body, nav a") && key !== "Enter" && isPlayerInView();
  }
  if (target.matches("#search")) {
    return key === "Enter";
  }
  if (target.matches("select")) {
    return key === "ArrowLeft" || key === "ArrowRight";
  }
  const pressesIt = (key === " " || key === "Enter") && target.matches("button, input");
  return !pressesIt && !target.matches("#test");
}

function handleKey(event) {
  const command = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (command && isForPlayer(event) && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    command(event);
  }
}

function playTrace(collection) {
  beginHistoryEntry();
  byId("follow").checked = true;
  chooseCollection(collection);
  focusPlayer();
  byId("net").scrollIntoView();
  scheduleStep();
}

function connectChoices() {
  data.collections.forEach(({ name }, index) => byId("collection").add(new Option(name, index)));
  byId("collection").onchange = (event) => {
    beginHistoryEntry();
    chooseCollection(Number(event.target.value));
  };
  byId("test").onchange = (event) => chooseTest(Math.floor(Number(event.target.value)) - 1);
  byId("test").onkeyup = (event) => {
    if (event.key === "Enter") {
      focusPlayer();
    }
  };
  byId("search").oninput = updateSearch;
  byId("speed").onchange = () => {
    if (playback.timer) {
      scheduleStep();
    }
  };
}

function startPlayer() {
  connectChoices();
  document.addEventListener("keydown", handleKey);
  for (const [id, command] of Object.entries(buttons)) {
    byId(id).onclick = command;
  }
  for (const button of all("[data-collection]")) {
    button.onclick = () => playTrace(Number(button.dataset.collection));
  }
  // Of several levels, the last has the whole net.
  const hasTests = ({ isTrace, tests }) => !isTrace && tests.length > 0;
  chooseCollection(Math.max(0, data.collections.findLastIndex(hasTests)));
}

function hidePlayer() {
  for (const id of ["choice", "side", "keys", "player-tables"]) {
    byId(id).hidden = true;
  }
}

function startPage() {
  startTheme();
  fitSequenceDiagrams();
  if (data.collections.length === 0) {
    hidePlayer();
  }
  startZoom();
  startViews();
  if (data.collections.length > 0) {
    startPlayer();
  }
  applyZoom();
  startHistory();
}

startPage();
