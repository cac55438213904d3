"""Which notes a fragment prints, what it cites, and the words that reach a page."""

import re
import subprocess

import pytest

from sigbench.errors import InputError
from sigbench.papers.description.loading import load_paper
from sigbench.papers.rendering.note_choice import FURTHER
from sigbench.papers.rendering.report import render_paper, write_sources
from sigbench.paths import DATA
from sigbench.pipeline.lookup import results_for
from sigbench.store.runs import REFERENCE, Run
from sigbench.workspace import Workspace
from tests.papers.synthetic import Synthetic, pdf_text, table, write_paper
from tests.papers.test_render import CLASSES, installed, needs_tex, preamble, typeset

TOOLING = re.compile(
    r"(?<![\w-])--[a-z]|\w@\w|\w:\w+=|[a-z]{3}_[a-z]{3}|avr-sim|\w\.(toml|csv|json|tex|c|h|py)\b"
    r"|\b(the store|(this|the) run|jobs?|batch(es)?|plugins?|manifests?|workers?|harness)\b",
    re.IGNORECASE,
)
BIB = "@misc{some:key_1, author = {A. Writer}, title = {A cited work}, year = 2020}"


def crowded():
    """Eight rows, each with a limit of its own, on top of a loaded key, ticks and a failure."""
    run = Synthetic().refused("z", "host", "failed", "it crashed")
    for at, name in enumerate("abcdefgh"):
        run.host(name, time=1000 + 100 * at, note=f"sampled over the first {at + 2} of 90 indices")
    return run.host("a", "load-signer", time=9000)


def out_of(tmp_path, run, description, **files):
    paper = write_paper(tmp_path, description, **files)
    return write_sources(paper, run.results(tmp_path), tmp_path / "out").parent


def page(path):
    """Without LaTeX's comments, Markdown's escapes, and the targets of links."""
    text = re.sub(r"^%.*|\]\(\S+\)", "", path.read_text(), flags=re.MULTILINE)
    return text.replace("\\", "") if path.suffix == ".md" else text


def lines_of_notes(pdf, last_row):
    command = ["pdftotext", "-layout", "-l", "1", str(pdf), "-"]
    text = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    lines = text.partition(last_row)[2].partition("END")[0].splitlines()[1:]
    return [line for line in lines if re.search("[a-z]{3}", line)]


@needs_tex
@pytest.mark.parametrize("document_class", CLASSES)
def test_notes_take_three_lines_in_a_publishers_column(tmp_path, document_class):
    if not installed(f"{document_class}.cls"):
        pytest.skip(f"needs {document_class}")
    keys = "bold_best = true\nnotes = ['What the author has to say.']\n"
    keys += "[rows.z]\nscheme = 'z'\nlabel = 'Last'"
    out = out_of(tmp_path, crowded(), table([*"abcdefghz"], ["sign_clock"], keys))
    body = r"\begin{document}\maketitle\suppressfloats[b]\input{main}END\end{document}"
    main = out / "main.tex"
    main.write_text(main.read_text().replace("[tp]", "[!h]"))
    (out / "user.tex").write_text(preamble(document_class) + body)
    typeset(out / "user.tex")
    assert len(lines_of_notes(out / "user.pdf", "Last")) == 3


def test_a_warning_without_room_keeps_a_mark_and_reaches_the_method_section(tmp_path, capsys):
    out = out_of(tmp_path, crowded(), table([*"abcdefgh"], ["sign_time"]))
    fragment, method = page(out / "main.md"), page(out / "mine.md").partition("## Method")[2]
    assert fragment.count("</sup> |") == 8
    assert FURTHER in fragment
    for at in range(2, 10):
        note = f"Sampled over the first {at} of 90 indices."
        assert (note in fragment) != (note in method)
        assert note in (out / "main.csv").read_text()
    assert "show_notes = ['remark'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("keys", "printed"),
    [
        ("", {"row a", "row b", "Excludes"}),
        ("show_notes = 'loading'", {"row a", "row b", "Not included"}),
        ("hide_notes = ['loading', 'row:b']", {"row a"}),
        ("hide_notes = 'all'\nshow_notes = 'row:b'", {"row b"}),
        ("show_notes = 'all'\nhide_notes = 'row'", {"Not included", "Simulated:"}),
    ],
)
def test_the_author_chooses_each_note(tmp_path, keys, printed):
    keys += "\nnotes = ['Always.']\nmethod_notes = ['Later.']\n"
    keys += "".join(f"[rows.{name}]\nscheme = '{name}'\nnote = 'On row {name}.'\n" for name in "ab")
    run = Synthetic().chip("a", 1000).chip("a", 2500, "load-signer").chip("b", 1000)
    out = out_of(tmp_path, run, table(["a", "b"], ["avr_cycles"], keys))
    notes = {"row a", "row b", "Excludes", "Not included", "Simulated:", "Always.", "Later."}
    assert {note for note in notes if note in page(out / "main.tex")} == {"Always.", *printed}
    assert all(note in page(out / "mine.md") for note in notes - {"Excludes"})


