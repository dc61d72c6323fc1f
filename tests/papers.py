"""Made-up papers on asthma, in four themes of three topics, for tests of the whole app."""

import random

from docclust.records import Record

HOSTILE_TITLE = "<b>*x*</b> $a$ [y](z)"

# Each theme: its MeSH heading, its own phrases, and those of its topics.
THEMES = {
    "steroids": (
        "Glucocorticoids",
        ["inhaled corticosteroids", "glucocorticoids", "maintenance dose", "inhaler technique"],
        [
            ["budesonide", "formoterol", "reliever"],
            ["growth velocity", "body height", "puberty"],
            ["medication adherence", "reminders", "refills"],
        ],
    ),
    "pollution": (
        "Air Pollution",
        ["air pollution", "outdoor exposure", "urban residence", "monitoring stations"],
        [
            ["ozone", "summer heat", "smog"],
            ["vehicle emissions", "nitrogen dioxide", "motorways"],
            ["wildfires", "smoke plumes", "particulate matter"],
        ],
    ),
    "biologics": (
        "Antibodies, Monoclonal",
        ["monoclonal antibodies", "biologic therapy", "subcutaneous injection", "remission"],
        [
            ["omalizumab", "immunoglobulin E", "urticaria"],
            ["mepolizumab", "eosinophils", "interleukin-5"],
            ["dupilumab", "nasal polyps", "sinusitis"],
        ],
    ),
    "infections": (
        "Virus Diseases",
        ["viral infection", "winter wheezing", "infants", "nasal swabs"],
        [
            ["rhinovirus", "common cold", "interferons"],
            ["bronchiolitis", "palivizumab", "prematurity"],
            ["influenza", "vaccination", "oseltamivir"],
        ],
    ),
}
FRAMES = ["We studied {} and {}.", "There was a link between {} and {}.", "{} varied with {}."]


def papers(count=240, first_pmid=1000):
    """Themes take turns, and `extra["theme"]` names each paper's.

    Every third paper has no MeSH, and every twentieth no abstract.
    """
    return [_paper(first_pmid + number, number) for number in range(count)]


def _paper(pmid, number):
    rng = random.Random(pmid)
    theme = list(THEMES)[number % 4]
    heading, common, topics = THEMES[theme]
    topic = topics[number // 4 % 3]
    sentences = [rng.choice(FRAMES).format(rng.choice(common), rng.choice(topic)) for _ in range(6)]
    return Record(
        pmid=str(pmid),
        title=f"{rng.choice(topic).capitalize()} and {common[0]} in asthma: study {pmid}",
        abstract="" if number % 20 == 19 else " ".join(s[0].upper() + s[1:] for s in sentences),
        mesh=[] if number % 3 == 2 else ["Asthma", f"*{heading}", "Humans"],
        year=rng.randint(2015, 2024),
        journal=f"Journal {rng.choice('ABC')}",
        authors=[f"Author {letter}" for letter in rng.sample("ABCDEFG", 2)],
        pubtypes=["Journal Article", "Review"] if number % 7 == 0 else ["Journal Article"],
        doi=f"10.5555/{pmid}",
        language=["eng"],
        volume=str(rng.randint(1, 40)),
        pages=f"{number + 1}-{number + 9}",
        extra={"theme": theme},
    )
