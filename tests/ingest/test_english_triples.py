"""Each sentence's whole set of triples. "a|b|c" is a triple; "not" before the action negates it."""

import pytest

from patent_atlas.ingest.text.mining import mine
from patent_atlas.mined import Text
from patent_atlas.settings import Mining


def triples(**fields):
    [mined] = mine([Text(**fields)], "en", Mining(claims="all"))
    return [triple for sentence in mined.sentences for triple in sentence.triples]


def spelled(**fields):
    return {f"{t.subject}|{'not ' * t.negated}{t.action}|{t.object}" for t in triples(**fields)}


SENTENCES = {
    "The rotor is driven by an electric motor.": "electric motor|drive|rotor",
    "A sensor configured to detect soil moisture is mounted on the frame.": (
        "sensor|detect|soil moisture; sensor|mount on|frame"
    ),
    "The coating does not absorb water.": "coating|not absorb|water",
    "The pump (12) moves water to the tank (14).": "pump|move|water",
    "A drone comprising: a body; four arms extending from the body; and a controller that adjusts rotor speed "
    "and blade pitch.": (
        "drone|comprise|body; drone|comprise|arm; drone|comprise|controller; arm|extend from|body; "
        "controller|adjust|rotor speed; controller|adjust|blade pitch"
    ),
    "A method for cooling a battery pack, the method comprising pumping a coolant through a cold plate.": (
        "method|cool|battery pack; method|pump|coolant"
    ),
    # Names
    "Said first nozzle 14 sprays at least one of a plurality of crop rows.": "nozzle|spray|crop row",
    "A portion of the solid electrolyte contacts the anode.": "solid electrolyte|contact|anode",
    "The graphics processing unit stores vertex data.": "graphics processing unit|store|vertex data",
    "The boom carries upper and lower nozzles.": "boom|carry|upper nozzle; boom|carry|lower nozzle",
    # Passives and prepositions
    "The image is then compressed.": "|compress|image",
    "The groove is cut using a laser.": "laser|cut|groove",
    "The relay turns off the heater.": "relay|turn off|heater",
    "The blade is parallel to the shaft.": "blade|be parallel to|shaft",
    "The robot has a base on which a mast is mounted.": "robot|have|base; mast|mount on|base",
    "The map uses an index obtained from reflectance.": "map|use|index; index|be obtained from|reflectance",
    "The cell converts light into current.": "cell|convert|light; light|be converted into|current",
    "The belt stops the fruit as the robotic arm moves.": "belt|stop|fruit; |move|robotic arm",
    # Understood subjects
    "A seeder has means for metering seed.": "means|meter|seed",
    "The valve is operable to release pressure.": "valve|release|pressure",
    "The spring causes the lever to close the gate.": "lever|close|gate",
    "A seal prevents water from entering the housing.": "water|not enter|housing",
    "The fan cools the motor without raising dust.": "fan|cool|motor; fan|not raise|dust",
    "The tractor tows a trailer, which carries grain.": "tractor|tow|trailer; trailer|carry|grain",
    "The camera scans the field. It detects weeds.": "camera|scan|field; camera|detect|weed",
    # Coordination
    "The pump and the fan cool and dry the grain.": "pump|cool|grain; pump|dry|grain; fan|cool|grain; fan|dry|grain",
    "The arm grips the fruit, and the blade cuts the stem.": "arm|grip|fruit; blade|cut|stem",
    "A mower includes a deck mounted on the frame, a motor driving a blade, and a battery.": (
        "mower|include|deck; mower|include|motor; mower|include|battery; deck|mount on|frame; motor|drive|blade"
    ),
    # Drafting talk
    "The present invention relates to a harvester.": "",
    "A harvester is disclosed.": "",
    "One embodiment sets forth a technique for sorting apples.": "technique|sort|apple",
    "Embodiments of the invention reduce spray drift.": "|reduce|spray drift",
    "A system and computer program product are provided for mapping yield.": "system|map|yield",
}

CLAIMS = {
    "1. A planter for sowing seed, comprising:\na hopper having a lid;\na meter coupled to the hopper, the meter "
    "including a disc; and\na tube, wherein the tube guides the seed.": (
        "planter|sow|seed; planter|comprise|hopper; planter|comprise|meter; planter|comprise|tube; "
        "hopper|have|lid; meter|couple to|hopper; meter|include|disc; tube|guide|seed"
    ),
    "1. A method comprising: (a) capturing an image of a plant; (b) finding a stem that carries fruit; and "
    "(c) cutting the stem.": "method|capture|image; method|find|stem; stem|carry|fruit; method|cut|stem",
    "1. A rover comprising a processor configured to: receive a map; and plan a route.": (
        "rover|comprise|processor; processor|receive|map; processor|plan|route"
    ),
    "1. A trellis comprising: a post; wire hooks; and output terminals for a fence.": (
        "trellis|comprise|post; trellis|comprise|wire hook; trellis|comprise|output terminal"
    ),
    "1. A drone comprising: a plurality of arms, each carrying a motor; and a radio, sending a position.": (
        "drone|comprise|arm; drone|comprise|radio; arm|carry|motor; radio|send|position"
    ),
    "1. A method of steering a tractor comprising a hitch, the method comprising: turning a wheel.": (
        "method|steer|tractor; tractor|comprise|hitch; method|turn|wheel"
    ),
    "1. A baler comprising: a pickup including: a reel, a guard, and a cam; and a plunger.": (
        "baler|comprise|pickup; baler|comprise|plunger; pickup|include|reel; pickup|include|guard; "
        "pickup|include|cam"
    ),
    "1. A method comprising: computing a dose from the signal sent by a probe.": (
        "method|compute|dose; probe|send|signal"
    ),
    "1. A method comprising: computing a dose as a function of the speed and a target rate.": "method|compute|dose",
    "1. A hoe comprising a metal selected from the group consisting of iron and steel.": (
        "hoe|comprise|metal; metal|include|iron; metal|include|steel"
    ),
    "2. The planter of claim 1, further comprising a press wheel.": "planter|comprise|press wheel",
}

TITLES = {
    "Detection of weeds in row crops": "|detect|weed",
    "Fast Fruit Recognition": "|recognize|fruit",
    "DRONE WITH FOLDABLE ARMS": "drone|have|foldable arm",
    "Apparatus for seed treatment": "apparatus|treat|seed",
    "Harvesting robot": "",
}


@pytest.mark.parametrize(
    ("field", "text", "expected"),
    [
        (field, text, expected)
        for field, cases in {"abstract": SENTENCES, "claims": CLAIMS, "title": TITLES}.items()
        for text, expected in cases.items()
    ],
)
def test_triples(field, text, expected):
    assert spelled(**{field: text}) == set(filter(None, expected.split("; ")))


def test_structure_and_function_are_told_apart():
    found = triples(abstract="A cart includes a fan that is mounted on a rail. The fan cools a lamp.")
    assert {t.action: t.kind for t in found} == {
        "include": "structure",
        "mount on": "structure",
        "cool": "function",
    }
