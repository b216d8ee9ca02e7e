"""Files as editors and spreadsheets save them give what the clean file gives."""

import json

import pytest

NET = """(* Two orders, one at a time. *)
colset Drink = string;
var drink : Drink;
place "Café" : Drink = 1`"thé" ++ 1`"crème";
place Done : Drink;
transition "Schließen" in "Café" : drink out Done : drink;
"""
PNML = """<?xml version="1.0" encoding="UTF-8"?>
<pnml><net id="n" type="http://www.pnml.org/version-2009/grammar/ptnet"><page id="g">
<place id="p"><name><text>Café</text></name><initialMarking><text>
2</text></initialMarking></place>
<transition id="t"><name><text>Schließen</text></name></transition>
<arc id="a" source="p" target="t"/>
</page></net></pnml>
"""
TABLE = "Agent,Path,Machines\nZoë,Café,Säge,Fräse\nRené,Thé,Fräse,Säge\n"
DIAGRAM = "@startuml Zoë\n[*] --> Café\nCafé --> Fermé : schließen\n@enduml\n"


def windows(text):
    return text.replace("\n", "\r\n")


SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: windows(text).encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: windows(text).encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "no last line break": lambda text: text.rstrip().encode(),
}


def clean_text(tinct, extension):
    (tinct.folder / "net.tinct").write_text(NET, encoding="utf-8")
    if extension in ("cpn", "json"):
        file = tinct.folder / f"made.{extension}"
        tinct("convert" if extension == "cpn" else "generate", "net.tinct", "-o", file)
        return file.read_text(encoding="utf-8")
    return {"tinct": NET, "pnml": PNML, "csv": TABLE, "puml": DIAGRAM}[extension]


def result_for(tinct, name, content):
    (tinct.folder / name).write_bytes(content)
    is_suite = name.lower().endswith(".json")
    result = tinct(*(["coverage", "net.tinct"] if is_suite else ["explore"]), name, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("extension", ["tinct", "cpn", "pnml", "csv", "puml", "json"])
def test_the_way_of_saving_does_not_show(tinct, extension, saving):
    text = clean_text(tinct, extension)
    (tinct.folder / "Mes réseaux").mkdir()
    clean = result_for(tinct, f"clean.{extension}", text.encode())
    saved = result_for(tinct, f"Mes réseaux/copie (2).{extension.upper()}", SAVINGS[saving](text))
    assert saved == clean
    if extension == "json":
        assert clean["covered"] == clean["items"] == 4
    else:
        assert any("Café" in place for place in clean["bounds"])


def test_the_signs_that_windows_adds_to_latin_1_are_kept(tinct):
    report = result_for(tinct, "net.tinct", 'place "Zoë’s €" = 1;'.encode("cp1252"))
    assert list(report["bounds"]) == ["Zoë’s €"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
@pytest.mark.parametrize("extension", ["tinct", "pnml", "csv"])
def test_an_encoding_that_cannot_be_read_is_named(tinct, extension, encoding):
    (tinct.folder / f"odd.{extension}").write_bytes(clean_text(tinct, extension).encode(encoding))
    result = tinct("check", f"odd.{extension}")
    assert result.returncode == 2
    assert "save it as UTF-8" in result.stderr
