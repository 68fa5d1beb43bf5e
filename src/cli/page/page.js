// Draws the page from its data. Rows are made only when they are unfolded, so a large tree is cheap.
// Text is only ever set as text.
"use strict";

/**
 * @typedef {[file: number, lines: number[]]} Light
 *
 * @typedef {object} Row
 * @property {string} label
 * @property {string} tag
 * @property {"plain" | "good" | "odd" | "bad"} tone
 * @property {[name: string, text: string][]} details
 * @property {Light[]} lights
 * @property {Row[]} children
 *
 * @typedef {object} SourceFile
 * @property {string} name
 * @property {string[][]} lines The pieces of each line. Every second one was never run.
 * @property {number[]} covered
 */

/** The most rows of one list that are made at a time. */
const ROWS_AT_ONCE = 200;

/** The tree starts unfolded level by level, while it has no more rows than this. */
const ROWS_AT_FIRST = 60;

/** @type {{title: string, notes: string[], files: SourceFile[], nodes: Row[]}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** @type {Map<number, HTMLElement>} */
const listings = new Map();

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {Row} row
 * @returns {Row[]}
 */
function leaves(row) {
  return row.children.length === 0 ? [row] : row.children.flatMap(leaves);
}

/**
 * Adds `rows` to `list`, from `start` on.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @param {Set<Row>} unfolded
 * @param {number} start
 */
function fill(list, rows, unfolded, start = 0) {
  const end = start + ROWS_AT_ONCE;
  list.append(...rows.slice(start, end).map((row) => item(row, unfolded)));
  if (end < rows.length) {
    const more = element("li", "", element("button", "more", `${count(rows.length - end)} more…`));
    more.onclick = () => {
      more.remove();
      fill(list, rows, unfolded, end);
      list.children[end].querySelector("button")?.focus();
    };
    list.append(more);
  }
}

/** @param {number} number */
function count(number) {
  return number.toLocaleString("en");
}

/**
 * @param {Row} row
 * @param {Set<Row>} unfolded
 * @returns {HTMLElement}
 */
function item(row, unfolded) {
  const button = element("button", row.tone, element("span", "label", row.label));
  const made = element("li", "", button);
  if (row.tag) button.append(element("span", "tag", row.tag));
  /** @param {boolean} isOpen */
  const fold = (isOpen) => {
    if (row.children.length === 0) return;
    button.ariaExpanded = String(isOpen);
    made.replaceChildren(button);
    if (isOpen) fill(made.appendChild(element("ul", "")), row.children, unfolded);
    unfolded[isOpen ? "add" : "delete"](row);
  };
  if (row.children.length > 0) button.append(element("span", "count", `(${count(leaves(row).length)})`));
  fold(unfolded.has(row));
  button.onfocus = () => choose(row, button);
  button.onclick = () => {
    fold(!unfolded.has(row));
    choose(row, button);
    button.focus();
  };
  return made;
}

/**
 * Shows the details of `row`, and its lines.
 * @param {Row} row
 * @param {HTMLElement} button
 */
function choose(row, button) {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.ariaCurrent = "true";
  const details = row.details.length > 0 ? row.details : [["", row.label]];
  byId("details").replaceChildren(
    ...details.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]),
  );
  // A group lights up what all of its calls run.
  show(row.lights.length > 0 ? row.lights : common(leaves(row)));
}

/**
 * @param {Row[]} rows
 * @returns {Light[]}
 */
function common(rows) {
  /** @type {(file: number, line: number) => boolean} */
  const isEverywhere = (file, line) =>
    rows.every((row) => row.lights.some(([other, lines]) => other === file && lines.includes(line)));
  return rows[0].lights.map(([file, lines]) => [file, lines.filter((line) => isEverywhere(file, line))]);
}

/**
 * Shows the files of `lights` side by side. With none, the same files stay.
 * @param {Light[]} lights
 */
