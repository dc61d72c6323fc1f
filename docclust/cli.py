"""The `docclust` command. Each command imports what it needs, so that `--help` answers at once."""

import io
import sys
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer
from typer import Argument, Option

from docclust import terminal
from docclust.algorithms.interface import Method
from docclust.algorithms.registry import ALGORITHMS, DEFAULT
from docclust.errors import DocclustError, InputError
from docclust.progress import Progress
from docclust.records import Collection, Search
from docclust.representations.catalogue import FACETS


def _group(purpose: str, **options: Any) -> typer.Typer:
    names = {"help_option_names": ["-h", "--help"]}
    return typer.Typer(help=purpose, rich_markup_mode=None, context_settings=names, **options)


cli = _group(
    "Search MEDLINE and browse the result as labelled clusters. Without a command, starts the app.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
library = _group("The local library, which is searched without a network.", no_args_is_help=True)
mesh = _group("The MeSH thesaurus.", no_args_is_help=True)
study = _group("Rerun a paper's experiment.", no_args_is_help=True)
cli.add_typer(library, name="library")
cli.add_typer(mesh, name="mesh")
cli.add_typer(study, name="study")

Source = Literal["pubmed", "library"]
Files = Annotated[list[Path], Argument(metavar="FILE...", help="Export files; - reads the input.")]
Output = Annotated[Path | None, Option("-o", "--output", help="Write to this file.")]
Folder = Annotated[Path, Option("-o", "--output", help="Where results go, and resume from.")]
RecordsAs = Literal["jsonl", "csv", "ris", "medline", "pmids"]
ClustersAs = Literal["table", "json", "csv", "html"]
ScoresAs = Literal["table", "json", "csv"]
_BY_EXTENSION = "By default, that of the output's extension, or else the first."
To = Annotated[RecordsAs | None, Option(help=f"The format. {_BY_EXTENSION}")]
K = Annotated[str, Option("-k", metavar="N|auto", help="The number of clusters.")]
Seed = Annotated[int, Option(help="The seed of the methods that start at random.")]
Facet = Annotated[str | None, Option(help=f"Use one kind of concept: {', '.join(FACETS)}.")]
Complete = Annotated[bool, Option("--complete", help="Fetch the abstracts that PMIDs lack.")]
From = Annotated[Source, Option("--source", help="Where records come from.")]
FirstYear = Annotated[int | None, Option("--from-year", help="The earliest year.")]
LastYear = Annotated[int | None, Option("--to-year", help="The latest year.")]
Algorithms = Annotated[list[str] | None, Option("--algorithm", help="Repeat it for several.")]
Runs = Annotated[int | None, Option(help="Runs of each method that starts at random; usually 5.")]
Quick = Annotated[bool, Option("--quick", help="A smaller form of the study.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


@cli.callback(invoke_without_command=True)
def _start(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        app()


@cli.command()
def app(
    port: Annotated[int, Option(min=1, max=65535)] = 8501,
    host: Annotated[str, Option(metavar="ADDRESS", help="Listen here.")] = "127.0.0.1",
) -> None:
    """Start the app."""
    from docclust.ui.server import serve

    serve(host, port)


@cli.command()
def search(
    query: Annotated[str, Argument(help="In PubMed's syntax.")],
    source: From = "pubmed",
    most: Annotated[int, Option("--max", min=0, help="Records to take; 0 takes all.")] = 1000,
    order: Annotated[Literal["relevance", "date"], Option(help="Which come first.")] = "relevance",
    first_year: FirstYear = None,
    last_year: LastYear = None,
    to: To = None,
    output: Output = None,
) -> None:
    """Search PubMed or the local library."""
    from docclust.sources.search import search

    chosen = to or terminal.form_for(output, get_args(RecordsAs), "--to")
    with terminal.progress() as progress:
        found = search(Search(query, source, most or None, order, first_year, last_year), progress)
    terminal.tell(f"Searched for: {found.origin.translation or query}", *found.origin.notes)
    terminal.tell(f"{found.origin.matched or 0:,} matched, {len(found):,} fetched.")
    terminal.write_records(found, chosen, output)


@cli.command()
def convert(
    files: Files,
    to: To = None,
    output: Output = None,
    complete: Complete = False,
    source: From = "pubmed",
) -> None:
    """Merge export files, and write them in another format."""
    chosen = to or terminal.form_for(output, get_args(RecordsAs), "--to")
    terminal.write_records(_read(files, source if complete else None), chosen, output)


@cli.command(epilog=terminal.catalogue())
def cluster(
    files: Files,
    k: K = "auto",
    algorithm: Annotated[str, Option(help="See below.")] = DEFAULT,
    representation: Annotated[str, Option(help="See below.")] = Method.representation,
    facet: Facet = None,
    seed: Seed = 0,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="An algorithm's parameter.")
    ] = None,
    form: Annotated[ClustersAs | None, Option("--format", help=_BY_EXTENSION)] = None,
    output: Output = None,
    complete: Complete = False,
    source: From = "pubmed",
) -> None:
    """Cluster and label the records of some files."""
    from docclust.browsing.clusters import scatter
    from docclust.representations.corpus import Corpus

    chosen = form or terminal.form_for(output, get_args(ClustersAs), "--format")
    parameters = dict(setting.partition("=")[::2] for setting in settings or ())
    method = _method(algorithm, representation, _k(k), facet, seed, parameters)
    records = _read(files, source if complete else None)
    with terminal.progress() as progress:
        progress("Clustering", 0, None)
        result = scatter(Corpus.of(records), method)
    terminal.write_clustering(records, result, chosen, output)


@cli.command(epilog=terminal.catalogue())
def compare(
    files: Files,
    k: K = "auto",
    key: Annotated[
        str | None, Option(metavar="FIELD", help="An answer key: a column, a field, or mesh.")
    ] = None,
    algorithms: Algorithms = None,
    representations: Annotated[
        list[str] | None, Option("--representation", help="Repeat it for several.")
    ] = None,
    runs: Runs = None,
    seed: Seed = 0,
    form: Annotated[ScoresAs | None, Option("--format", help=_BY_EXTENSION)] = None,
    output: Output = None,
    complete: Complete = False,
    source: From = "pubmed",
) -> None:
    """Score methods side by side: by default every algorithm, on words."""
    from docclust.evaluation.compare import compare
    from docclust.evaluation.keys import key_named
    from docclust.evaluation.runs import RUNS
    from docclust.representations.corpus import Corpus

    chosen = form or terminal.form_for(output, get_args(ScoresAs), "--format")
    pairs = product(algorithms or ALGORITHMS, representations or [Method.representation])
    methods = [_method(*pair, _k(k), None, seed) for pair in pairs]
    records = _read(files, source if complete else None)
    answers = None if key is None else key_named(records, key)
    if answers:
        terminal.tell(f"The key covers {answers.covered:,} of {len(records):,} records.")
    with terminal.progress() as progress:
        runs = RUNS if runs is None else runs
        results = list(compare(records, Corpus.of(records), methods, None, answers, runs, progress))
    terminal.write_comparison(results, chosen, output)


@library.command("add")
def library_add(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files or folders, in order.")],
    scheduler: Scheduler = None,
) -> None:
    """Add NLM's baseline and update files, or export files."""
    from docclust.sources.library import Library

    with terminal.progress() as progress:
        added = Library().add(files, progress, scheduler)
    terminal.tell(str(added))


@mesh.command("update")
def mesh_update(
    file: Annotated[Path | None, Argument(help="A local copy of NLM's descriptor XML.")] = None,
) -> None:
    """Install NLM's current edition."""
    from docclust.mesh.update import update

    with terminal.progress() as progress:
        edition = update(file, progress)
    terminal.tell(f"Installed {edition}.")


@study.command("medline")
def study_medline(
    files: Annotated[
        list[Path] | None, Argument(metavar="[FILE...]", help="Records, in place of a source.")
    ] = None,
    source: From = "library",
    topics: Annotated[
        list[str] | None, Option("--topic", help="A MeSH heading; repeat it for several.")
    ] = None,
    most: Annotated[int | None, Option("--max", help="The most records a topic.")] = None,
    first_year: FirstYear = None,
    last_year: LastYear = None,
    algorithms: Algorithms = None,
    runs: Runs = None,
    quick: Quick = False,
    scheduler: Scheduler = None,
    folder: Folder = Path("study-medline"),
) -> None:
    """Yoo and Hu's comparison on MEDLINE topics."""
    from docclust.evaluation.studies.medline import Design, study

    years = first_year, last_year
    design = Design(source, files or (), topics or (), most, *years, algorithms or (), runs, quick)
    _run_study(lambda progress: study(design, folder, scheduler, progress), folder)


@study.command("reuters")
def study_reuters(
    path: Annotated[Path, Argument(help="Reuters-21578: its folder, or the .tar.gz.")],
    runs: Runs = None,
    quick: Quick = False,
    scheduler: Scheduler = None,
    folder: Folder = Path("study-reuters"),
) -> None:
    """The comparison of seven techniques on Reuters-21578."""
    from docclust.evaluation.studies.reuters import study

    _run_study(lambda progress: study(path, folder, runs, quick, scheduler, progress), folder)


def _run_study(run: Callable[[Progress], Any], folder: Path) -> None:
    from docclust.ui.study_report import write_report

    with terminal.progress() as progress:
        report = run(progress)
    terminal.write([f"{report.summary()}\n".encode()], None)
    terminal.tell(f"The report is {write_report(report, folder)}, with results.csv beside it.")


def _k(text: str) -> int | None:
    if text.lower() == "auto":
        return None
    if not text.isdecimal():
        raise InputError(f"-k takes a whole number or auto, not {text!r}.")
    return int(text)


def _method(*settings: Any) -> Method:
    """A method, refused before any file is read if it cannot run."""
    from docclust.algorithms.run import check

    method = Method(*settings)
    check(method, 0)
    return method


def _read(files: list[Path], complete_from: Source | None) -> Collection:
    from docclust.sources.files import MAX_BYTES, read, read_uploads

    with terminal.progress() as progress:
        if files == [Path("-")]:
            piped = io.BytesIO(sys.stdin.buffer.read(MAX_BYTES + 1))
            records = read_uploads([("standard input", piped)], progress)
        else:
            records = read(*files, progress=progress)
        if complete_from:
            from docclust.sources.search import complete

            records = complete(records, complete_from, progress)
    terminal.tell(*records.origin.notes)
    return records


def main() -> None:
    """Run the command line. A failure that the user can mend is one message, with no traceback."""
    try:
        cli(prog_name="docclust")
    except (DocclustError, OSError) as error:
        terminal.tell(f"Error: {error}")
        sys.exit(1)
