import pytest

from patent_atlas.ingest.text.claims import is_independent, select_claims, split_claims

PUMP, VALVE = "A pump comprising a rotor.", "The pump of claim 1, with a valve."


@pytest.mark.parametrize(
    "claims",
    [
        f"1. {PUMP}\n2. {VALVE}",
        f"1. {PUMP} 2. {VALVE}",
        f"1.{PUMP}2.{VALVE}",
        f"1 . {PUMP} | 2 . {VALVE}",
        f"What is claimed is: 1. {PUMP} 2. {VALVE}",
        f"Claim 1: {PUMP}\r\nClaim 2: {VALVE}",
        f"[1] {PUMP}\n[2] {VALVE}",
        f"1-4. (canceled)\n5. {PUMP}\n6. (canceled)\n7. {VALVE}",
        f"{PUMP}\n2. {VALVE}",
        f"{PUMP}\n{VALVE}",
        f"{PUMP} {VALVE}",
    ],
)
def test_claims_are_split_however_they_are_numbered(claims):
    assert split_claims(claims) == [PUMP, VALVE]


def test_numbered_steps_and_quantities_do_not_start_claims():
    first = "A method comprising:\n1) heating a rod to 2. 5 bar;\n2) cooling it; and\n3) cutting it."
    assert split_claims(f"1. {first}\n2. {VALVE}") == [first, VALVE]


def test_chinese_claims():
    first, second = "一种水泵，其特征在于，包括转子。", "根据权利要求1所述的水泵，还包括阀门。"
    claims = f"1.{first}2、{second}"
    assert split_claims(claims) == [first, second]
    assert select_claims(claims, "independent") == [first]


@pytest.mark.parametrize(
    "claim",
    [
        VALVE,
        "A pump as claimed in any one of claims 1 to 3, with a valve.",
        "A pump according to any preceding claim, with a valve.",
        "如权利要求 2 所述的水泵。",
        "根据前述权利要求中任一项所述的水泵。",
    ],
)
def test_a_claim_that_refers_back_is_dependent(claim):
    assert not is_independent(claim)


def test_an_insurance_claim_is_no_reference():
    assert is_independent("A method of settling a claim for damage to 3 fields.")


def test_the_setting_selects_claims():
    claims = f"1. {PUMP}\n2. {VALVE}"
    assert select_claims(claims, "all") == [PUMP, VALVE]
    assert select_claims(claims, "independent") == [PUMP]
    assert select_claims(claims, "none") == select_claims("", "all") == []
