// Dragging an item to a panel, or in front of another item.
/** @import { Attributes } from "./dom.js" */

export const itemType = "application/x-tablec-item";

/** @param {string} id @returns {Attributes} */
export function draggable(id) {
  return { draggable: "true", ondragstart: (/** @type {DragEvent} */ event) => event.dataTransfer?.setData(itemType, id) };
}

/** @param {(id: string) => void} take @returns {Attributes} */
export function dropTarget(take) {
  /** @param {DragEvent} event @param {boolean} isOver */
  const mark = (event, isOver) => {
    if (!event.dataTransfer?.types.includes(itemType)) return false;
    event.preventDefault();
    event.stopPropagation();
    /** @type {Element} */ (event.currentTarget).classList.toggle("over", isOver);
    return true;
  };
  return {
    ondragover: (event) => mark(event, true),
    ondragleave: (event) => mark(event, false),
    ondrop: (event) => mark(event, false) && take(event.dataTransfer.getData(itemType)),
  };
}
