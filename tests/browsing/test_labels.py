import numpy as np
import pytest
from scipy.sparse import csr_matrix

from docclust.browsing.labels import name_clusters
from docclust.representations.corpus import Corpus
from docclust.representations.space import from_counts, represent

FRAMES = [
    "A study of {} in patients",
    "Results for {}: new data",
    "{} and its effects",
    "On {} in a large cohort",
]


def about(*phrases, abstract=""):
    return [(frame.format(phrase), abstract) for phrase in phrases for frame in FRAMES]


def named(*groups, context=(), ignored=(), **options):
    texts = [text for group in groups for text in group]
    space = represent(Corpus(*zip(*texts, strict=True)), **options)
    owner = np.repeat(np.arange(len(groups)), [len(group) for group in groups])[space.rows]
    members = [np.flatnonzero(owner == group) for group in range(len(groups))]
    return name_clusters(space, members, context, ignored)


def labels(*groups, **options):
    return [naming.label for naming in named(*groups, **options)]


@pytest.mark.parametrize(
    ("phrase", "label"),
    [
        ("fragile X syndrome", "Fragile X syndrome"),
        ("SARS-CoV-2", "SARS-CoV-2"),
        ("quality of life", "Quality of life"),
        ("non-small cell lung cancer", "Non-small cell lung cancer"),
        ("enterovirus 71", "Enterovirus 71"),
        ("mother-to-child transmission", "Mother-to-child transmission"),
        ("MRL/lpr mice", "MRL/lpr mice"),
        ("mRNA decay", "mRNA decay"),
        ("β-amyloid", "β-amyloid"),
        ("crude oil exports", "Crude oil exports"),
        ("рак желудка", "Рак желудка"),
    ],
)
def test_a_label_is_the_whole_phrase_in_its_usual_spelling(phrase, label):
    assert labels(about(phrase), about("asthma")) == [label, "Asthma"]


def test_capitals_that_come_from_titles_are_undone():
    group = about("Coral Reef Bleaching", abstract="The coral, the reef and the bleaching.")
    assert labels(group, about("asthma"))[0] == "Coral reef bleaching"


def test_an_acronym_is_spelt_out_where_the_text_defines_it():
    defined = ("Notes", "We saw widget burst disorder (WBD) twice.")
    assert labels([*about("WBD"), defined], about("asthma"))[0] == "Widget burst disorder"
    group = about("ALS", "ALS", "amyotrophic lateral sclerosis")
    assert labels(group, about("asthma"))[0] == "Amyotrophic lateral sclerosis"


def test_an_adjective_gives_way_to_its_heading():
    group = about("antiviral gels", "antiviral soaps", "antiviral sprays", "antiviral teas")
    assert labels(group, about("asthma"))[0] == "Antiviral agents"


def test_narrower_headings_speak_for_a_broader_one():
    group = about("anxiety disorders", "anxiety disorders", "agoraphobia", "panic disorder")
    group += [*about("yoga", "yoga"), ("Yoga", "")]
    assert labels(group, about("asthma"))[0] == "Anxiety disorders"


def test_what_siblings_share_names_neither():
    first, second = about("dengue with myocarditis"), about("dengue with hepatitis")
    assert labels(first, second) == ["Myocarditis", "Hepatitis"]


@pytest.mark.parametrize("query", ["dengue", '"Dengue"[mh] AND 2020[dp]', "breakbone fever"])
def test_a_label_does_not_repeat_the_context(query):
    group = about("dengue", "dengue", "dengue and bleeding")
    assert labels(group, about("asthma"))[0] == "Dengue"
    assert labels(group, about("asthma"), context=[query])[0] == "Bleeding"


def test_the_alternatives_of_a_query_may_name_its_clusters():
    found = labels(about("dengue"), about("malaria"), context=["dengue OR malaria"])
    assert found == ["Dengue", "Malaria"]


def test_an_ignored_term_is_nowhere_in_a_naming():
    group = about("breast cancer", "breast tumours", "tamoxifen")
    naming = named(group, about("asthma"), ignored=["breast cancer"])[0]
    assert (naming.label, naming.terms, naming.concepts) == (
        "Tamoxifen",
        ["tamoxifen"],
        ["Tamoxifen"],
    )


def test_a_facet_names_clusters_from_that_facet():
    first = about("asthma and aspirin", "asthma", "asthma")
    naming = named(first, about("gout and colchicine"), facet="drugs")[0]
    assert (naming.label, naming.concepts) == ("Aspirin", ["Aspirin"])


def test_key_terms_do_not_repeat_each_other():
    naming = named(about("mast cells and histamine release"), about("asthma"))[0]
    assert sorted(naming.terms) == ["histamine release", "mast cells"]
    assert sorted(naming.concepts) == ["Histamine Release", "Mast Cells"]


def test_identical_or_wordless_clusters_still_get_distinct_labels():
    found = labels(about("asthma"), about("asthma"), about("asthma"), [("Patients", "")] * 2)
    assert len(set(found)) == 4
    assert "Asthma" in found


def test_clusters_may_overlap_be_empty_or_leave_records_out():
    texts = about("asthma and smoking", "gout and smoking", "smoking", "smoking")
    space = represent(Corpus(*zip(*texts, strict=True)))
    members = [np.arange(5), np.arange(3, 8), np.arange(0)]
    assert [naming.label for naming in name_clusters(space, members)] == [
        "Asthma",
        "Gout",
        "Group 3",
    ]


def test_a_count_matrix_is_named_by_its_columns():
    space = from_counts(csr_matrix([[5, 1, 0], [4, 1, 0], [0, 1, 5], [0, 1, 6]]))
    found = name_clusters(space, [np.array([0, 1]), np.array([2, 3])])
    assert [naming.label for naming in found] == ["term 0", "term 2"]


def test_a_miscellany_is_not_named_as_if_it_were_one_topic():
    group = [(f"On w{n % 150}", "") for n in range(300)] + about("gout")
    assert labels(group, about("asthma"))[0] == "Gout and other topics"


def test_a_phrase_that_covers_part_of_a_cluster_is_not_its_whole_label():
    others = [(f"Report {number}", "") for number in range(48)]
    mixed = about("bulimia nervosa", "insomnia") + others
    assert labels(mixed, about("malaria") * 4)[0] == "Bulimia nervosa and insomnia"
