"use strict";

// All of a run's text reaches the page as text nodes, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const SHOWN_ROWS = 500;
const collator = new Intl.Collator("en", { numeric: true });

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showOrigin(places) {
  const dialog = document.getElementById("origin");
  const text = places.map((place) => data.paragraphs[place]).join("\n\n");
  dialog.querySelector("pre").textContent = text;
  dialog.showModal();
}

function readCell(cell) {
  const [text, number, origin] = typeof cell === "string" ? [cell, null, []] : cell;
  return { text, number, origin };
}

function drawCell({ text, origin }, numeric) {
  const content = origin.length
    ? element("button", { onclick: () => showOrigin(origin) }, text)
    : text;
  return element("td", { className: numeric ? "number" : "" }, content);
}

// In either direction, cells without a number come last.
function compareCells(one, other, direction) {
  if (one.number === null && other.number === null) {
    return direction * collator.compare(one.text, other.text);
  }
  if (one.number === null || other.number === null) {
    return one.number === null ? 1 : -1;
  }
  return direction * (one.number - other.number);
}

function addTable(section, table) {
  const rows = table.rows.map((row) => {
    const cells = row.map(readCell);
    return { cells, text: cells.map((cell) => cell.text).join(" ").toLowerCase() };
  });
  const numeric = table.columns.map((_, at) => rows.some((row) => row.cells[at].number !== null));
  const body = element("tbody");
  const count = element("output");
  const hint = "Filter by words, all of which must match";
  const filter = element("input", { type: "search", placeholder: hint, ariaLabel: hint });

  function draw() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const found = rows.filter((row) => words.every((word) => row.text.includes(word)));
    const drawRow = (row) => element("tr", {}, ...row.cells.map((c, at) => drawCell(c, numeric[at])));
    body.replaceChildren(...found.slice(0, SHOWN_ROWS).map(drawRow));
    const cut = found.length > SHOWN_ROWS ? `; the first ${SHOWN_ROWS} are shown` : "";
    count.textContent = `${found.length} of ${rows.length} rows${cut}`;
  }

  function sortBy(at) {
    const direction = headings[at].ariaSort === "ascending" ? -1 : 1;
    headings.forEach((heading) => (heading.ariaSort = null));
    headings[at].ariaSort = direction > 0 ? "ascending" : "descending";
    rows.sort((one, other) => compareCells(one.cells[at], other.cells[at], direction));
    draw();
  }

  const headings = table.columns.map((title, at) => {
    const button = element("button", { onclick: () => sortBy(at) }, title);
    return element("th", { className: numeric[at] ? "number" : "" }, button);
  });
  filter.oninput = draw;
  const head = element("thead", {}, element("tr", {}, ...headings));
  section.append(...(section.id === "runs" ? [] : [filter, count]));
  section.append(element("div", { className: "scroll" }, element("table", {}, head, body)));
  draw();
}

async function addCharts(section, charts) {
  const options = charts.map(([title]) => element("option", {}, title));
  const choice = element("select", { ariaLabel: "What the chart shows" }, ...options);
  const chart = element("div", { className: "chart" });
  section.append(choice, chart);
  const config = { displaylogo: false, responsive: true, toImageButtonOptions: { format: "svg" } };
  choice.onchange = () => {
    const figure = structuredClone(charts[choice.selectedIndex][1]);
    chart.style.height = `${figure.layout.height}px`;
    return Plotly.react(chart, figure.data, figure.layout, config);
  };
  await choice.onchange();
  chart.on("plotly_click", ({ points }) => {
    showOrigin(data.origins[points[0].customdata]);
  });
}

function fill(name, count, add) {
  const section = document.getElementById(name);
  if (count) {
    add(section);
  } else {
    section.append(element("p", {}, element("em", {}, "These runs have nothing to show here.")));
  }
}

for (const [name, table] of Object.entries(data.tables)) {
  fill(name, table.rows.length, (section) => addTable(section, table));
}
for (const [name, charts] of Object.entries(data.charts)) {
  fill(name, charts.length, (section) => addCharts(section, charts));
}
