import csv
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patent_atlas.ingest.text.chinese import lexicon
from patent_atlas.ingest.text.chinese.miner import LONGEST_SENTENCE, mine
from patent_atlas.mined import Text
from patent_atlas.settings import Mining


def sentences(claims_mined="independent", **fields):
    return mine([Text(**fields)], Mining(claims=claims_mined))[0].sentences


def triples(**fields):
    return {
        f"{t.subject} {'不' * t.negated}{t.action} {t.object}".strip()
        for sentence in sentences(**fields)
        for t in sentence.triples
    }


EXAMPLES = {
    "转子由电动机驱动。": "电动机 驱动 转子",
    "所述叶轮被电机带动。": "电机 带动 叶轮",
    "所述涂层不吸收水分。": "涂层 不吸收 水分",
    "所述电解液不含氟，避免使用有机溶剂。": "电解液 不含有 氟|不使用 有机溶剂",
    "用于检测土壤湿度的传感器安装在机架上。": "传感器 检测 土壤湿度|传感器 安装于 机架",
    "所述水泵(12)与第一水箱(14)固定连接。": "水泵 连接 水箱",
    "所述壳体1的底部设置有若干个排水孔2。": "壳体 设有 排水孔",
    "在底座上设有导轨和滑块。": "底座 设有 导轨|底座 设有 滑块",
    "所述电极由石墨、粘结剂和导电剂组成。": "电极 包括 石墨|电极 包括 粘结剂|电极 包括 导电剂",
    "所述外壳是由铝合金制成的。": "铝合金 制成 外壳",
    "将淀粉与甘油混合，得到浆料。": "混合 淀粉|混合 甘油|得到 浆料",
    "把硅片放入石英舟中。": "放入 硅片",
    "对所述硅片进行真空退火处理和清洗。": "退火 硅片|清洗 硅片",
    "以秸秆为碳源。": "秸秆 作为 碳源",
    "所述分子筛能够吸收和释放水蒸气。": "分子筛 吸收 水蒸气|分子筛 释放 水蒸气",
    "所述温度控制单元包括驱动电机。": "温度控制单元 包括 驱动电机",
    "该隔膜具有优异的热稳定性，能够延长电池的寿命。": "隔膜 具有 热稳定性|隔膜 延长 电池寿命",
    "该灯具具有成本低、寿命长的优点。": "灯具 具有 低成本|灯具 具有 长寿命",
    "本发明达到了降低噪声的目的。": "降低 噪声",
    "本发明公开了一种用于过滤器的陶瓷膜及其制备方法。": "陶瓷膜 用于 过滤器|方法 制备 陶瓷膜",
    "本实用新型提供一种花盆，包括盆体和托盘。": "花盆 包括 盆体|花盆 包括 托盘",
    "所述焊料的成分为：Sn 95%，Ag 3%，余量为Cu。": "焊料 包括 sn|焊料 包括 ag|焊料 包括 cu",
    "所述陶瓷的化学通式为BaTiO3。": "陶瓷 为 batio3",
    "该电池的容量高、寿命长。": "电池 具有 高容量|电池 具有 长寿命",
    "该薄膜在光伏领域具有广阔的应用前景。": "薄膜 用于 光伏",
    "一种利用微波改性石墨的方法。": "方法 利用 微波|方法 改性 石墨",
    "所述水管的另一端固定连接有阀门，大幅度提高了密封性。": "水管 连接 阀门|水管 提高 密封性",
    "本发明属于农业机械技术领域，具有广阔的应用前景。": "",
    "本发明解决了现有技术中轴承不具备密封能力的问题。": "",
}


@pytest.mark.parametrize(("sentence", "expected"), EXAMPLES.items(), ids=range(len(EXAMPLES)))
def test_triples_of_a_sentence(sentence, expected):
    assert triples(abstract=sentence) == set(filter(None, expected.split("|")))


def test_a_claim_lists_its_parts_across_semicolons():
    claim = (
        "1.一种无人机，其特征在于，包括：机身；安装在所述机身上的机臂；以及控制器，用于调节旋翼转速和桨距。"
    )
    assert triples(claims=claim) == {
        "无人机 包括 机身",
        "无人机 包括 机臂",
        "机臂 安装于 机身",
        "无人机 包括 控制器",
        "控制器 调节 旋翼转速",
        "控制器 调节 桨距",
    }


