"""Reading a paper's folder."""

import subprocess
import sys

import pytest

from sigbench.errors import InputError
from sigbench.papers.description.loading import load_paper
from sigbench.papers.description.syntax import Reference
from sigbench.paths import DATA
from tests.papers.synthetic import table, write_paper

SPEED = table(["a", "b"], ["sign_time"])
FIGURE = f"{SPEED}[[figures]]\nname = 'plot'\nrows = ['a']\ncolumns = ['sign_time']\n"


def own_column(metric):
    return table(["a"], ["y"], f"[quantities.y]\nformula = 'x'\n[quantities.x]\nmetric = {metric}")


@pytest.mark.parametrize("command", [("tables", "--run", "reference"), ("reproduce",)])
@pytest.mark.parametrize(
    ("description", "cause"),
    [
        (table(["dilithium2"], ["sign_energy"]), "no implementation of dilithium2"),
        (table(["ed25519"], ["x"], "[quantities.x]\nfact = 'colour'"), "has the fact 'colour'"),
        (
            table(["ed25519"], ["x"], "[quantities.x]\nmetric = 'time'\noperation = 'recover'"),
            "has the operation 'recover'",
        ),
    ],
)
def test_a_column_that_none_of_its_schemes_has_is_refused(user, command, description, cause):
    user.write("paper-tables/mine/paper.toml", f"format = 1\n{description}")
    stderr = user.run(command[0], "mine", *command[1:], status=2).stderr
    assert "paper.toml: main: no run could fill the column" in stderr
    assert cause in stderr


def test_requests_reach_through_formulas_and_claims_and_add_the_loads(tmp_path):
    paper = write_paper(
        tmp_path,
        table(["a:K=2^17", "theirs", "long"], ["end_to_end_time", "sign_energy"])
        + """
        [[claims]]
        name = "keys"
        text = "Keys are quick."
        formula = "other.keygen_time"
        stated = 1
        [rows]
        theirs = { cited = "Elsewhere" }
        other = { scheme = "b@x" }
        long = { scheme = "b", message_bytes = 1000, omit = ["sign_energy", "verify_time"] }
        """,
    )
    assert {(r.scheme, r.target, r.message_bytes, r.operations) for r in paper.requests()} == {
        ("a:K=2^17", "host", 32, ("sign", "update-key", "load-signer", "verify", "load-verifier")),
        ("a:K=2^17", "avr-sim", 32, ("sign", "load-signer")),
        ("b", "host", 1000, ("sign", "update-key", "load-signer")),
        ("b@x", "host", 32, ("keygen",)),
    }


