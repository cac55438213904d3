"""The manual's links resolve, and the examples of its how-to pages work."""

import re
import shlex

from sigbench.papers.description.loading import load_paper
from sigbench.paths import DATA
from tests.support.pages import example, examples
from tests.support.workspaces import only

PAGES = [*DATA.glob("*.md"), *DATA.glob("docs/**/*.md"), *DATA.glob("[a-z]*/README.md")]
SOURCES = (
    "src",
    "harness",
    "libraries",
    "platforms",
    "primitives",
    "schemes",
    "simulators",
    "workflow",
)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_resolves():
    broken = [
        f"{page.relative_to(DATA)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_in_an_index():
    indexes = [DATA / "README.md", *DATA.glob("docs/**/README.md")]
    listed = {target for index in indexes for target, _ in links(index)}
    assert set(DATA.glob("docs/**/*.md")) - listed == set()


def test_the_pages_that_sources_name_exist():
    files = (path for folder in SOURCES for path in (DATA / folder).rglob("*.*"))
    texts = (path.read_bytes() for path in files if path.is_file() and path.suffix != ".pyc")
    named = {name.decode() for text in texts for name in re.findall(rb"docs/[\w/-]+\.md", text)}
    assert len(named) > 10
    assert [name for name in named if not (DATA / name).is_file()] == []


def test_a_chip_is_added_by_extending_one_and_then_by_a_model(user):
    described, command, simulator, model = examples("how-to/add-a-chip.md")

    def means():
        rows = user.json(*shlex.split(command.text)[1:], "--samples", 2, "--json")
        return {(row["target"], row["metric"]): row["mean"] for row in rows}

    user.write(described.file, described.text)
    extended = means()
    assert extended["small-m0", "cycles"] == extended["cortex-m0plus", "cycles"]
    assert extended["small-m0", "time"] == 2 * extended["cortex-m0plus", "time"]

    user.write(described.file, described.text + simulator.text)
    user.write(model.file, model.text)
    multiplications = (means()["small-m0", "cycles"] - extended["small-m0", "cycles"]) / 31
    assert multiplications.is_integer()
    assert multiplications >= 16 * 16  # one product of 256 bits, from 16-bit pieces


def test_an_operation_is_added(user):
    user.run("new", "mine")
    manifest, source = (user.root / "schemes/mine" / name for name in ("scheme.toml", "scheme.c"))
    added = 'operations = ["challenge"]\n[sizes]\nprepared = 32'
    manifest.write_text(manifest.read_text().replace("[sizes]", added))
    call = "hash(e, &CHALLENGE, in->R, verifier->public_key, message, message_bytes);"
    assert call in source.read_text()
    copy = "(void)message, (void)message_bytes; memcpy(e, verifier->prepared, sizeof e);"
    prepare = example("how-to/add-an-operation.md", "c")
    source.write_text(source.read_text().replace(call, copy) + prepare)
    run = user.bench("mine", targets=["cortex-m4"], operations=("challenge", "verify"), samples=1)
    part, rest = (only(run.rows, operation=one, metric="cycles") for one in ("challenge", "verify"))
    assert 0 < part.mean < rest.mean


def test_the_bootloaders_table_asks_for_loading_and_verifying(user):
    _, paper = examples("how-to/measure-a-bootloader.md")
    requests = load_paper(user.write(paper.file, paper.text).parent).requests()
    long = [request for request in requests if request.message_bytes == 65536]
    assert {request.target for request in long} == {"cortex-m4", "cortex-m0plus"}
    assert {one for request in long for one in request.operations} == {"load-verifier", "verify"}
