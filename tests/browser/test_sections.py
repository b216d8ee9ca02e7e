"""What the page says of levels, findings, properties, the source and a run."""

import json
import sys

from nets import CELL, SUPPLY_CHAIN, TROLLEYS
from selenium.webdriver.common.keys import Keys

MARKUP = "</script><img src=x onerror=document.title='broken'>&amp;"
PHILOSOPHERS = "tools/benchmark/models/philosophers.tinct"

COUNTER = """colset Number = int with 0..3; var n : Number; place P : Number = 0;
             transition Up [n < 2] in P : n out P : n + 1;
             transition Never [n > 5] in P : n;"""


def test_levels_begin_with_the_table_of_generate(report, tinct):
    printed = tinct("generate", *TROLLEYS, "--incremental").splitlines()
    table = [line.split() for line in printed if line.startswith(("  CPN", "  total"))]
    page = report(*TROLLEYS)
    rows = page.rows("#levels .totalled")
    assert [[cell for cell in row if cell] for row in rows[1:]] == table
    assert page.is_in_window("#levels .totalled")
    explained = " ".join(page.texts("#levels .totalled dl"))
    assert all(column in explained for column in rows[0])
    shown = page.each("#levels table", "element.checkVisibility()")
    assert shown[0] and not any(shown[1:]) and len(shown) > 8
    assert page.all("#levels details .explained:not(:has(dl))") == []
    assert page.browser.execute_script("return document.querySelectorAll('*').length") < 5000


def test_a_deadlock_ends_on_who_waits_for_whom(report):
    page = report(*CELL)
    waits = ["Agent 2 waits for 7 on FreeMachines, which Agent 3 holds.",
             "Agent 3 waits for 5 on FreeMachines, which Agent 4 holds.",
             "Agent 4 waits for 4 on FreeMachines, which Agent 2 holds."]
    assert page.texts("#deadlocks details[open] li") == waits
    page.click("[data-collection]")
    page.press(Keys.END)
    assert page.texts("#ending > *") == ["End: deadlock", *waits]
    assert page.lies_in("#ending", "#effect") and page.is_in_window("#ending-figure")
    names = dict(zip(page.texts("#ending-figure .node title"),
                     page.texts("#ending-figure .node text")))
    arrows = {tuple(names[end].strip() for end in title.split("->"))
              for title in page.texts("#ending-figure .edge title")}
    assert arrows == {("Agent 2", "Agent 3"), ("Agent 3", "Agent 4"), ("Agent 4", "Agent 2")}
    page.press(Keys.ARROW_LEFT)
    assert not page.one("#ending").is_displayed()


def test_findings_differ_and_failures_are_one_click_away(report):
    page = report(*SUPPLY_CHAIN)
    titles = page.texts("#deadlocks summary .title")
    assert len(set(titles)) == len(titles) == 10
    assert page.each(".tiles .bad a", "element.hash") == ["#deadlocks", "#deadlocks", "#properties"]
    page.click(".tiles a[href='#properties']")
    assert page.is_in_window("#properties [data-collection]")
    verdicts = page.each("#properties > details",
                         "[element.querySelector('.verdict').textContent, element.open]")
    assert verdicts[:3] == [["fails", True], ["fails", True], ["holds", False]]


def test_fair_properties_and_a_bound(report):
    page = report("nets/repeating_cell.tinct", "--variant", "Endless")
    assert page.texts("#properties .verdict") == ["holds", "holds", "4"]
    assert "Only fair runs count" in page.one("#properties").text
    assert "The greatest value in any reachable marking is 4." in page.texts("#properties")[0]
    assert page.texts(".listing caption") == [
        "nets/repeating_cell.tinct", "nets/manufacturing.tinct"]


def test_a_lasso_shows_its_loop_and_whom_it_starves(report):
    page = report("""place Off = (); place On; place Done;
                     transition Start in Off out On; transition Spin in On out On;
                     transition Stop in On out Done;
                     property Ends = ltl: F (size Done = 1);""")
    assert "The loop starves Stop" in page.one("#properties .notice").text
    assert page.one("#properties .notice + pre").text == "weakly fair Stop;"
    page.click("#properties [data-collection]")
    page.press(Keys.END)
    assert page.texts("#steps .repeated") == ["Spin"]
    assert "repeating its steps from step 2 on" in page.one("#ending").text


