"""The graph that the cookbook is tested on: each table's columns and rows, or its links as `start>end`."""

from datetime import date

DAY, LATER = date(2020, 5, 1), date(2021, 6, 1)
SAOS = {
    "gear pump|cool|fuel cell": "function",
    "pump|cool|cell": "function",
    "pump|not cool|cell": "function",
    "pump|include|valve": "structure",
    "heatpump|cool down|excellent cell": "function",
    "冷却板|冷却|燃料电池": "function",
}

# The complete years are 2019 to 2022, so 2021 and 2022 are the recent ones.
GRAPH = {
    "Year": ("year complete", [(year, 2018 < year < 2023) for year in range(2018, 2024)]),
    "Patent": (
        "number year status origin markets title citations citation_index main_path_step novelty_percentile novelty",
        [
            ("P1", 2019, "dead", "US", ["US"], "Gear pumps", 3, 1.5, 1, None, None),
            ("P2", 2019, "granted", "US", ["EP", "US"], "Pump and gear", 1, 0.5, None, 10.0, 0.1),
            ("P3", 2020, "granted", "JP", ["JP", "US"], "Cell H01M 8/04", 1, 1.0, 2, 90.0, 0.7),
            ("P4", 2021, "granted", "US", ["US"], "Cooled cell", 0, None, 3, 50.0, 0.4),
            ("P5", 2022, "pending", "CN", ["CN"], "储氢合金电极", 0, None, None, None, None),
            ("P6", 2023, "pending", None, ["CN"], "合金与储氢罐", 0, None, None, None, None),
        ],
    ),
    "Publication": (
        "number office published status",
        [*((f"P{n}", "US", DAY, "pending") for n in range(1, 7)), ("Q2", "EP", LATER, "granted")],
    ),
    "Patent-PUBLISHED_AS-Publication": "P1>P1 P2>P2 P2>Q2 P3>P3 P4>P4 P5>P5 P6>P6",
    "Applicant": ("name raw_names", [("Acme", ["ACME INC"]), ("Brio", []), ("Cato", []), ("Acm", [])]),
    "Patent-FILED_BY-Applicant": "P1>Acme P2>Acme P2>Brio P3>Brio P4>Acme P5>Cato P6>Cato",
    "Patent-OWNED_BY-Applicant": "P4>Cato",
    "Applicant-FILED_WITH-Applicant": "Brio>Acme",
    "Inventor": ("name", [("Ida",), ("Jon",)]),
    "Patent-INVENTED_BY-Inventor": "P1>Ida P2>Ida P3>Ida P4>Ida P5>Jon",
    "Patent-CITES-Patent": (
        "start end self",
        [
            ("P3", "P1", False),
            ("P4", "P1", True),
            ("P5", "P1", False),
            ("P5", "P2", False),
            ("P4", "P3", False),
        ],
    ),
    "Patent-MAIN_PATH-Patent": "P1>P3 P3>P4",
    "Patent-SIMILAR_TO-Patent": (
        "start end score",
        [("P1", "P3", 0.5), ("P1", "P2", 0.9), ("P2", "P4", 0.7)],
    ),
    "CPC": (
        "code level title",
        [
            ("F", "section", None),
            ("F04D", "subclass", "Pumps"),
            ("F16K", "subclass", "Valves"),
            ("H01M", "subclass", "Cells"),
            ("H01M8/00", "group", "Fuel cells"),
            ("H01M8/04", "subgroup", None),
            ("F04D1/00", "group", None),
        ],
    ),
    "IPC": ("code level", [("G06F", "subclass")]),
    "Patent-IN_SECTION-CPC": "P1>F",
    "Patent-IN_SUBCLASS-CPC": "P1>F04D P2>F04D P2>F16K P3>H01M P4>F04D P4>H01M P5>F04D P5>H01M P6>H01M",
    "Patent-IN_SUBCLASS-IPC": "P1>G06F",
    "Patent-CLASSIFIED_AS-CPC": "P1>F04D1/00 P3>H01M8/00 P3>H01M8/04 P4>H01M8/04",
    "Term": (
        "name technical patents initials betweenness",
        [
            ("pump", True, 3, None, 0.5),
            ("valve", True, 2, None, 0.6),
            ("cell", True, 4, None, 0.0),
            ("gear pump", True, 1, "gp", None),
            *((name, False, 1, None, None) for name in ("heatpump", "fuel cell", "冷却板")),
        ],
    ),
    "Patent-MENTIONS-Term": "P1>pump P1>valve P2>pump P3>valve P3>cell P4>cell P4>pump P5>cell P6>cell",
    "Term-CO_OCCURS-Term": "pump>valve cell>pump",
    "TermCluster": ("id name patents role", [(1, "flow", 4, "principal"), (2, "power", 5, "secondary")]),
    "Term-IN_CLUSTER-TermCluster": ("start end links", [("pump", 1, 1), ("valve", 1, 2), ("cell", 2, 1)]),
    "SAO": (
        "id subject action object negated kind",
        [(key, *key.replace("not ", "").split("|"), "|not " in key, kind) for key, kind in SAOS.items()],
    ),
    "Patent-STATES-SAO": (
        "start end sentences",
        [
            (number, list(SAOS)[at], [f"S{number[1]}"])
            for number, at in [("P1", 0), ("P4", 1), ("P2", 1), ("P3", 2), ("P1", 3), ("P3", 4), ("P5", 5)]
        ],
    ),
    "SAO-SUBJECT-Term": ("start end", [(key, key.split("|")[0]) for key in SAOS]),
    "SAO-OBJECT-Term": ("start end", [(key, key.split("|")[2]) for key in list(SAOS)[:4]]),
    "Topic": ("id name label", [(1, "Cells", "pump cools cell"), (2, "Pumps", "")]),
    "Patent-IN_TOPIC-Topic": (
        "start end weight",
        [(f"P{n}", 2 if n < 3 else 1, n / 10) for n in range(1, 7)],
    ),
    "Topic-HAS_TERM-Term": ("start end rank", [(2, "pump", 2), (2, "valve", 1)]),
    "PeriodTopic": (
        "id name period first_year last_year size share lineage",
        [
            (1, "Pumps", 1, 2019, 2019, 2, 1.0, 1),
            (2, "Cooling", 2, 2020, 2021, 1, 0.5, 1),
            (3, "Valves", 2, 2020, 2021, 1, 0.5, 2),
            (4, "Cells", 3, 2022, 2023, 2, 1.0, 1),
        ],
    ),
    "PeriodTopic-EVOLVES_TO-PeriodTopic": ("start end similarity", [(1, 2, 0.8), (1, 3, 0.6)]),
    "PeriodTopic-RESUMES_AS-PeriodTopic": ("start end similarity", [(2, 4, 0.7)]),
    "Stage": ("id name first_year last_year reason", [(1, "focus", 2019, 2023, "Few topics.")]),
    "Burst": ("id kind name strength", [(1, "term", "cell", 3.0), (2, "class", "H01M", 2.0)]),
    "Opportunity": (
        "id list rank name score patents reason",
        [(1, "emerging", 1, "cell", 2.5, 4, "It grows.")],
    ),
    "Applicant-ACTIVE_IN-Opportunity": ("start end patents", [("Acme", 1, 1), ("Cato", 1, 2)]),
    "Opportunity-EVIDENCED_BY-Patent": ("start end sentence rank", [(1, "P3", "S3", 2), (1, "P5", "S5", 1)]),
    "Gap": ("id means function score similar_means", [(1, "valve", "cool cell", 0.4, ["pump"])]),
    "Gap-EVIDENCED_BY-Patent": ("start end", [(1, "P4")]),
}
