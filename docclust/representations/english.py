"""What is known of English: stop words, section headings and British spelling."""

import re
import unicodedata


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = word_set("""
    a about above according accordingly across additionally after afterwards again against al all
    almost alone along already also although always am among amongst an and another any anyone
    anything are aren't around as at be became because become becomes becoming been before behind
    being below beside besides between beyond both but by can cannot can't could couldn't despite
    did didn't do does doesn't doing don't done due during e.g each eg either else enough especially
    et etc even ever every except few finally for from further furthermore had has hasn't have
    haven't having he hence her here hereby herein hers herself him himself his how however i i.e ie
    if in including indeed instead into is isn't it its itself just least less let mainly many may
    me meanwhile might more moreover most mostly much must my namely neither never nevertheless no
    none nonetheless nor not nothing now of off often on once only onto or other others otherwise
    our ours ourselves out over own per perhaps quite rather regarding respectively same several
    shall she should since so some something sometimes somewhat still such than that the their
    theirs them themselves then there thereafter thereby therefore therein thereof these they this
    those though through throughout thus to together too toward towards under unless unlike until
    up upon us versus very via vs was wasn't we were weren't what whatever when whenever where
    whereas whereby wherein whether which while whilst who whom whose why will with within without
    won't would yet you your
    one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty
    seventy eighty ninety hundred thousand
    available said say says use used uses using show showed shown shows found
    aim aims aimed background conclusion conclusions introduction methods objective objectives
    purpose results
""")

_HEADINGS = word_set("""
    abstract acquisition aim aims analyses analysis and animals approach areas background case
    clinical collection commentary comparison conclusion conclusions contribution context covered
    criteria data description design discussion dissemination eligibility ethics evidence expert
    exposure exposures extraction finding findings for funding goal goals highlights hypothesis
    identifier impact implication implications importance interpretation intervention interventions
    introduction key keywords level limitation limitations main material materials measure
    measurement measurements measures message messages method methodology methods number objective
    objectives of opinion originality outcome outcomes participant participants patient patients
    perspective points population practice presentation primary principal procedure procedures
    purpose question rationale recent registration relevance report research result results review
    sample search secondary selection setting settings significance source sources statement
    strategy study subject subjects summary synthesis the trial type unlabelled value
""")
HEADING_WORDS = frozenset(
    [*_HEADINGS, *map(str.title, _HEADINGS), *map(str.upper, _HEADINGS | STOP_WORDS)]
)

_AMERICAN = dict(
    pair.split(">")
    for pair in word_set("""
        haem>hem aemi>emi paed>ped anaes>anes aesthesi>esthesi aetiol>etiol gynaec>gynec caec>cec
        caesar>cesar faec>fec naev>nev chimaer>chimer palaeo>paleo oedem>edem oesoph>esoph
        oestr>estr foet>fet coeli>celi rrhoe>rrhe pnoe>pne amoeb>ameb homoeo>homeo
        tumour>tumor behaviour>behavior colour>color labour>labor odour>odor vapour>vapor
        favour>favor flavour>flavor neighbour>neighbor humour>humor harbour>harbor centre>center
        fibre>fiber litre>liter metre>meter titre>titer goitre>goiter sulph>sulf leucocyt>leukocyt
        leucop>leukop leucod>leukod aluminium>aluminum ageing>aging programme>program
        defence>defense licence>license signalling>signaling modelling>modeling labelling>labeling
        labelled>labeled counselling>counseling isation>ization analyse>analyze manoeuvre>maneuver
    """)
)
_ONLY_WHERE = {  # not in analyses, programmed, gastroesophageal or phytoestrogen
    "analyse": "analyse(?!s)",
    "programme": "programme(?=s?$)",
    "oesoph": "(?<!r)oesoph",
    "oestr": "(?<![nt])oestr",
}
_BRITISH = re.compile("|".join(_ONLY_WHERE.get(part, part) for part in sorted(_AMERICAN)))
_TO_BRITISH = {american: part for part, american in sorted(_AMERICAN.items())}
_IN_AMERICAN = re.compile("|".join(sorted(_TO_BRITISH, key=lambda part: (-len(part), part))))
_ISE = re.compile(r"(?<=\w{3}[lmnrt])(?<!pr[eo]m)(?<!compr)(?<!surpr)(?<!pert)is(?=e[ds]?$|ing$)")
_MAY_BE_BRITISH = re.compile("ae|oe|our|tre|bre|sulp|leuc|inium|geing|mme|nce$|ell|is[aei]|yse")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_MARKS = str.maketrans("‐‑‒–−’ʼ′´", "-----''''")


def plain(form: str) -> str:
    """A token in lower case and American spelling, without accents or a possessive ending."""
    word = form.lower()
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFKD", word.translate(_MARKS))).lower()
    if _MAY_BE_BRITISH.search(word):
        word = _ISE.sub("iz", _BRITISH.sub(lambda part: _AMERICAN[part[0]], word))
    return word.removesuffix("'s")


def british(word: str) -> str:
    """The British spelling of a `plain` word, to search for. It may be no word at all."""
    word = _IN_AMERICAN.sub(lambda part: _TO_BRITISH[part[0]], word)
    return re.sub(r"(?<=\w{3})iz(?=e[ds]?$|ing$)", "is", word)
