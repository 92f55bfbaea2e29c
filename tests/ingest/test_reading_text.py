import pytest

from patent_atlas.ingest.reading.languages import language_of
from patent_atlas.ingest.reading.names import inverts_with_semicolon, split_names
from patent_atlas.ingest.reading.prose import by_language
from patent_atlas.ingest.reading.status import read_status

CLEAN = "A pump moves H2O & oil. The valve seals the pump."
FRENCH = "Une pompe déplace les liquides dans une conduite avec des joints souples."


@pytest.mark.parametrize(
    "cell",
    [
        '<p id="p-1" num="0000">A pump moves H<sub>2</sub>O &amp; oil.</p><p>The valve seals the pump.</p>',
        "&lt;P&gt;A pump moves H2O &amp;amp; oil.&nbsp;The valve seals the pump.",
        "PROBLEM TO BE SOLVED: A pump moves H2O & oil. SOLUTION: The valve seals the pump. COPYRIGHT: (C)2009,JPO",
        "NOVELTY - A pump moves H2O & oil.\n   USE - The valve seals the pump.",
        f"(CN101234567)\n{CLEAN}",
        f"(57) Abstract: {CLEAN} <IMAGE>",
        f"(EN) {CLEAN}",
    ],
)
def test_markup_and_labels_leave_the_clean_text(cell):
    assert by_language(cell, "abstract", "US") == {"en": CLEAN}


@pytest.mark.parametrize(
    "text", ["A <100> wafer where x<y and y>z.", "Abstract syntax trees for R&D", "Inlet | outlet valve"]
)
@pytest.mark.parametrize("field", ["title", "abstract"])
def test_text_that_resembles_markup_stays(text, field):
    assert by_language(text, field, "US") == {"en": text}


@pytest.mark.parametrize("joint", [" | ", "\n", " "])
def test_a_cell_in_two_languages_is_split(joint):
    english = "The pump moves a liquid through a pipe with soft seals."
    assert by_language(english + joint + FRENCH, "abstract", "WO") == {"en": english, "other": FRENCH}
    assert by_language("Honey filter | 蜂蜜过滤器", "title", "CN") == {
        "en": "Honey filter",
        "zh": "蜂蜜过滤器",
    }


def test_wrapped_chinese_is_rejoined_and_misread_utf8_is_repaired():
    assert by_language("一种水泵,包括泵\n体和叶轮。", "abstract", "CN") == {"zh": "一种水泵,包括泵体和叶轮。"}
    assert by_language("The pumpâ€™s seal", "title", "US") == {"en": "The pump’s seal"}


@pytest.mark.parametrize(
    ("text", "office", "language"),
    [
        ("Die bonding", "US", "en"),
        ("Fuel assembly", "EP", "en"),
        ("Electric aircraft", "DE", "en"),
        ("A La-Mg alloy for α-phase storage", "CN", "en"),
        ("Vorrichtung zur Kühlung eines Motors", "US", "other"),
        ("Autonomes Fahrzeugunterhaltungssystem", "DE", "other"),
        ("Bomba de calor para viviendas", "ES", "other"),
        ("열 펌프 장치", "KR", "other"),
        ("Тепловой насос", "RU", "other"),
        ("水素を吸蔵する合金", "JP", "other"),
        ("水素吸蔵合金電極", "JP", "other"),
        ("储氢合金电极", "JP", "zh"),
        ("一种LaNi5基AB5型合金", "CN", "zh"),
    ],
)
def test_language(text, office, language):
    assert language_of(text, office) == language


@pytest.mark.parametrize(
    ("cell", "options", "names"),
    [
        ("Acme, Inc.; Bolt Ltd", {}, ["Acme, Inc.", "Bolt Ltd"]),
        ("ACME INC (2017-01-05);;BOLT LTD (2019-02-01)", {}, ["ACME INC", "BOLT LTD"]),
        ("Smith &amp; Sons", {}, ["Smith & Sons"]),
        (
            "Acme Co., Ltd., Bolt, Inc., Ann Lee",
            {"separator": ", "},
            ["Acme Co., Ltd.", "Bolt, Inc.", "Ann Lee"],
        ),
        ("Lee, Jr.; Tom J. | Ray; Bob", {"separator": "|"}, ["Lee, Jr., Tom J.", "Ray, Bob"]),
        ("Lee Ann,Austin,TX,US | RAY BOB|1 Elm Road, NZ", {"people": True}, ["Lee Ann", "RAY BOB"]),
        ("Lee, Ann, Marie", {"people": True}, ["Lee, Ann, Marie"]),
        ("张三,李四", {"people": True}, ["张三", "李四"]),
    ],
)
def test_names(cell, options, names):
    assert split_names(cell, **options) == names


def test_inverted_people_are_told_from_one_word_companies():
    assert inverts_with_semicolon(["Lee; Ann B.", "Ray; Bob", "Fox; Cy", "Orr; Di", "Poe; Ed", "Acme, Inc."])
    assert not inverts_with_semicolon(["Acme; Bolt", "Cog; Dyno", "Eon; Flux", "Gyro; Hub", "Ion; Jet"])


@pytest.mark.parametrize(
    ("status", "cells"),
    [
        ("granted", ["ACTIVE", "Patented", "授权 | 权利转移", "Alive", "部分无效"]),
        ("pending", ["PENDING", "实质审查", "未进入国家阶段-PCT有效期内"]),
        (
            "dead",
            ["INACTIVE", "Expired - Fee Related", "未缴年费", "避免重复授权", "进入国家阶段-PCT有效期满"],
        ),
        ("unknown", ["UNKNOWN", "Indeterminate"]),
    ],
)
def test_status(status, cells):
    assert {read_status(cell, "US9123456B2") for cell in cells} == {status}
