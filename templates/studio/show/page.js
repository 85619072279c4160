// The real page, with the choice of sheet and paper above it and its panels below.
import { ask, coalesced } from "../api.js";
import { button, icon, iconButton, select } from "../controls.js";
import { classes, find, h, morph } from "../dom.js";
import { draggable, dropTarget } from "../dragging.js";
import { panelChoice, panelName } from "../edit/board.js";
import { control } from "../edit/fields.js";
import { findingBox } from "../edit/findings.js";
import { paint } from "./drawing.js";
/** @import { Action, Drawing, Panel, Placed, Rect, Shown, View } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/** A sheet that takes longer than this many milliseconds is laid out only when typing pauses. */
const slow = 400;
const mostTabs = 8;

export class Page {
  /** @type {Shown | null} */ shown = null;
  sheet = "";
  number = 0;
  /** The item whose page is wanted. */
  item = "";
  /** Tables have just come in, and the sheet may take the pages that they need. */
  mayAddPages = false;
  #isLate = false;
  #took = 0;
  #timer = 0;
  /** @type {Drawing | null | undefined} */ #painted = null;

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
  }

  refresh() {
    clearTimeout(this.#timer);
    this.#isLate = this.#took > slow;
    if (this.#isLate) this.#timer = window.setTimeout(this.fetch, slow);
    else this.fetch();
  }

  fetch = coalesced(async () => {
    const { w, sheet, number, item } = this;
    const [started, epoch] = [performance.now(), w.saver.epoch];
    try {
      this.shown = await ask("page", { book: w.book, ask: { sheet, page: number, item } });
    } catch (error) {
      return w.failed(error);
    }
    if (this.#isLate || performance.now() - started > this.#took) this.#took = performance.now() - started;
    else this.#took /= 2;
    this.#isLate = false;
    if (number === this.number && item === this.item) this.number = this.shown.page;
    const { setup, findings } = this.shown;
    if (setup && epoch === w.saver.epoch && !w.saver.queue.length) {
      if (setup.subject !== w.subject && !w.saver.typing) w.saver.revisions[setup.subject] = setup.revision;
      const remedy = findings?.[0]?.repairs?.find(({ actions }) => actions[0].key === "pages");
      if (remedy && this.mayAddPages && !w.saver.typing) w.saver.do(setup.subject, remedy.actions);
      this.mayAddPages &&= this.shown.draft;
    }
    w.draw();
  });

  /** @param {number} number @param {string} [sheet] */
  turn(number, sheet = this.sheet) {
    Object.assign(this, { number, sheet, item: "" });
    this.fetch();
  }

  /** Where a new item goes. */
  target() {
    return { sheet: this.shown?.setup?.subject ?? "", panel: this.shown?.page ?? 0 };
  }

  /** The panels that the sheet has, or would have if its pages became panels. @returns {Panel[]} */
  #panels() {
    const { setup, pages = [] } = this.shown ?? {};
    if (!setup?.board?.canArrange || setup.board.hasPanels) return setup?.board?.panels ?? [];
    const firstOn = (/** @type {string} */ id) => pages.findIndex((page) => page.items.includes(id));
    return pages.map((page, i) => ({ title: "", items: page.items.filter((id) => firstOn(id) === i) }));
  }

  /** @param {Action[]} then */
  makePanels(...then) {
    const { subject = "", board } = this.shown?.setup ?? {};
    this.w.saver.do(subject, board?.canArrange && !board.hasPanels ? [{ do: "arrange", panels: this.#panels() }, ...then] : then);
  }

  /** @param {string} id @param {number} panel */
  #move(id, panel, before = "") {
    if (id === before) return;
    this.item = id;
    this.makePanels({ do: "place", text: id, to: panel, key: before });
  }

  /** A field that says which panel an item is on. @param {string} id */
  whereIs(id) {
    const { board, title } = this.shown?.setup ?? {};
    return board?.canArrange && h("div", { class: "slot", "data-key": "panel" },
      h("label", { class: "field" }, h("span", {}, `Its place on “${title}”`), panelChoice(this.#panels(), true, id, (panel) => this.#move(id, panel))));
  }

  render() {
    const { shown, w } = this;
    if (!shown) return h("p", { class: "hint waiting" }, "Laying out the page…");
    if (!shown.setup) return h("div", { class: "paper blank" }, h("p", {}, "Your page will show here."));
    return h("div", { class: "page" },
      this.#setup(shown.setup),
      shown.findings?.slice(0, 4).map((finding) => findingBox(finding, w)),
      shown.drawing && this.#paper(shown, shown.drawing),
      this.#pager(shown),
      h("p", { class: "hint" }, shown.draft ? "This is a draft until the faults are mended."
        : `Click anything on the page to edit it${shown.setup.board?.canArrange ? ", or drag it to another place or panel" : ""}.`));
  }

  sheetChoice() {
    const { sheets = [], setup } = this.shown ?? {};
    return setup && select(sheets.flatMap(({ id, title }) => [id, title]), setup.subject, (sheet) => this.turn(0, sheet), { "aria-label": "Sheet", name: "sheet" });
  }

  /** @param {View} setup */
  #setup(setup) {
    const fields = ["paper", "orientation", "theme", "accent"].flatMap((key) => setup.fields?.find((field) => field.key === key) ?? []);
    return h("div", { class: "setup" }, fields.map((field) => control(this.w, setup.subject, field)));
  }

  /** @param {Shown} shown @param {Drawing} drawing */
  #paper(shown, drawing) {
    const { w } = this;
    const canDrag = shown.setup?.board?.canArrange;
    const style = (/** @type {Rect} */ [x, y, width, height]) => {
      const [across, down] = [(/** @type {number} */ n) => `${100 * n / drawing.width}%`, (/** @type {number} */ n) => `${100 * n / drawing.height}%`];
      return { left: across(x), top: down(y), width: across(width), height: down(height) };
    };
    /** @param {MouseEvent} event @param {Placed} item */
    const edit = (event, item) => {
      const paper = /** @type {HTMLElement} */ (find(".paper")).getBoundingClientRect();
      const [x, y] = [(event.clientX - paper.x) / paper.width * drawing.width, (event.clientY - paper.y) / paper.height * drawing.height];
      w.editor.wantsFocus = true;
      w.open(item.id, item.cells.find(({ at: [left, top, width, height] }) => x >= left && x < left + width && y >= top && y < top + height));
    };
    return h("div", {
      class: classes({ paper: true, late: this.#isLate }), style: { "--shape": String(drawing.width / drawing.height) },
      ...(canDrag && dropTarget((id) => this.#move(id, shown.page))),
    },
    h("div", { class: "ink", "data-own": true }),
    drawing.items.map((item) => h("button", {
      type: "button", class: "placed", style: style(item.at), "data-item": item.id, "aria-label": `Edit ${w.titleOf(item.id)}`, "aria-current": item.id === w.subject,
      onclick: (event) => edit(event, item), ...(canDrag && { ...draggable(item.id), ...dropTarget((id) => this.#move(id, shown.page, item.id)) }),
    })));
  }

  /** @param {Shown} shown */
  #pager({ pages, page, setup }) {
    const canArrange = setup?.board?.canArrange;
    if (pages.length > mostTabs || !canArrange) {
      return pages.length > 1 && h("div", { class: "pager" },
        iconButton("left", "The page before", () => this.turn(page - 1), { disabled: page === 0 }),
        h("span", {}, `Page ${page + 1} of ${pages.length}`),
        iconButton("right", "The next page", () => this.turn(page + 1), { disabled: page === pages.length - 1 }));
    }
    const addPanel = () => {
      this.makePanels({ do: "arrange", panels: [...this.#panels(), { title: "", items: [] }] });
      this.turn(pages.length);
    };
    return h("div", { class: "pager" },
      pages.map((panel, i) => button(panelName(panel, i), () => this.turn(i), { class: "leaf", "aria-pressed": i === page, ...dropTarget((id) => this.#move(id, i)) })),
      button([icon("plus"), "Panel"], addPanel, { class: "leaf fresh", "data-key": "fresh", ...dropTarget((id) => this.#move(id, this.#panels().length)) }));
  }

  afterDrawing() {
    const ink = find(".ink");
    const drawing = this.shown?.drawing;
    if (ink && drawing && (drawing !== this.#painted || !ink.firstChild)) morph(ink, [paint(drawing)]);
    this.#painted = drawing;
  }
}
