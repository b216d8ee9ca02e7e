from xml.etree import ElementTree

from IPython.core.formatters import DisplayFormatter

import tinct

MARKUP = """tinct 1;
colset Text = string;
place Inbox : Text = "<script>&";
transition Read label "<script>&" in Inbox : "<script>&";
final false;
"""


def displayed(value):
    return DisplayFormatter().format(value)[0]


def drawn_text(value):
    drawing = ElementTree.fromstring(displayed(value)["image/svg+xml"])
    assert not drawing.findall(".//{*}script")
    return "".join(drawing.itertext())


def test_a_net_and_a_trace_draw_text_as_text():
    net = tinct.parse(MARKUP)
    assert "<script>&" in drawn_text(net)
    assert 'Read "<script>&"' in drawn_text(net.deadlocks().findings[0].trace)


def test_a_net_is_drawn_as_its_variant_has_it():
    assert "JoinPlatoon" in drawn_text(tinct.load("nets/trolleys.tinct", variant="CPN3"))
    assert "JoinPlatoon" not in drawn_text(tinct.load("nets/trolleys.tinct", variant="CPN0"))


def test_agents_are_drawn_as_state_diagrams():
    net = tinct.load("nets/auction.tinct")
    assert displayed(net)["image/svg+xml"] == net.svg("state") != net.svg()


def test_a_result_shows_its_text():
    net = tinct.load("buffer.tinct")
    for result in [net.explore(), net.generate()]:
        assert displayed(result) == {"text/plain": str(result)}
