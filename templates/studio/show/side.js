// The right pane: the page with what house rules do under it, or the odds of what is being edited.
import { tabs } from "../controls.js";
import { h } from "../dom.js";
import { Effects } from "./effects.js";
import { Odds } from "./odds.js";
import { Page } from "./page.js";
/** @import { Workspace } from "../workspace.js" */

export class Side {
  tab = "page";

  /** @param {Workspace} w */
  constructor(w) {
    this.w = w;
    this.page = new Page(w);
    this.odds = new Odds(w);
    this.effects = new Effects(w);
  }

  /** The rules have changed. */
  refresh() {
    this.page.refresh();
    (this.tab === "odds" ? this.odds : this.effects).refresh();
  }

  /** Another subject is being edited. @param {string} subject */
  follow(subject) {
    const isSheet = this.w.outline?.entries.some((entry) => entry.subject === subject && entry.kind === "sheet");
    if (isSheet) this.page.turn(0, subject);
    else this.page.item = subject;
    this.page.fetch();
    if (this.tab === "odds") this.odds.refresh(0);
  }

  /** @param {string} tab */
  choose(tab) {
    this.tab = tab;
    (tab === "odds" ? this.odds : this.effects).refresh(0);
    this.w.draw();
  }

  render() {
    return h("aside", { class: "side", "aria-label": "The page and the odds" },
      h("header", {}, tabs(["page", "The page", "odds", "Roll and odds"], this.tab, (tab) => this.choose(tab)), this.tab === "page" && this.page.sheetChoice()),
      this.tab === "page" ? [this.page.render(), this.effects.render()] : this.odds.render());
  }
}
