// Keeps the reader's place through Reload, Back and Forward. Each entry of the history holds all of
// it. While the player is in use the address names the step too, so that it can be sent to others:
// "#net?show=2&test=14&step=3&page=1".

// Browsers refuse more frequent changes of the history.
const ADDRESS_MILLISECONDS = 120;

const address = { isFollowed: false, timer: null, isStale: false, noted: "" };

function playerPlace() {
  return {
    show: data.collections.indexOf(playback.collection) + 1,
    test: playback.test + 1,
    step: playback.position,
    page: viewIndex + 1,
  };
}

function wholePlace() {
  return {
    ...playerPlace(),
    follows: byId("follow").checked,
    unfolded: all("details").map((details) => details.open),
  };
}

// The address changes only if the player has, so that a link to a section stays one.
function writeAddress() {
  const query = String(new URLSearchParams(playerPlace()));
  history.replaceState(wholePlace(), "", query === address.noted ? undefined : `#net?${query}`);
  address.noted = query;
  address.isStale = false;
}

function noteAddress() {
  address.isStale = address.isFollowed;
  if (address.isStale && !address.timer) {
    writeAddress();
    address.timer = setTimeout(() => {
      address.timer = null;
      if (address.isStale) {
        noteAddress();
      }
    }, ADDRESS_MILLISECONDS);
  }
}

// Before a jump that Back should undo.
function beginHistoryEntry() {
  writeAddress();
  history.pushState(wholePlace(), "");
  address.noted = "";
}

function placeInAddress() {
  if (!location.hash.startsWith("#net?")) {
    return null;
  }
  const fields = [...new URLSearchParams(location.hash.slice("#net?".length))];
  return Object.fromEntries(fields.map(([name, value]) => [name, Number.parseInt(value, 10) || 0]));
}

// The page may have been written anew since, so nothing in the place need exist.
function restorePlace({ show, test = 1, step = 0, page, follows = true, unfolded = [] }) {
  const folds = all("details");
  if (unfolded.length === folds.length) {
    folds.forEach((details, index) => {
      details.open = unfolded[index];
    });
  }
  byId("follow").checked = follows;
  if (data.collections[show - 1]) {
    chooseCollection(show - 1);
    chooseTest(test - 1);
    goTo(step);
  }
  if (views[page - 1]) {
    showView(page - 1);
  }
}

// An entry without a place comes from a link, or from an address that was typed.
function followHistory() {
  const place = history.state ?? placeInAddress();
  address.isFollowed = false;
  if (place) {
    restorePlace(place);
  }
  if (place && !history.state) {
    byId("net").scrollIntoView();
    focusPlayer();
  }
  address.isFollowed = true;
  address.noted = String(new URLSearchParams(playerPlace()));
  writeAddress();
}

function startHistory() {
  addEventListener("popstate", followHistory);
  document.addEventListener("toggle", noteAddress, true);
  // What is still to be noted belongs to the entry that a link is about to leave.
  all('a[href^="#"]').forEach((link) => link.addEventListener("click", writeAddress));
  followHistory();
}
