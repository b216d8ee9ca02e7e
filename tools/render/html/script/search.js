// Finds the tests, in all collections, that have a text in their name, their outcome or a step.
// Case does not matter.

const search = { text: "", matches: [], current: -1 };

function matchesIn(collection, number, text) {
  const has = (words = "") => words.toLowerCase().includes(text);
  const isWanted = collection.steps.map((_, index) => {
    const step = stepOf(collection, index);
    return has(step.text) || has(step.label);
  });
  const matches = [];
  collection.tests.forEach(({ name, outcome, steps }, test) => {
    const position = steps.findIndex((step) => isWanted[step]) + 1;
    if (position > 0 || has(name)) {
      matches.push({ collection: number, test, position });
    } else if (has(outcome)) {
      matches.push({ collection: number, test, position: steps.length });
    }
  });
  return matches;
}

function showMatchCount() {
  const { text, matches, current } = search;
  const count = matches.length === 0 ? "No test" : counted(matches.length, "test");
  const isExcerpt = data.collections.some(({ tests, allTests }) => tests.length < allTests);
  const scope = isExcerpt ? " among those in this page" : "";
  const place = current >= 0 ? `${grouped(current + 1)} of ` : "";
  byId("matches").textContent = text ? `${place}${count}${scope}` : "";
  byId("search").classList.toggle("missing", Boolean(text) && matches.length === 0);
}

function updateSearch() {
  const text = byId("search").value.trim().toLowerCase();
  search.text = text;
  search.matches = text ? data.collections.flatMap((one, number) => matchesIn(one, number, text)) : [];
  search.current = -1;
  showMatchCount();
}

// A new search begins at the test that is shown.
function firstMatchFromHere() {
  const shown = data.collections.indexOf(playback.collection);
  const isAhead = ({ collection, test }) =>
    collection > shown || (collection === shown && test >= playback.test);
  return Math.max(0, search.matches.findIndex(isAhead));
}

// It hands the keys to the player, where Enter comes here again.
function goToMatch(direction) {
  const count = search.matches.length;
  if (count === 0) {
    return;
  }
  search.current = search.current < 0 ? firstMatchFromHere() : (search.current + direction + count) % count;
  const { collection, test, position } = search.matches[search.current];
  beginHistoryEntry();
  chooseCollection(collection);
  chooseTest(test);
  goTo(position);
  showMatchCount();
  focusPlayer();
}