def test_the_source_is_shaded_by_what_a_walked_suite_covers(report):
    page = report(COUNTER, "--cover", "conditions")
    assert page.texts("nav a") == ["Deadlocks", "Player", "Items", "Source"]
    assert "%" not in page.one("main").text
    assert "transitions1 of 1" in page.texts("#items tr")
    assert page.one("#requests-legend").is_displayed()
    assert not page.one("#legend").is_displayed()
    assert page.texts(".listing .code") == COUNTER.splitlines()
    assert page.texts(".listing .hit") == ["Up", "n < 2"]
    assert page.texts(".listing .missed") == ["Never", "n > 5"]
    assert page.texts(".listing .gap")[2] == "never fired: Never; never true: 'n > 5'"
    page.click("#only-lacking")
    assert [line.text for line in page.all(".listing th") if line.is_displayed()] == ["3"]


def test_a_huge_net_is_proved_free_of_deadlock_and_gets_tests(report):
    page = report("tools/benchmark/models/kanban.tinct", "--set", "Cards=30")
    assert "too large to build" in page.one(".notice").text
    assert page.texts(".tiles strong")[0].endswith("+")
    assert "There is no deadlock, as proved by" in page.one("#deadlocks").text
    assert "livelocks were looked for only in" in page.one("#deadlocks").text
    assert page.texts("#collection option") == ["Suite for conditions"]
    page.go_to_player()
    page.press(Keys.ARROW_RIGHT)
    assert "step 1 of" in page.status()


def test_a_deadlock_beyond_the_graph_is_found_and_played(report):
    page = report(PHILOSOPHERS, "--set", "Seats=30", "--cover", "transitions", "--strategy", "walk")
    assert page.texts(".tiles .bad strong") == ["1+"]
    page.click("[data-collection]")
    page.press(Keys.END)
    assert page.texts("#ending strong") == ["End: deadlock"]
    assert "Forks" not in [row[0] for row in page.rows("#marking") if len(row[1]) > 2]


def test_a_partial_search_is_not_shown_as_complete(report):
    page = report("var n : int; place P : int = 0; transition Up in P : n out P : n + 1;"
                  "property Small = A[] not (mem P ~1);", "--max-states", "50", status=3)
    assert page.one(".notice").text.startswith("PARTIAL")
    assert page.all(".tiles .good") == []
    assert page.texts("#properties .verdict") == ["unknown"]
    assert "There is no deadlock" not in page.one("main").text


# It wrongly refuses to count beyond one.
ADAPTER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    refuses = request["do"] == "perform" and request["label"] == 1
    print(json.dumps({"refused": refuses}), flush=True)
"""


def test_a_run_writes_its_results(open_file, tinct, tmp_path):
    net, suite, results = (tmp_path / name for name in ["n.tinct", "s.json", "r.html"])
    net.write_text("""var n : int; place P : int = 0;
                      transition Up [n < 3] label n in P : n out P : n + 1;
                      transition Quit label 9 in P : 0;""")
    tinct("generate", net, "-o", suite)
    printed = json.loads(tinct("run", suite, "--json", "--report", results, "--",
                               sys.executable, "-c", ADAPTER, status=1))
    cause = printed["causes"][0]["cause"]
    page = open_file(results)
    assert page.texts(".tiles a")[:2] == ["1 of 2 tests passed", "1 failed"]
    assert cause in page.one("#results details[open] summary").text
    assert printed["causes"][0]["replay"] in page.texts("#results pre")[0]
    assert [row[1] for row in page.rows("#results")[1:]] == ["failed", "passed"]
    page.click("#results [data-collection]")
    page.press(Keys.END)
    assert page.status() == "Failure 1, step 2 of 2: Up 1"
    assert page.texts("#ending strong") == [f"End: {cause}"]
    page.press("/")
    page.press("passed", Keys.ENTER)
    assert page.status().endswith(": Quit 9")


def test_names_and_tokens_stay_text(report):
    page = report(f"""place "P{MARKUP}" : string = "{MARKUP}"; var s : string;
                      transition "T{MARKUP}" in "P{MARKUP}" : s;
                      process Agent = "T{MARKUP}";
                      property Odd = A[] "{MARKUP}" = "";""")
    assert page.texts(".colour") == [f'"{MARKUP}"']
    assert page.texts("#marking th") == [f"P{MARKUP}"]
    page.click("[data-collection]")
    page.press(Keys.END)
    assert MARKUP in page.one("#ending").text
    assert page.all("img") == []
    assert page.browser.title != "broken"


def test_conditions_and_items_stay_text(report):
    page = report(f"""place P : string = "a"; var s : string;
                      transition "T{MARKUP}" [s <> "{MARKUP}"] in P : s out P : s;""",
                  "--cover", "conditions", "--max-steps", "1")
    assert page.all("img") == []
    assert page.texts("#lines mark") == page.texts(".listing .missed") == [f's <> "{MARKUP}"']
    assert any(MARKUP in item for item in page.texts(".uncovered li"))