def test_a_mark_follows_its_figure(tmp_path):
    out = out_of(tmp_path, Synthetic().host("a", note="a limit"), table(["a"], ["sign_time"]))
    assert r"\num{1.00}\rlap{\,\textsuperscript{\textit{a}}}" in page(out / "main.tex")


def citing(key="some:key_1"):
    keys = f"""notes = [{{ text = 'Not \\cite{{this}}.', cite = '{key}' }}]
        [[figures]]
        name = "bars"
        rows = ["a"]
        columns = ["signature"]
        [rows.a]
        scheme = "a"
        label = "Scheme A"
        cite = ["{key}"]"""
    return table(["a"], ["signature"], keys)


def with_bib(tmp_path, description, text=BIB):
    folder = write_paper(tmp_path, description).folder
    (folder / "My works.BIB").write_bytes(f"\ufeff{text}\r\n".encode())
    return load_paper(folder)


def test_keys_become_citations_and_text_stays_text(tmp_path):
    out = out_of(tmp_path, Synthetic().host("a"), citing())
    assert r"Scheme A~\cite{some:key_1} &" in page(out / "main.tex")
    assert r"Not \textbackslash{}cite\{this\}~\cite{some:key_1}." in page(out / "main.tex")
    assert r"Scheme A~\cite{some:key_1}." in page(out / "bars.tex")


@needs_tex
@pytest.mark.parametrize("has_bib", [False, True])
def test_the_report_compiles_with_and_without_a_bib_file(tmp_path, has_bib):
    paper = (with_bib if has_bib else write_paper)(tmp_path, citing())
    text = pdf_text(render_paper(paper, Synthetic().host("a").results(tmp_path), tmp_path / "out"))
    assert ("Scheme A [1]" if has_bib else "Scheme A [some:key_1]") in text
    assert ("A cited work" in text) == has_bib


@pytest.mark.parametrize(
    ("key", "cause"),
    [("some:key_2", r"My works\.BIB: unknown entry .* did you mean"), ("a}b", "is no BibTeX key")],
)
def test_a_wrong_key_is_refused(tmp_path, key, cause):
    with pytest.raises(InputError, match=cause):
        with_bib(tmp_path, citing(key))


def tooling_words(out):
    pages = "\n".join(page(path) for path in sorted(out.glob("*.md")))
    # The compilers' flags are part of a method.
    pages = re.sub(r"^\| Flags, .*", "", pages, flags=re.MULTILINE)
    return [pages[max(one.start() - 30, 0) : one.end() + 20] for one in TOOLING.finditer(pages)]


def test_no_word_of_the_tooling_explains_an_empty_cell(tmp_path):
    run = Synthetic().host("a:K=2^17@small").long("e", "sign", 9, "derived", "4 * key_schedule")
    run.refused("b", "host", "unavailable", "needs --full: measuring it takes minutes")
    run.refused("c", "host", "failed", "schemes/c/sign.c:3: error\nmore")
    run.refused("d", "host", "unavailable", "HElib is missing; `sigbench setup helib` builds it")
    keys = "show_notes = 'all'\nbaseline = 'a:K=2^17@small'\nratios = ['sign_time']\n"
    keys += "targets = ['host', 'avr-sim-xram']\nmachines = ['Cortex-A72']"
    rows = ["a:K=2^17@small", *"bcdef"]
    out = out_of(tmp_path, run, table(rows, ["sign_time", "sign_energy"], keys))
    assert tooling_words(out) == []
    for words in ("a, K = 2¹⁷, small", "Measuring it takes minutes.", "HElib is missing."):
        assert words in page(out / "main.md")


@pytest.mark.parametrize("name", ["esem", "semecs", "inf-hors", "secure-boot", "chips"])
def test_no_word_of_the_tooling_reaches_a_built_in_report(tmp_path, monkeypatch, name):
    monkeypatch.setattr("sigbench.papers.rendering.report.draw", lambda *_: None)
    paper = load_paper(DATA / "paper-tables" / name)
    results = results_for(Workspace(tmp_path), paper, Run(REFERENCE))
    assert tooling_words(write_sources(paper, results, tmp_path / "out").parent) == []


def test_a_long_remark_is_cut_and_keeps_each_of_its_limits(tmp_path):
    note = "over loopback, with all servers on one machine; the machine was throttled (heat, power)"
    out = out_of(tmp_path, Synthetic().host("a", note=note), table(["a"], ["sign_time"]))
    assert "Over loopback; the machine was throttled." in page(out / "main.md")
