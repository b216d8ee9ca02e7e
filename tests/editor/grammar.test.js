// The grammar of tools/editor, as VS Code reads it. tools/scripts/test-grammar runs this.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const root = path.join(__dirname, "../..");
const extension = path.join(root, "tools/editor");

async function loadGrammar() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const manifest = require(path.join(extension, "package.json"));
  const [entry] = manifest.contributes.grammars;
  const file = path.join(extension, entry.path);
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
  });
  return registry.loadGrammar(entry.scopeName);
}

const loading = loadGrammar();

// The pieces of the text that have a scope, and how many regions are open after each line.
async function tokenize(text) {
  const grammar = await loading;
  const tokens = [];
  const depths = [];
  let stack = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = grammar.tokenizeLine(line, stack);
    stack = result.ruleStack;
    depths.push(stack.depth - 1);
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      tokens.push({ text: line.slice(startIndex, endIndex), scope: scopes.at(-1) });
    }
  }
  return { tokens, depths };
}

function having(tokens, scope) {
  return tokens.filter((token) => scope.test(token.scope)).map((token) => token.text);
}

const keyword = /^(storage|keyword\.(control|other|operator\.word)|support)/;

// Each text, with all that is to be coloured as a word of the language.
const cases = [
  ["tinct 1; time real; time unit 0.1 +- 0.2;", "tinct time real time unit"],
  ["colset A = list B with 0..3 timed;", "colset list with timed"],
  ["var level, agent : int; var v : Big sample;", "var var sample"],
  ["place Level : int = level;", "place"],
  ["transition T [assume level > 0] in P : agent\n  out P : (label)\n  returns\n  level;",
    "transition assume in out returns"],
  ["transition T out P : let val out = 1; in out end read Q;", "transition out let val in end read"],
  ["fun count level =\n  level + #time x + Time.unit + goal';", "fun"],
  ["module M\n  port A; place B fusion F;\nend;\ninstance m = M with A = X;",
    "module port place fusion end instance with"],
  ["process P p = T where a until b;", "process where until"],
  ["strongly fair each process, goal G; weakly fair T;", "strongly fair each process goal weakly fair"],
  ["weakly fair each transition;", "weakly fair each transition"],
  ["property P = A[] E<> (F = G imply AF deadlock);", "property A[] E<> imply AF deadlock"],
  ["property P = E[a U final] --> b;", "property E U final -->"],
  ["property P = ltl: G (occurs T -> X {x = R} W a);", "property ltl G occurs X W"],
  ["property P = ltl: [] <> (x <> [] andalso y = []);", "property ltl [] <> andalso"],
  ["property P = sup: size Q;", "property sup"],
  ["observe unordered F = x within 2; measure M = x on T;", "observe unordered within measure on"],
  ["level L = B with X = 1 without T, final adds G;", "level with without final adds"],
  ["channel C (T) to Id queue 2; resource R count 2 for 1;", "channel to queue resource count for"],
  ["agent A (me : Id)\n  var n : int = 0;\n  initial final S;\n  state T uses R for 2;\n"
    + "  S -> T : after(1) [else] / C(state) to me;\nend;\nfinal true;",
    "agent var initial final state uses for after else to end final"],
  ["place P = (1\nplace Q;", "place place"],
  ["(* place (* nested *) place *) val s = \"place \\\" (* place\";", "val"],
];

for (const [text, expected] of cases) {
  test(text.split("\n")[0], async () => {
    const { tokens, depths } = await tokenize(text);
    assert.equal(having(tokens, keyword).join(" "), expected);
    assert.equal(depths.at(-1), 0);
  });
}

test("numbers", async () => {
  const { tokens } = await tokenize("val x1 = [~3, 1.5E~7, 0xFF, 2`y2]; colset C = int with 1..4;");
  assert.deepEqual(having(tokens, /numeric/), ["~3", "1.5E~7", "0xFF", "2", "1", "4"]);
});

for (const folder of ["nets", "docs/examples", "tools/benchmark/models"]) {
  const files = fs.readdirSync(path.join(root, folder), { recursive: true });
  for (const file of files.filter((name) => name.endsWith(".tinct"))) {
    test(`${folder}/${file} has no region that runs on into the next statement`, async () => {
      const text = fs.readFileSync(path.join(root, folder, file), "utf8");
      const { tokens, depths } = await tokenize(text);
      assert.deepEqual(having(tokens, /^invalid/), []);
      text.split("\n").forEach((line, index) => {
        if (index > 0 && /^(colset|fun|val|place|transition|property|agent) /.test(line)) {
          assert.equal(depths[index - 1], 0, `before line ${index + 1}`);
        }
      });
      assert.equal(depths.at(-1), 0);
    });
  }
}
