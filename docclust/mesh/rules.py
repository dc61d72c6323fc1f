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
    In Vitro Techniques; Demography; Outcome Assessment, Health Care; Chi-Square Distribution
""")
"""Headings that say nothing of a record's subject. Publication types are dropped too."""

EVERYDAY = word_set("""
    will lead leads cold understanding affect affects paper papers light hand attention history
    histories solution solutions nature maintenance efficiency environment environments respect white
    face faces power element elements rest complement electronic minor arm arms joint head back drive
    drives culture cultures secretion translation record records library libraries orientation
    accounting foundation foundations architecture tree trees art arts pilot pilots tail suggestion
    suggestions name names character characters rose hope fall falls falling flexibility projection
    projections adoption running reading sound trust hedgehog triplet repression backbone orphan
    mediation achievement freedom proxy molar radius sterile comprehension retinal infectious allergic
    magnetic ganglion antral clustering weight weights height volunteer volunteers consensus feedback
    movement movements pressure pressures family families organization organizations uncertainty
    uncertainties intention bias biases noise pulse emergency communication technology technologies
    science sciences computer software university medicine laboratory laboratories safety growth
    survival incidence incidences prevalence sex sexes acid acids electron pathology pathologies
    compliance relaxation confusion awareness capsule cue cues bed beds mining heating mechanics
    anatomy biology chemistry physiology motion acceleration rotation suspension shock translations
    address addresses comment comments index letter news review reviews chart charts form forms
    lecture map maps program programs table tables bear bears seal seals sole ray rays spring
    march may mars saw bank banks gas lens play set sets scales mass drawing tape unit units
    overall basic generation generations transplants precision conflict ego id gift gifts logic
    AUC PCA GDP FAD AMP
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
