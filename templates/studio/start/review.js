// Shows what the importer makes of a paste or some files, and lets the user settle its doubts.
import { ask, reason, superseding } from "../api.js";
import { button, counted, openDialog, select, sentence } from "../controls.js";
import { classes, h } from "../dom.js";
import { findingBox } from "../edit/findings.js";
import { chooseFiles, upload } from "./arrivals.js";
/** @import { Arrival } from "./arrivals.js" */
/** @import { Grid, Import, Review, Reviewed } from "../types.js" */

const textKinds = ["txt", "Text from a book", "tsv", "Cells from a spreadsheet", "md", "Markdown", "csv", "Values with commas"];

/** @type {Record<string, string>} */
const readingNames = {
  list: "A list to pick from", names: "Looked up by name", bands: "Looked up by a number", thresholds: "Each row holds from its number up", plain: "Only printed",
};

/** @param {string} reading */
function nameOf(reading) {
  return readingNames[reading] ?? `Rolled on ${reading}`;
}

/** @param {string} text */
function likelyKind(text) {
  return /^\s*\|?\s*:?-+:?\s*\||<table\b|^#{1,6} \p{L}.*\n\n/mu.test(text) ? "md" : text.includes("\t") ? "tsv" : "txt";
}

/** @param {Grid} grid @param {number} rows */
function miniature(grid, rows) {
  const count = grid.list ? 1 : grid.columns.length;
  return h("div", { class: "miniature" }, h("table", {},
    h("tr", { hidden: !grid.columns.some((column) => column.text) }, grid.columns.slice(0, count).map((column) => h("th", {}, column.text)), grid.rolled && h("th", { class: "chance" }, "Chance")),
    grid.rows.map((row) => h("tr", { class: classes({ heading: row.heading }) },
      row.cells.slice(0, count).map((cell, i) => h("td", { class: grid.columns[i].role }, cell.text)), grid.rolled && h("td", { class: "chance" }, row.chance))),
    rows > grid.rows.length && h("tr", {}, h("td", { class: "more", colspan: count + 1 }, `and ${counted(rows - grid.rows.length, "more row")}`))));
}

/**
 * @param {Arrival} arrival
 * @param {string | null} title to offer for a new rulebook, or null to add to the one that is open
 * @param {(tables: Import, title: string) => unknown} accept
 */
export function reviewImport(arrival, title, accept) {
  /** @type {Import} */
  let tables = { files: [], readings: {}, titles: {}, leftOut: {} };
  /** @type {Review | null} */
  let review = null;
  let kind = "";
  let failure = "";
  let isFresh = false;

  const read = superseding(async (signal) => {
    try {
      const files = arrival.files ?? (arrival.text.trim() ? [new File([arrival.text], `My table.${kind || likelyKind(arrival.text)}`)] : []);
      const uploads = await Promise.all(files.map(upload));
      if (signal.aborted) return;
      tables.files = uploads;
      tables.pasted = !arrival.files;
      review = files.length ? await ask("review", tables, signal) : null;
      failure = "";
    } catch (error) {
      if (signal.aborted) return;
      review = null;
      failure = reason(error);
    }
    isFresh = true;
    dialog.redraw();
  });

  /** Tables are known by their places, so what was decided about them cannot outlast a change of the text. @param {Arrival} other */
  function replace(other) {
    arrival = other;
    tables = { files: [], readings: {}, titles: {}, leftOut: {} };
    reread(150);
  }

  /** @param {number} pause */
  function reread(pause) {
    isFresh = false;
    read(pause);
    dialog.redraw();
  }

  function source() {
    const choose = button("Choose files…", () => chooseFiles(replace));
    if (arrival.files) return h("div", { class: "source" }, h("h3", {}, "Your files"), h("ul", {}, arrival.files.map((file) => h("li", {}, file.name))), choose);
    const readAs = (/** @type {string} */ chosen) => {
      kind = chosen;
      replace(arrival);
    };
    return h("div", { class: "source" }, h("h3", {}, "What you pasted"),
      h("textarea", {
        "aria-label": "What you pasted", autofocus: true, spellcheck: "false", wrap: "off", shows: arrival.text, oninput: (event) => replace({ text: event.target.value }),
        placeholder: "Paste or type here, such as:\n\nWeather (d6)\n1-3 Clear\n4-5 Rain\n6 Storm",
      }),
      h("div", { class: "buttons" }, select(textKinds, kind || likelyKind(arrival.text), readAs, { "aria-label": "Read it as" }), choose));
  }

  /** @param {Reviewed} table */
  function card(table) {
    const { place, reading } = table;
    const readAs = (/** @type {string} */ chosen) => {
      tables.readings[place] = chosen;
      reread(0);
    };
    const include = (/** @type {boolean} */ isIn) => {
      tables.leftOut[place] = !isIn;
      dialog.redraw();
    };
    const readings = [...new Set([reading, ...table.choices ?? [], ...reading === "list" ? [] : ["names", "bands", "plain"]])];
    return h("section", { class: classes({ found: true, out: tables.leftOut[place] }), "data-key": place },
      h("header", {},
        h("input", { type: "checkbox", "aria-label": `Bring in ${table.title}`, shows: String(!tables.leftOut[place]), onchange: (event) => include(event.target.checked) }),
        h("input", { class: "name", "aria-label": "Title", shows: tables.titles[place] ?? table.title, oninput: (event) => (tables.titles[place] = event.target.value) }),
        select([...readings.flatMap((one) => [one, nameOf(one)]), ...tables.readings[place] ? ["", "As it was first read"] : []], reading, readAs, { "aria-label": "How a row is found" })),
      table.doubt && !tables.readings[place] && h("div", { class: "finding warning" }, h("p", {}, sentence(table.doubt), " Which is right?"),
        h("div", { class: "buttons" }, (table.choices ?? []).map((choice) => button(nameOf(choice), () => readAs(choice))))),
      (table.findings ?? []).slice(0, 5).map((finding) =>
        findingBox(finding.severity === "error" ? { ...finding, hint: "it comes in as it is, and you can mend it in the grid" } : finding, null, true)),
      table.grid && miniature(table.grid, table.rows));
  }

  function content() {
    const mostShown = 100;
    const found = review?.tables ?? [];
    const kept = found.filter((table) => !tables.leftOut[table.place]).length;
    const finish = () => {
      dialog.close();
      accept(tables, title?.trim() || "My tables");
    };
    return [
      h("div", { class: "columns" }, source(), h("div", { class: "results", "aria-busy": !isFresh },
        h("h3", {}, found.length ? `tablec found ${counted(found.length, "table")}` : "What tablec makes of it"),
        failure && h("p", { class: "finding error" }, sentence(failure)),
        (review?.findings ?? []).slice(0, 10).map((finding) => findingBox(finding, null, true)),
        found.slice(0, mostShown).map(card),
        found.length > mostShown && h("p", {}, `And ${counted(found.length - mostShown, "more table")}.`),
        !review && !failure && h("p", { class: "hint" }, "Each table shows here as you paste it. Text from a PDF, cells from a spreadsheet and Markdown all work."))),
      h("footer", {},
        title !== null && h("label", { class: "field inline" }, h("span", {}, "Call these rules"), h("input", { shows: title, oninput: (event) => (title = event.target.value) })),
        button(kept ? `Put ${counted(kept, "table")} on my screen` : "Put them on my screen", finish, { class: "accept primary", disabled: !kept || !isFresh })),
    ];
  }

  const dialog = openDialog("review", "Bring in tables", content);
  read(0);
}