def test_a_title_states_what_its_nouns_imply():
    assert triples(title="一种汽车用玻璃的制造方法") == {"方法 制造 玻璃", "玻璃 用于 汽车"}


def test_a_formula_s_variable_stands_for_the_invention():
    found = triples(title="一种荧光粉", abstract="其中M为Ca或Sr。")
    assert found == {"荧光粉 含有 ca", "荧光粉 含有 sr"}


def test_structure_is_told_from_function():
    (sentence,) = sentences(abstract="所述风扇安装在机箱内，用于降低芯片温度，所述机箱包括面板。")
    kinds = {triple.action: triple.kind for triple in sentence.triples}
    assert kinds == {"安装于": "structure", "降低": "function", "包括": "structure"}


def test_the_setting_chooses_the_claims():
    claims = "1.一种水杯，包括杯体。2.根据权利要求1所述的水杯，其特征在于，所述杯体上设有把手。"
    assert triples(claims=claims) == {"水杯 包括 杯体"}
    assert triples(claims=claims, claims_mined="all") == {"水杯 包括 杯体", "杯体 设有 把手"}
    assert sentences(claims=claims, claims_mined="none") == []


def test_terms_hold_their_nested_phrases_and_no_function_words():
    (sentence,) = sentences(abstract="所述第一固体电解质薄膜包括多个陶瓷颗粒。")
    assert set(sentence.terms) == {
        "固体电解质薄膜",
        "固体电解质",
        "电解质薄膜",
        "电解质",
        "薄膜",
        "陶瓷颗粒",
        "陶瓷",
        "颗粒",
    }


def test_words_keep_formulas_and_drop_quantities_and_drafting():
    (sentence,) = sentences(abstract="本发明涉及在300℃下用Mg(OH)2和TiO-(2)提高\n吸水率的方法。")
    assert sentence.words == ["mg(oh)2", "tio2", "提高", "吸水率"]
    assert sentence.nouns == ["mg(oh)2", "tio2", "吸水率"]


def test_acronyms_are_found_once_and_numerals_are_none():
    text = Text(abstract="采用发光二极管（LED）和外壳(12)。所述发光二极管(LED)包括氮化镓(GaN)。")
    assert mine([text], Mining())[0].acronyms == [("led", "发光二极管"), ("gan", "氮化镓")]


def test_sentences_end_at_full_stops_but_not_in_numbers_and_notices_are_dropped():
    found = sentences(abstract="厚度为0。5毫米。涂层含有锌！选图：图1")
    assert [sentence.text for sentence in found] == ["厚度为0。5毫米。", "涂层含有锌！"]


@pytest.mark.parametrize("unit", ["所述壳体上设有与电机连接的齿轮，", "将电机的", "器"])
def test_a_huge_claim_is_read_whole_in_bounded_parts(unit):
    claim = unit * (50_000 // len(unit))
    parts = [sentence.text for sentence in sentences(claims=claim)]
    assert "".join(parts) == claim
    assert max(map(len, parts)) <= LONGEST_SENTENCE


PIECES = st.sampled_from([*sorted(lexicon.TAGS), *"的的和与将，；。()、x5% \n", "电机", "Ni", "壳体"])
GRAMMAR = st.sampled_from(
    [*"的和与将由被为对在中其用，", "包括", "所述", "一种", "电机", "连接", "进行", "方法", "制备"]
)
TEXTS = st.lists(PIECES | GRAMMAR | st.text(max_size=2), max_size=30).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_is_mined_the_same_in_any_batch(first, second):
    text = Text(first, first, first)
    (alone,) = mine([text], Mining())
    assert mine([Text(second, second), text], Mining())[1] == alone
    assert all(sentence.text in first for sentence in alone.sentences)
    assert all(triple.action and triple.object for s in alone.sentences for triple in s.triples)


@pytest.mark.corpus
def test_real_abstracts_give_triples_without_drafting_talk(shared_data):
    with (shared_data / "plain" / "hydrogen-zh.csv").open(encoding="utf-8") as file:
        texts = [Text(row["title"], row["abstract"]) for row in csv.DictReader(file)]
    found = [s for mined in mine(texts, Mining()) for s in mined.sentences if s.field == "abstract"]
    assert sum(bool(sentence.triples) for sentence in found) / len(found) > 0.8
    parts = Counter(part for s in found for t in s.triples for part in (t.subject, t.action, t.object))
    assert not {"本发明", "所述", "公开", "涉及", "属于"} & parts.keys()
