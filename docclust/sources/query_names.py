"""The short names that PubMed queries use for fields, subheadings and languages."""

LONGEST_TERM = 8  # words


def _table(text: str) -> dict[str, list[str]]:
    """Entries such as `key: a, b`, separated by semicolons."""
    entries = (" ".join(entry.split()).split(": ") for entry in text.split(";"))
    return {key: values.split(", ") for key, values in entries}


def _codes(text: str) -> dict[str, str]:
    return {name: code for code, names in _table(text).items() for name in (code, *names)}


FIELDS = _codes(
    """all: all fields; tw: text word, text words; ti: title; ab: abstract; tiab: title/abstract;
    ot: other term; au: author, auth; ta: journal, jour; la: language, lang; pmid: uid; doi: aid;
    dp: pdat, publication date, date - publication; pt: publication type, ptyp;
    mh: mesh, mesh terms, mesh term; majr: mesh major topic; sh: subheading, mesh subheading"""
)
"""Every spelling of a field tag, and its shortest."""

LANGUAGES = _codes(
    """afr: afrikaans, af; ara: arabic, ar; bul: bulgarian, bg; cat: catalan, ca;
    chi: chinese, zh; cze: czech, cs; dan: danish, da; dut: dutch, nl;
    eng: english, en, en-us, en-gb; fin: finnish, fi; fre: french, fr; ger: german, de;
    gre: greek, el; heb: hebrew, he; hin: hindi, hi; hrv: croatian, hr; hun: hungarian, hu;
    ice: icelandic, is; ind: indonesian, id; ita: italian, it; jpn: japanese, ja; kor: korean, ko;
    lit: lithuanian, lt; mac: macedonian, mk; nor: norwegian, no; per: persian, fa;
    pol: polish, pl; por: portuguese, pt; rum: romanian, ro; rus: russian, ru; slo: slovak, sk;
    slv: slovenian, sl; spa: spanish, es; srp: serbian, sr; swe: swedish, sv; tha: thai, th;
    tur: turkish, tr; ukr: ukrainian, uk; vie: vietnamese, vi"""
)
"""Language names and ISO codes, and the codes that MEDLINE has for them."""

SUBHEADINGS = _codes(
    """aa: analogs & derivatives; ab: abnormalities; ad: administration & dosage;
    ae: adverse effects; ag: agonists; ah: anatomy & histology; ai: antagonists & inhibitors;
    an: analysis; bi: biosynthesis; bl: blood; bs: blood supply; cf: cerebrospinal fluid;
    ch: chemistry; ci: chemically induced; cl: classification; cn: congenital; co: complications;
    cs: chemical synthesis; cy: cytology; de: drug effects; df: deficiency; dg: diagnostic imaging;
    dh: diet therapy; di: diagnosis; dt: drug therapy; ec: economics; ed: education; eh: ethnology;
    em: embryology; en: enzymology; ep: epidemiology; es: ethics; et: etiology;
    gd: growth & development; ge: genetics; hi: history; im: immunology; in: injuries;
    ip: isolation & purification; ir: innervation; is: instrumentation;
    lj: legislation & jurisprudence; me: metabolism; mi: microbiology; mo: mortality; mt: methods;
    nu: nursing; og: organization & administration; pa: pathology; pc: prevention & control;
    pd: pharmacology; ph: physiology; pk: pharmacokinetics; po: poisoning; pp: physiopathology;
    ps: parasitology; px: psychology; py: pathogenicity; re: radiation effects; rh: rehabilitation;
    rt: radiotherapy; sc: secondary; sd: supply & distribution; sn: statistics & numerical data;
    st: standards; su: surgery; td: trends; th: therapy; tm: transmission; to: toxicity;
    tr: transplantation; tu: therapeutic use; ul: ultrastructure; ur: urine; ve: veterinary;
    vi: virology"""
)
"""MeSH subheadings, and their two-letter codes."""

NARROWER_SUBHEADINGS = _table(
    """ae: po, to; ah: bs, cy, ul, em, ab, ir, pa; an: bl, cf, ip, ur; ch: ag, aa, ai, cs; co: sc;
    cy: ul; di: dg; em: ab; ep: eh, mo; et: ci, co, sc, cn, em, ge, im, mi, vi, ps, tm;
    me: bi, bl, cf, df, en, pk, ur; mi: vi; og: ec, lj, st, sd, td; pd: ad, ae, po, to, ag, ai, pk;
    ph: ge, gd, im, me, bi, bl, cf, df, en, pk, ur, pp; sn: ep, eh, mo, sd; su: tr;
    th: dh, dt, nu, pc, rt, rh, su, tr; tu: ad, ae, po"""
)
"""All the subheadings below each one, by code."""
