"""Made-up records on planted topics, which words and MeSH concepts both tell apart."""

import numpy as np

from docclust.representations.corpus import Corpus
from docclust.representations.space import represent

TOPICS = (
    "asthma, bronchodilator agents, albuterol, wheezing, spirometry, budesonide, eosinophils",
    "malaria, plasmodium falciparum, chloroquine, anopheles, artemisinins, parasitemia, quinine",
    "osteoporosis, bone density, alendronate, hip fractures, osteoclasts, calcium, menopause",
    "glaucoma, intraocular pressure, timolol, optic nerve, trabeculectomy, visual fields, retina",
)
FILLER = "cohort outcome clinic review baseline register season district interview survey"


def planted(sizes=(30, 30, 30, 30), seed=0):
    """Shuffled records with this many on each topic, and the topic of each."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return [_record(TOPICS[topic].split(", "), rng) for topic in truth], truth


def _record(terms, rng):
    def sentence():
        words = [*rng.choice(terms, 2), *rng.choice(FILLER.split(), 2)]
        return " and the ".join(rng.permutation(words)).capitalize() + "."

    title = f"{terms[0].capitalize()} with {rng.choice(terms[1:])}"
    return {"title": title, "abstract": " ".join(sentence() for _ in range(4))}


def space_of(records, representation="words"):
    """The space of some records, or of texts taken as abstracts."""
    records = [{"title": "", "abstract": r} if isinstance(r, str) else r for r in records]
    corpus = Corpus([r["title"] for r in records], [r["abstract"] for r in records])
    return represent(corpus, representation)


def groups(assignments):
    """A partition in a form that does not depend on how its clusters are numbered."""
    return sorted(np.flatnonzero(assignments == c).tolist() for c in np.unique(assignments))