def test_planning_imports_no_heavy_library():
    code = (
        "import sys, sigbench.papers.description.loading\n"
        "print({'pandas', 'matplotlib'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_built_in_quantity_keeps_what_the_paper_does_not_change(tmp_path):
    paper = write_paper(
        tmp_path, SPEED + '[quantities]\nverify_time = { unit = "µs", title = "V" }'
    )
    quantity = paper.quantities["verify_time"]
    assert (quantity.title, quantity.unit, quantity.operation) == ("V", "us", "verify")


@pytest.mark.parametrize(
    ("description", "message"),
    [
        (table(["a"], ["sign_tim"]), "main: unknown quantity 'sign_tim'; did you mean 'sign_time'"),
        (table(["a"], []), "tables.0.columns: must not be empty"),
        (SPEED + "captoin = 'x'", "did you mean 'caption'"),
        (SPEED + "baseline = 'c'", "unknown baseline row 'c'"),
        (SPEED + SPEED, "'main' is used twice"),
        (SPEED.replace('"main"', '"../x"'), "only lower-case letters"),
        (SPEED.replace('"main"', '"macros"'), "macros: every paper has files of this name"),
        (SPEED.replace('"main"', '"mine"'), "mine: the paper's report has files of this name"),
        (table([""], ["sign_time"]), "unknown row ''"),
        (table(["my_rwo"], ["sign_time"]) + "[rows.my_row]\nscheme='a'", "did you mean 'my_row'"),
        (SPEED + "[rows.a]\nlabel = 'A'", "exactly one of scheme, cited"),
        (SPEED + "[quantities.x]\ntitle = 'X'", "quantities.x: give exactly one of"),
        (SPEED + "[quantities.x]\nmetric = 'cylces'", "did you mean 'cycles'"),
        (SPEED + "[quantities.x]\nmetric = 'ticks'\nunit = 'cycles'", "cannot have the unit"),
        (SPEED + "[quantities.sign_clock]\nunit = 'cycles'", "cannot have the unit"),
        (SPEED + "[quantities.x]\nmetric = 'time'\ntarget = 'avr'", "unknown target 'avr'"),
        (SPEED + "[quantities.sign_time]\nformula = 'sign_time + 1'", "depends on itself"),
        (SPEED + "[quantities.sign_time]\nformula = '1 +'", "is not a formula"),
        (SPEED + "[quantities.sign_time]\nformula = 'c.signature'", "unknown row 'c'"),
        (SPEED + "[quantities.sign_time]\nformula = 'open(1)'", "cannot hold 'open(1)'"),
        (
            SPEED + "[quantities.sign_time]\nformula = 'sign_clock / 32'\nunit = 'cycles'",
            "may count ticks",
        ),
        (SPEED + "ratios = ['sign_time']", "ratios need a baseline"),
        (SPEED + "baseline = 'a'\nratios = ['sign_tim']", "did you mean 'sign_time'"),
        (SPEED + "targets = ['avr-simm']", "did you mean 'avr-sim'"),
        (SPEED + "targets = ['avr-sim']", "none of its columns can be measured on 'avr-sim'"),
        (SPEED + "machines = ['|']", "part of a CPU's model"),
        (table(["a"], ["sign_clock"], "machines = ['A72']"), "on another machine use a time"),
        (SPEED + "targets = ['host']\n[rows.a]\nscheme='a'\nmachine='x'", "a machine of its own"),
        (SPEED + "[rows.a]\nscheme='a'\ntarget='../x'", "rows.a: unknown target '../x'"),
        (SPEED + "[rows.a]\nscheme='a'\nunits.sign_time='B'", "'B' cannot stand for 'us'"),
        (SPEED + "sweep = { parameter = 'K' }", "parameter and values go together"),
        (SPEED + "sweep = { parameter = 'K', values = ['1@x'] }", "'1@x' is no whole number"),
        (SPEED + "sweep = { message_bytes = [1, 1] }", "a point is given twice"),
        (SPEED + f"sweep.message_bytes = {list(range(21))}", "at most 20"),
        (SPEED + "sweep = { message_bytes = [1], fixed = ['c'] }", "unknown fixed row 'c'"),
        (
            SPEED + "sweep.flags = ['-O1']\n[quantities.sign_time]\nformula = 'b.verify_time'",
            "uses another row",
        ),
        *(
            (SPEED + f"sweep.flags = ['{flag}']", "is no flag that a paper may set")
            for flag in ("-O2;b", "@x", "-fplugin=x.so", "-o x", "-fprofile-use=../x", "O2")
        ),
        (SPEED + "[quantities.sign_energy]\ntarget = 'avr-sim'", "'target' has no effect without"),
        (SPEED + "[quantities.end_to_end_time]\nstatistic = 'mean'", "'statistic' has no effect"),
        (SPEED + "[quantities.sign_time]\nlet.H = 1", "'let' has no effect without a formula"),
        (SPEED + "[quantities.sign_energy]\nlet.cycle_joule = 1", "did you mean 'cycle_joules'"),
        (SPEED + "[quantities.security_bits]\nunit = 'bits'", "'bits' would scale it"),
        (SPEED + "[rows.a]\nscheme='a'\nterms.sign_tme=1", "nothing uses 'sign_tme'; did you"),
        (SPEED + "[rows.a]\nscheme='a'\nterms.state=1\nomit=['state']", "both a term and omitted"),
        (SPEED + "[rows.a]\nscheme='a'\nfacts.security=1", "did you mean 'security_bits'"),
        (SPEED + "[rows.a]\nscheme='a'\nnote=1", "rows.a.note: must be text"),
        (SPEED + "[rows.a]\ncited='A'\nmessage_bytes=8", "no effect on a cited row"),
        (SPEED + "[symbols]\nkappa = 'k'", "no formula has 'kappa'"),
        (SPEED + "hide_notes = ['loadnig']", "did you mean 'loading'"),
        (SPEED + "hide_notes = ['row:c']", "unknown row or column 'c'"),
        (SPEED + "hide_notes = 'row'\nshow_notes = 'row'", "in both show_notes and hide_notes"),
        (
            SPEED + "sweep.message_bytes = [1]\n[quantities.sign_time]\nmessage_bytes = 2",
            "which the sweep would not vary",
        ),
        (FIGURE + "y_scale = 'log'", "give x_scale and not y_scale"),
        (FIGURE + "kind = 'life'\nx_scale = 'log'", "x_scale has no effect"),
        (FIGURE + "x_title = ['a', 'b']", "give one title"),
        (
            own_column("'cycles'\noperation='recover'\ntarget='avr-sim'"),
            "does not measure 'recover'",
        ),
        (own_column("'flash'"), "no run could fill the column 'y': 'sign' on host has no metric"),
        (own_column("'signature'\noperation='verify'"), "has no metric 'signature'"),
        (own_column("'ticks'\ntarget='avr-sim'"), "has no metric 'ticks'"),
        (table(["a"], ["state"], "[rows.a]\ncited = 'A'"), "published.csv lacks a.state"),
        (SPEED + "[constants]\nsignature = 1", "both a constant and a quantity"),
        (SPEED + "[energy.chip]\nmegahertz = 0", "energy.chip.megahertz"),
        (SPEED + "[[claims]]\nname='c'\ntext=''\nstated=1\nformula='signature'", "needs a row"),
    ],
)
def test_a_wrong_description_is_refused_by_file_and_cause(tmp_path, description, message):
    with pytest.raises(InputError, match=r"paper\.toml") as error:
        write_paper(tmp_path, description)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['a,sign_time,"1,234",us'], "line 2: the value '1,234' must be plain digits"),
        (["a,sign_time,2.68E+09,us"], "line 2: the value"),
        (["a,sign_time,1,mJ"], "line 2: sign_time takes a unit such as 'us'"),
        (["a,public_key,1,KB"], "line 2: unknown unit 'KB'"),
        (["a,sign_time,1,us,guessed"], "line 2: unknown basis"),
        (["c,sign_time,1,us"], "line 2: unknown row 'c'"),
        (["a,sign_time,1,us", "", "a,sign_time,2,us"], "line 4: line 2 has a.sign_time too"),
        (["a,sign_time,1,us,,one,two,three"], "line 2: 'three' is under no column"),
    ],
)
def test_a_wrong_published_figure_is_refused_by_line(tmp_path, lines, message):
    with pytest.raises(InputError, match=r"published\.csv") as error:
        write_paper(tmp_path, SPEED, lines)
    assert message in str(error.value)


