"""Words that make poor labels, in any field of research. They are matched by their stems."""

from docclust.representations.english import word_set

VERBS = word_set("""
    achieve affect allow analyze appear apply assess associate carry cause characterize compare
    conclude conduct confirm consider consist contain contribute correlate decrease define
    demonstrate describe detected determine discuss display elevate enable enhance enroll establish
    evaluate examine exhibit expect explain explore facilitate find focus follow give given help
    highlight identify implicate improve include increase indicate investigate involve know known
    lead led made make need observe obtain occur offer perform play present promote propose provide
    receive reduce remain report represent require result reveal see seem seen suggest summarize
    take taken tell told undergo underlie understand understood underwent unveil yield
""")
"""Never part of a label, outside a MeSH term. The noun phrase before one is complete."""

FILLER = word_set("""
    adjusted odds μM μg cm kg mm mmHg mmol nM ng
    CI able addition advance apparent approach approximately article aspect author available average
    best better billion bln case certain challenge cohort common comparative comparison
    comprehensive consecutive considerable cts current data day different distinct dlrs effect
    efficacy emerging essential evidence example first frequent future good great greater group
    higher highest highly impact implication important individual influence insight interest
    interval issue key large larger last later latest like likely literature lower lowest main major
    mean median mg million ml mln month new next novel number overall overview paper participant
    particular past patient pct people percent period person perspective possible potential
    preliminary previous prior promising qtr rare recent relationship relevant respective reuter
    role second series shr significant similar study subject substantial successful third today
    total typical unique unknown update usual value various way week well wide year
""")
"""Never part of a label, outside a MeSH term."""

WEAK = word_set("""
    DNA RNA US access activation activity adult age agent analysis animal antigen application area
    assay assessment based baseline behavior binding biomarker blind blood body care cell change
    characteristic clinical cluster comment complex complication component compound concentration
    condition consequence content control correction country course criteria cross damage database
    death deficit definition design detection development diagnosis direct discovery disease
    disorder distribution domain dose double drug duration dynamics dysfunction editorial enzyme
    event experience experiment exposure expression factor feature female form formation frequency
    function gene health healthy high hospital human impairment incidence index infection
    information inhibition interaction intervention item length letter level line link living long
    loss low male man management manifestation marker material measure mechanism medicine men meta
    method mice mild model molecule mouse narrative negative network normal onset outcome overlap
    parameter pathology pathophysiology pathway pattern peptide phase phenotype pilot placebo plasma
    policy population positive prediction prevalence problem procedure process production profile
    program progression property prospective protein protocol quality randomized range rat rate
    ratio reaction region regulation reply research response retrospective review risk safety sample
    scale scoping score search sectional sequence serum severity signal site size species stage
    state status strain strategy structure suitable support survey symptom syndrome system
    systematic target technique term test therapy time tissue tool treatment trial type use variant
    virus women work
""")
"""Too vague for a label when alone, though fine in a phrase."""

KINDS = word_set("condition disease disorder illness infection symptom syndrome virus")
"""Added to the query, these say nothing new: "dengue virus infection"."""

FAMILIAR = word_set("AIDS COVID CRISPR DNA HIV OPEC RNA SARS UK US USA")
"""Acronyms that are better known than their long forms."""
