"""What the grammar knows about particular words of patent prose. Verbs and nouns are lemmas."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(prepositions: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((verb, word) for word, verbs in prepositions.items() for verb in verbs.split())


# Nouns and their modifiers

IDLE_MODIFIERS = word_set(
    """first second third fourth fifth sixth seventh eighth ninth tenth one two three four five six seven eight
    nine ten other respective corresponding associated additional various several multiple many more most few
    certain particular given same such so-called own aforementioned aforesaid above-mentioned above-described
    predetermined predefined preselected prescribed specified desired suitable appropriate novel new improved
    exemplary illustrative disclosed described claimed proposed inventive present following entire whole
    overall resulting resultant numerous preferred optional different specific selected much
    conventional ones half known typical presented related"""
)
NEED_THEIR_ADVERB = word_set("disposed extending positioned oriented located arranged shaped formed facing")
PARTITIVES = word_set(
    """portion part plurality pair set subset sub-set group number series type kind amount quantity variety
    multiplicity majority remainder rest combination piece collection total use couple instance none stream sequence
    embodiment example implementation operation"""
)
QUANTITIES = word_set("number amount plurality quantity set subset pair group embodiment")
MASS_NOUNS = word_set(
    """data information power energy heat light air water fluid liquid gas current voltage electricity material
    metal noise flux radiation sunlight content video audio memory access performance pressure traffic text
    hydrogen oxygen fuel steam moisture soil software hardware media metadata motion feedback work input output
    torque force oil speed temperature consumption latency efficiency communication movement rotation
    execution flow resistance bandwidth graphics geometry speech sound space damage wear contact support"""
)
ACTION_ENDINGS = ("tion", "sion", "ment")
METHODS = word_set("method process technique procedure approach way step operation algorithm scheme act")
COMPOUND_GERUNDS = word_set(
    """processing computing learning programming recording reproducing insulating mounting operating rendering
    shading tracing tracking scheduling cooling heating bearing sensing switching training imaging lighting
    shielding biasing plating pinning conducting housing coating winding wiring roofing building bonding
    sampling filtering mapping encoding decoding coding clocking streaming gaming working driving charging"""
)
FIXED_COMPOUNDS = _pairs(
    {"system": "operating", "systems": "operating", "current": "alternating", "voltage": "alternating"}
)
NEVER_MODIFIERS = word_set("comprising including having using containing utilizing employing consisting")
JARGON_NOUNS = word_set(
    "read write fetch compute decode encode interconnect enable select execute prefetch erase"
)
CIRCUMSTANCES = word_set(
    """direction manner fashion way order time period interval angle distance series parallel turn relation
    relationship contact position state mode condition case stage step operation use part place range ratio
    rate speed temperature form shape configuration orientation arrangement sequence response presence absence
    engagement communication alignment registration proximity connection combination"""
)
PAIRS = _pairs(
    {
        "write": "read",
        "output": "input",
        "bottom": "top",
        "rear": "front",
        "back": "front",
        "receive": "transmit",
        "drain": "source",
        "outlet": "inlet",
        "y": "x",
        "column": "row",
        "male": "female",
        "ac": "dc",
    }
)
EXTENTS = word_set("time period degree extent")
MEASURES = word_set("distance amount angle factor degree percent separation time")
UNITS = word_set("mm cm nm um micron micrometer nanometer inch angstrom degree percent wt")
SHEETS = word_set(
    "layer film sheet strip coating substrate plate body block core slab wafer member element pole overcoat underlayer "
    "pad bar beam frame wire tube rod ring shell membrane foil island shield "
    "pedestal bump lead conductor composite mixture laminate alloy piece"
)
DEVICES = METHODS | word_set(
    "system apparatus device circuit unit module machine tool architecture mechanism"
)

# Verbs

CONTAINING = word_set("comprise include have contain incorporate consist")
PLACING = word_set(
    """mount attach connect couple join fix secure fasten affix bond weld adhere dispose position locate place
    arrange situate install embed interpose sandwich insert deposit laminate stack form fit seat house enclose
    surround cover encapsulate coat space separate align orient hinge pivot suspend integrate wind wrap recess
    interconnect link anchor engage nest center offset lay superpose superimpose overlay plate bury"""
)
MAKING = word_set("form make deposit plate separate align coat laminate insert")
STRUCTURAL = (
    CONTAINING
    | PLACING
    | word_set(
        """be extend project protrude face abut adjoin overlie underlie overlap contact lie rest span define
        constitute compose make equip border bound intersect terminate reside possess associate correspond
        belong"""
    )
)
ENABLING = word_set(
    """configure adapt arrange design operate use employ utilize utilise program construct dimension size shape
    intend serve act function operable operative able capable suitable useful effective configurable usable
    executable functional responsible need attempt begin start continue tend seek try help require
    structure enable allow cause permit"""
)
CAUSING = word_set(
    "cause allow enable permit force instruct let direct prompt configure require urge program"
)
STEERING = CAUSING | word_set("control drive actuate command trigger bias")
PREVENTING = word_set("prevent keep inhibit prohibit stop block restrict")
USING = word_set("use utilize utilise employ")
COUNTING = word_set("reduce increase decrease minimize maximize limit determine adjust count vary change")
SUPPLYING = word_set("provide apply add supply train")
EVENTS = word_set(
    "receive generate complete reach detect finish request access write process issue send become"
)
USUALLY_VERBS = word_set("store output control process access monitor map supply transfer use couple support")
ERGATIVE = word_set(
    "increase decrease change vary rotate move open close stop start improve expand drop complete"
)
PARTICLES = _pairs(
    {
        "out": "carry read filter cut cancel swap send take lay",
        "off": "turn switch shut cut power lift",
        "on": "turn switch power",
        "up": "set speed look pick wake build back power step heat free make take",
        "down": "shut slow power step break cool scale",
        "forth": "set",
        "over": "take hand",
    }
)
PLACES = word_set(
    "on onto in into to with at between over under above below within inside around along across through from "
    "near atop beneath underneath behind against beside outside about toward towards beyond upon among"
)
LOCATIVES = word_set(
    "on in between over under above below within inside around near atop beneath at behind along"
)
PATHS = word_set("from into onto within through between across along toward towards against to on near")
GOVERNED = _pairs(
    {
        "of": "make form compose consist comprise construct",
        "from": "make derive obtain select receive read extract isolate insulate remove generate fabricate "
        "retrieve emit construct",
        "in": "store comprise utilize include provide contain use implement hold accommodate incorporate receive "
        "record define create employ expose",
        "within": "store include provide contain hold receive define",
        "on": "provide store base display support record write apply carry fabricate grow run perform sputter "
        "define pattern build",
        "over": "provide apply sputter",
        "between": "provide define",
        "at": "provide expose define",
        "to": "apply transmit send supply expose assign map add transfer write direct deliver provide convert "
        "route allocate subject output set input feed",
        "into": "divide convert partition transform split load incorporate introduce etch",
        "with": "associate provide equip fill combine compare mix dope replace",
        "as": "use implement employ utilize",
        "for": "use employ utilize",
    }
)
RESULTING = _pairs(
    {
        "to": "apply convert supply expose add",
        "in": "store etch cut define",
        "into": "convert divide transform",
        "on": "apply sputter grow record define",
        "from": "remove isolate insulate protect read derive",
        "with": "fill",
        "as": "use employ utilize",
    }
)
RELATIONAL_ADJECTIVES = word_set(
    """adjacent parallel perpendicular opposite orthogonal normal transverse proximate coplanar contiguous
    coaxial concentric flush antiparallel integral distal remote equal proportional indicative representative
    compatible separate independent"""
)

# Drafting talk

DRAFTING_NOUNS = word_set("invention embodiment disclosure aspect advantage manner fashion claim art")
DRAFTING_NAMES = word_set(
    "example implementation respect way regard fact improvement purpose need thing alternative objective"
) | {
    "utility model",
    "subject matter",
    "program product",
    "computer program product",
    "computer product",
}
DRAFTING_MODIFIERS = word_set("example invention")
REPORTING = word_set("disclose describe relate pertain concern propose teach claim discuss illustrate")
INTRODUCING = word_set("provide present show introduce offer feature direct involve give")
EMPTY_OBJECTS = METHODS | word_set("instruction function action task means system")