def test_a_wrong_only_table_gets_one_complaint(tmp_path):
    with pytest.raises(InputError) as error:
        write_paper(tmp_path, table(["a"], [7]))
    [line] = str(error.value).splitlines()
    assert "tables.0.columns.0: must be text" in line


def test_the_papers_format_is_checked_before_its_published_figures_are_read(tmp_path):
    folder = write_paper(tmp_path, SPEED).folder
    (folder / "paper.toml").write_text(f"format = 2\n{SPEED}")
    (folder / "published.csv").write_text("row,quantity,value,unit,a later column")
    with pytest.raises(InputError, match=r"paper\.toml: format: 2 is newer"):
        load_paper(folder)


@pytest.mark.parametrize(
    ("page", "requests"), [("reference/papers.md", 6), ("reference/paper-notes.md", 3)]
)
def test_the_first_example_of_the_manual_loads(tmp_path, page, requests):
    manual = (DATA / "docs" / page).read_text(encoding="utf-8")
    example = manual.split("```toml\nformat = 1\n")[1].split("```")[0]
    assert len(write_paper(tmp_path, example).requests()) == requests


def test_published_figures_survive_a_spreadsheet(tmp_path):
    folder = write_paper(tmp_path, SPEED).folder
    text = '\ufeffUnit,Row, Quantity ,Value,\r\n,,,,\r\nµs, a ,"sign_time",1.50,\r\n'
    (folder / "published.csv").write_bytes(text.encode())
    figure = load_paper(folder).published[Reference("a", "sign_time")]
    assert (figure.number, figure.last_place) == pytest.approx((1.5e-6, 1e-8))


def saved(tmp_path, *lines):
    folder = write_paper(tmp_path, SPEED).folder
    (folder / "published.csv").write_text("\n".join(["row;quantity;value;unit", *lines]))
    return [figure.digits for figure in load_paper(folder).published.values()]


@pytest.mark.parametrize("mark", ".,")
def test_semicolons_go_with_either_decimal_mark(tmp_path, mark):
    lines = [f"a;sign_time;1{mark}913;us", f"b;sign_time;2{mark}50;us"]
    assert saved(tmp_path, *lines) == ["1.913", "2.50"]


@pytest.mark.parametrize(
    "values", [("1.913", "2,5"), ("1.913", "2"), ("1,913", "2"), ("1,5", "2.5")]
)
def test_a_mark_that_may_stand_for_thousands_is_refused(tmp_path, values):
    with pytest.raises(InputError, match=r"line 2: the mark in .* decimals or thousands"):
        saved(tmp_path, f"a;sign_time;{values[0]};us", f"b;sign_time;{values[1]};us")


def test_the_example_of_comparisons_loads(tmp_path):
    manual = (DATA / "docs" / "reference/paper-comparisons.md").read_text(encoding="utf-8")
    example = manual.split("```toml\nformat = 1\n")[1].split("```")[0]
    cited = manual.split("```csv\n")[1].split("```")[0].splitlines()[1:]
    targets = {request.target for request in write_paper(tmp_path, example, cited).requests()}
    assert targets == {"host", "avr-sim", "virtual-mega"}