function show(lights) {
  const sections = [...new Set(lights.map(([file]) => listing(file)))];
  const shown = byId("sources").children;
  const isSame = sections.length === shown.length && sections.every((it, index) => it === shown[index]);
  document.querySelectorAll(".line.lit").forEach((line) => line.classList.remove("lit"));
  if (sections.length > 0 && !isSame) byId("sources").replaceChildren(...sections);
  for (const [file, lines] of lights) {
    const code = /** @type {HTMLElement} */ (listing(file).lastElementChild);
    const lit = lines.flatMap((line) => /** @type {HTMLElement} */ (code.children[line - 1]) ?? []);
    lit.forEach((line) => line.classList.add("lit"));
    /** @param {HTMLElement} line */
    const isInView = (line) =>
      line.offsetTop >= code.scrollTop && line.offsetTop < code.scrollTop + code.clientHeight;
    if (lit.length > 0 && !lit.some(isInView)) code.scrollTop = lit[0].offsetTop - 60;
  }
}

/**
 * @param {number} file
 * @returns {HTMLElement}
 */
function listing(file) {
  const known = listings.get(file);
  if (known) return known;
  const { name, lines, covered } = data.files[file];
  const code = element("div", "code");
  lines.forEach((pieces, index) => {
    const line = code.appendChild(element("div", "line"));
    line.dataset.line = String(index + 1);
    pieces.forEach((piece, at) => line.append(at % 2 ? element("span", "missed", piece) : piece));
  });
  covered.forEach((line) => code.children[line - 1]?.classList.add("covered"));
  const section = element("section", "", element("h2", "", name), code);
  listings.set(file, section);
  return section;
}

/**
 * The rows that hold `text`, or have such a row below them.
 * @param {Row[]} rows
 * @param {string} text
 * @returns {Row[]}
 */
function filtered(rows, text) {
  return rows.flatMap((row) => {
    const texts = [row.label, row.tag, ...row.details.map(([, detail]) => detail)];
    const children = filtered(row.children, text);
    if (children.length > 0) return [{ ...row, children }];
    return texts.some((it) => it.toLowerCase().includes(text)) ? [row] : [];
  });
}

/** @param {Row[]} rows */
function draw(rows) {
  /** @type {Set<Row>} */
  const unfolded = new Set();
  let [level, shown] = [rows, rows.length];
  while (level.length > 0) {
    const next = level.flatMap((row) => row.children);
    shown += next.length;
    if (shown > ROWS_AT_FIRST && level.length > 1) break;
    level.forEach((row) => unfolded.add(row));
    level = next;
  }
  byId("tree").replaceChildren(...(rows.length > 0 ? [] : [element("li", "tag", "nothing to show")]));
  fill(byId("tree"), rows, unfolded);
}

/**
 * The arrow keys move through the tree, and fold and unfold it.
 * @param {KeyboardEvent} event
 */
function steer(event) {
  const buttons = [...byId("tree").querySelectorAll("button")];
  const button = /** @type {HTMLButtonElement} */ (event.target);
  const position = buttons.indexOf(button);
  const parent = button.closest("ul")?.previousElementSibling;
  if (event.key === "ArrowDown") buttons[position + 1]?.focus();
  else if (event.key === "ArrowUp") buttons[position - 1]?.focus();
  else if (event.key === "ArrowRight" && button.ariaExpanded === "false") button.click();
  else if (event.key === "ArrowLeft" && button.ariaExpanded === "true") button.click();
  else if (event.key === "ArrowLeft" && parent instanceof HTMLButtonElement) parent.focus();
  else return;
  event.preventDefault();
}

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
filter.oninput = () => draw(filtered(data.nodes, filter.value.toLowerCase()));
byId("tree").onkeydown = steer;
document.title = byId("title").textContent = data.title;
byId("notes").textContent = data.notes.join("\n");
draw(data.nodes);
if (data.files.length > 0) show([[0, []]]);
const first = [".bad", ""].map((tone) => byId("tree").querySelector(`button${tone}:not([aria-expanded])`));
/** @type {HTMLElement | undefined} */ (first.find(Boolean))?.focus();
