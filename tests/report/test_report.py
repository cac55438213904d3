"""The HTML report, in a real browser that has no network."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.compare.made_up import RunMaker
from tests.support.workspaces import UserWorkspace

HOSTILE = "</script><img src=x onerror=document.title='run'>"
PAPER = """format = 1
[[tables]]
name = "sizes"
caption = "Sizes"
rows = ["toy"]
columns = ["signature"]
"""
QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1400,1000"
)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    user = UserWorkspace(tmp_path_factory.mktemp("report") / "workspace")
    here = RunMaker(user.workspace, "here")
    here.host({"small": 9000, "poor": 20_000, "fast": 100, HOSTILE: 30_000}, sizes={"fast": 900})
    here.save()
    RunMaker(user.workspace, "there", cpu="Model B").host({"small": 50_000}).save()
    user.add_scheme()
    user.write("paper-tables/mine/paper.toml", PAPER)
    user.write("paper-tables/mine/published.csv", "row,quantity,value,unit\ntoy,signature,20,B\n")
    user.run("reproduce", "mine")
    path = user.run("report", "here", "there", "latest").stdout.strip()
    alone = shutil.move(path, tmp_path_factory.mktemp("alone") / "report.html")
    assert str(user.root) not in alone.read_text()
    return alone


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in [*QUIET.split(), *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.set_network_conditions(offline=True, latency=0, throughput=0)
        yield driver


def rows(page, section):
    script = "return [...arguments[0].rows].map(row => [...row.cells].map(c => c.textContent))"
    return page.execute_script(script, page.find_element(By.CSS_SELECTOR, f"#{section} tbody"))


def click(page, element):
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    ActionChains(page).move_to_element(element).pause(0.3).click().perform()


def origin(page):
    dialog = page.find_element(By.ID, "origin")
    WebDriverWait(page, 30).until(lambda _: dialog.is_displayed())
    text = dialog.text
    dialog.find_element(By.TAG_NAME, "button").click()
    return text


def traces(page, section):
    return page.execute_script(f"return document.querySelector('#{section} .chart').data")


def check_tables(page):
    page.find_element(By.CSS_SELECTOR, "#figures input").send_keys("HOST time own")
    median = page.find_element(By.XPATH, "//*[@id='figures']//th/button[.='Median']")
    orders = []
    for _ in range(2):
        click(page, median)
        orders.append([(row[0], row[1].removesuffix("@own")) for row in rows(page, "figures")])
    rising = [("A", "fast"), ("A", "small"), ("A", "poor"), ("A", HOSTILE), ("B", "small")]
    assert orders == [rising, rising[::-1]]
    click(page, page.find_element(By.CSS_SELECTOR, "#figures td button"))
    text = origin(page)
    for part in ("sign of small@own", "samples: 96", "Model B", "flags: -O3", "small.c"):
        assert part in text
    [side_by_side] = [row for row in rows(page, "machines") if row[:2] == ["small", "sign"]]
    assert [bool(text) for text in side_by_side[2:]] == [True, True, False]


def check_charts(page):
    dominated, front = traces(page, "pareto")
    assert (front["text"], front["x"], len(dominated["x"])) == (["small", "fast"], [64, 900], 2)
    click(page, page.find_elements(By.CSS_SELECTOR, "#pareto .scatterlayer .point")[-1])
    assert "sign of fast@own" in origin(page)
    assert len(traces(page, "distributions")) == 4
    click(page, page.find_elements(By.CSS_SELECTOR, "#distributions .point")[-1])
    assert "sign of fast@own" in origin(page)
    Select(page.find_element(By.CSS_SELECTOR, "#distributions select")).select_by_index(1)
    assert [trace["name"] for trace in traces(page, "distributions")] == ["small"]


def check_published(page):
    assert [row[2:8] for row in rows(page, "published")] == [
        ["toy", "signature", "20 B", "16 B", "measured", "better"]
    ]
    click(page, page.find_element(By.CSS_SELECTOR, "#published td button"))
    assert "schemes/toy/toy.c" in origin(page)


def test_the_page_works_offline_and_keeps_text_as_text(browser, report):
    """One test, so that parallel runs do not each start a browser."""
    browser.get(report.as_uri())
    WebDriverWait(browser, 60).until(lambda _: traces(browser, "distributions"))
    check_tables(browser)
    check_charts(browser)
    check_published(browser)
    assert browser.title == "sigbench report"
    assert browser.find_elements(By.TAG_NAME, "img") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
