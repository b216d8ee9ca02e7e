// The page is light or dark as the system is, until the reader chooses.

const THEME_KEY = "tinct-theme";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const currentTheme = () => document.documentElement.dataset.theme ?? (systemIsDark.matches ? "dark" : "light");
const otherTheme = () => (currentTheme() === "dark" ? "light" : "dark");

// A browser may deny storage to a file, and then the choice lasts as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function showTheme(chosen) {
  if (chosen) {
    document.documentElement.dataset.theme = chosen;
  }
  byId("theme").textContent = otherTheme() === "dark" ? "Dark theme" : "Light theme";
}

function startTheme() {
  showTheme(withStorage((storage) => storage.getItem(THEME_KEY)));
  systemIsDark.onchange = () => showTheme();
  byId("theme").hidden = false;
  byId("theme").onclick = () => {
    showTheme(otherTheme());
    withStorage((storage) => storage.setItem(THEME_KEY, currentTheme()));
  };
}
