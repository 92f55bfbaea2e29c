"""What the grammar knows about particular words of patent prose. Verbs and nouns are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(prepositions: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset((verb, word) for word, verbs in prepositions.items() for verb in verbs.split())


# Nouns and their modifiers

IDLE_MODIFIERS = _words(
    """first second third fourth fifth sixth seventh eighth ninth tenth one two three four five six seven eight
    nine ten other respective corresponding associated additional various several multiple many more most few
    certain particular given same such so-called own aforementioned aforesaid above-mentioned above-described
    predetermined predefined preselected prescribed specified desired suitable appropriate novel new improved
    exemplary illustrative disclosed described claimed proposed inventive present following entire whole
    overall resulting resultant numerous only preferred optional"""
)
PARTITIVES = _words(
    """portion part plurality pair set subset sub-set group number series type kind amount quantity variety
    multiplicity majority remainder rest combination piece collection total use couple instance"""
)
MASS_NOUNS = _words(
    """data information power energy heat light air water fluid liquid gas current voltage electricity material
    metal noise flux radiation sunlight content video audio memory access performance pressure traffic text
    hydrogen oxygen fuel steam moisture soil software hardware media metadata motion feedback work input output
    torque force oil speed temperature consumption latency efficiency communication movement rotation
    execution flow resistance bandwidth graphics geometry speech sound space damage wear contact support"""
)
METHODS = _words("method process technique procedure approach way step operation algorithm scheme act")
COMPOUND_GERUNDS = _words(
    """processing computing learning programming recording reproducing insulating mounting operating rendering
    shading tracing tracking scheduling cooling heating bearing sensing switching training imaging lighting
    shielding biasing plating pinning conducting housing coating winding wiring roofing building bonding
    sampling filtering mapping encoding decoding coding clocking streaming gaming working driving charging"""
)
TRANSITIVE_GERUNDS = _words("comprising including having using containing utilizing employing contacting")

# Verbs

CONTAINING = _words("comprise include have contain incorporate consist")
PLACING = _words(
    """mount attach connect couple join fix secure fasten affix bond weld adhere dispose position locate place
    arrange situate install embed interpose sandwich insert deposit laminate stack form fit seat house enclose
    surround cover encapsulate coat space separate align orient hinge pivot suspend integrate wind wrap recess
    interconnect link anchor engage nest center offset lay superpose superimpose overlay plate bury"""
)
STRUCTURAL = (
    CONTAINING
    | PLACING
    | _words(
        """be extend project protrude face abut adjoin overlie underlie overlap contact lie rest span define
        constitute compose make equip border bound intersect terminate reside possess"""
    )
)
ENABLING = _words(
    """configure adapt arrange design operate use employ utilize utilise program construct dimension size shape
    intend serve act function operable operative able capable suitable useful effective configurable usable
    executable responsible need attempt begin start continue tend seek try help require structure enable allow
    cause permit"""
)
CAUSING = _words("cause allow enable permit force instruct let direct prompt configure require urge program")
PREVENTING = _words("prevent keep inhibit prohibit stop block restrict")
USING = _words("use utilize utilise employ")
SUPPLYING = _words("provide apply add supply")
ERGATIVE = _words("increase decrease change vary rotate move open close stop start improve expand drop complete")
PARTICLES = _pairs(
    {
        "out": "carry read filter cut cancel swap send take lay",
        "off": "turn switch shut cut power lift",
        "on": "turn switch power",
        "up": "set speed look pick wake build back power step heat free make take",
        "down": "shut slow power step break cool scale",
        "forth": "set",
    }
)
PLACES = _words(
    "on onto in into to with at between over under above below within inside around along across through from "
    "near atop beneath underneath behind against beside outside about toward towards beyond upon among"
)
GOVERNED = _pairs(
    {
        "of": "make form compose consist comprise construct",
        "from": "make derive obtain select receive read extract isolate insulate remove generate fabricate "
        "retrieve emit construct",
        "in": "store include provide contain use implement hold accommodate incorporate receive record define "
        "create employ expose",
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
    }
)
RELATIONAL_ADJECTIVES = _words(
    """adjacent parallel perpendicular opposite orthogonal normal transverse proximate coplanar contiguous
    coaxial concentric flush antiparallel integral distal remote equal proportional indicative representative"""
)

# Drafting talk

DRAFTING_NOUNS = _words(
    """invention embodiment disclosure aspect example implementation advantage claim art respect manner
    fashion way case addition order regard fact purpose need thing time result alternative variation"""
)
DRAFTING_NAMES = frozenset(
    {"object", "objective", "utility model", "subject matter", "program product", "computer program product"}
)
REPORTING = _words("disclose describe relate pertain concern propose teach claim discuss illustrate") | {"set forth"}
INTRODUCING = _words("provide present show introduce offer feature direct involve give")
BOILERPLATE_OBJECTS = _words("instruction operation method step technique process act function action task")
BOILERPLATE_VERBS = _words("perform execute implement store use provide") | {"carry out"}
