"""Where tagging departs from MeSH. These lists are this project's, not NLM's."""

from docclust.representations.english import word_set


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(";"))


GENERAL = _phrases("""
    Humans; Animals; Male; Female; Men; Women; Persons; Patients; Adult; Young Adult; Middle Aged;
    Aged; Aged, 80 and over; Population; Methods; Research; Research Design; Time; Time Factors;
    Disease; Syndrome; Therapeutics; Diagnosis; Health; Risk; Risk Factors; Role; Association;
    Cells; Tissues; Proteins; Genes; Pharmaceutical Preparations; Signs and Symptoms; Life; Work;
    Control Groups; Double-Blind Method; Single-Blind Method; Random Allocation; Cohort Studies;
    Prospective Studies; Retrospective Studies; Cross-Sectional Studies; Case-Control Studies;
    Follow-Up Studies; Longitudinal Studies; Pilot Projects; Cross-Over Studies; Treatment Outcome;
    Confidence Intervals; Odds Ratio; Probability; Logistic Models; Linear Models; Age Groups;
    Regression Analysis; Multivariate Analysis; Analysis of Variance; Proportional Hazards Models;
    Data Analysis; Data Collection; Sample Size; Sensitivity and Specificity; Statistics as Topic;
    Reproducibility of Results; Healthy Volunteers; Literature; Publications; PubMed; MEDLINE;
    Research Personnel; Goals; Knowledge; Observation; Classification; Weights and Measures;
    In Vitro Techniques; Demography; Outcome Assessment, Health Care; Chi-Square Distribution;
    Incidence; Prevalence; Patient Acuity; Biological Phenomena; Therapeutic Uses; ROC Curve;
    Statistics, Nonparametric; Predictive Value of Tests; Multicenter Studies as Topic; Aftercare
""")
"""Headings that say nothing of a record's subject. Publication types are dropped too."""

EVERYDAY = word_set("""
    AMP AUC FAD GDP PCA abilities ability acceleration accounting achievement acid acids address
    addresses adjustment adjustments administration adoption affect affects allergic antral
    architecture arm arms art arts asp attention awareness back backbone bank banks basic bear bears
    bed beds belief beliefs bias biases biologic biological biology capsule caring carrying
    character characters charge charges chart charts chemistry chinese clustering coding cold
    comment comments communication communities community compensation competence complement
    compliance comprehension computer conflict confusion consensus consumption cue cues culture
    cultures device devices dissociation donor donors drawing drive drives efficiency ego electron
    electronic element elements emergency environment environments expectation expectations extrude
    face faces fall falling falls families family feedback feeling film films flexibility form forms
    foundation foundations freedom future ganglion gender generation generations gift gifts growth
    hand head heating hedgehog height histories history hope household hybrid hybrids incidence
    index indicator indicators infectious intention inventory japanese joint killing
    laboratories laboratory lead leads lecture letter libraries library light logic luminal magnetic
    maintenance map maps mass mechanics mediating mediation medicine metric metrics mining minor
    molar motion movement movements name names nature needs news noise opinion opinions organization
    organizations orientation orphan overall paper papers pathologies pathology permit permits
    physiology pilot pilots play plays power precision pressure pressures production
    productivity program programs projection projections proxy pulse radius ray rays reading record
    records regulation regulations relatives relaxation report reports repression resource resources
    respect respondents rest retinal review reviews rose rotation running safety scales schedule
    schedules science sciences screening seal seals secretion self separated separation set sets sex
    sexes sitting software sole solution solutions sound specialist specialists spring
    standardization standards sterile strain strains suggestion suggestions sultan supervision
    survival suspension table tables tail tape technologies technology thought thoughts track
    transient transients translation translations transplants tree trees triplet trust uncertainties
    uncertainty understanding uniform unit units university velour volunteer volunteers weight
    weights white will
""")
"""Entry terms that, standing alone, nearly always mean something else. Longer terms still match."""

_ALIASES = {
    "Amyotrophic Lateral Sclerosis": "ALS",
    "Anti-Bacterial Agents": "antibiotic; antibiotics",
    "Anti-Infective Agents": "antimicrobial",
    "Antiviral Agents": "antiviral",
    "Attention Deficit Disorder with Hyperactivity": "ADHD",
    "Autistic Disorder": "autism",
    "Body Mass Index": "BMI",
    "Carcinoma, Hepatocellular": "HCC",
    "Carcinoma, Non-Small-Cell Lung": "NSCLC",
    "Central Nervous System": "CNS",
    "Cerebrospinal Fluid": "CSF",
    "COVID-19": "COVID; Covid",
    "Diabetes Mellitus": "diabetes",
    "Drug Therapy": "chemotherapy",
    "Electrocardiography": "ECG",
    "Electroencephalography": "EEG",
    "Enzyme-Linked Immunosorbent Assay": "ELISA",
    "Extracellular Vesicles": "EVs",
    "Hepacivirus": "HCV",
    "Hepatitis B virus": "HBV",
    "Human Papillomavirus Viruses": "HPV",
    "Inflammatory Bowel Diseases": "IBD",
    "Intensive Care Units": "ICU",
    "Lupus Erythematosus, Systemic": "SLE; lupus",
    "Magnetic Resonance Imaging": "MRI; fMRI",
    "Mesenchymal Stem Cells": "MSCs; mesenchymal stromal cells",
    "Polymerase Chain Reaction": "PCR",
    "Positron-Emission Tomography": "PET",
    "Post-Acute COVID-19 Syndrome": "long COVID; long COVID-19; post-COVID syndrome; PASC; "
    "post-COVID-19 syndrome; post-COVID condition; post-COVID-19 condition",
    "Pulmonary Disease, Chronic Obstructive": "COPD",
    "Renal Insufficiency, Chronic": "CKD; chronic kidney disease",
    "Severe Acute Respiratory Syndrome": "SARS",
    "Stress Disorders, Post-Traumatic": "PTSD",
    "Surgical Procedures, Operative": "surgery; surgeries",
    "Tomography, X-Ray Computed": "computed tomography; CT scan",
    "Tumor Necrosis Factor-alpha": "TNF; TNF-alpha",
    "nirmatrelvir and ritonavir drug combination": "Paxlovid",
}
ALIASES = {heading: sorted(_phrases(wordings)) for heading, wordings in _ALIASES.items()}
"""Common wordings that some or all editions lack."""
