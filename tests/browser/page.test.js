// The pages of `--html`, in headless Chromium. FORKWISE names the binary, and CHROMIUM the browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const forkwise = process.env.FORKWISE ?? path.join(root, "target/debug/forkwise");
const onPath = process.env.PATH.split(path.delimiter).map((it) => path.join(it, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "forkwise-"));

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

const sign = (test) => `def sign(n: Int): Int =
  if (${test})
    -1
  else if (n == 0)
    0
  else
    1
`;

const files = {
  "Sign.scala": sign("n < 0"),
  "class/ada.scala": sign("n <= 0"),
  "class/bo.scala": sign("0 >= n"),
  "class/cy.scala": sign("0 > n"),
  "class/di.scala": "\ndef sign(n: Int): Int = (",
  "calls.txt": "sign(-1)\nsign(0)\n",
  "dead.pat": "def f n =\n  if n > 0 then\n    (if n < 0 then\n      Dead\n    else Positive)\n  else Other\n",
  "pin.pat": `def digit x = case x of ${[..."ABCDEFGHIJ"].map((it, at) => `| ${it} -> ${at}`).join(" ")} end
def pin a b c d = (digit a, digit b, digit c, digit d)`,
};
for (const [name, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
}

// Runs a command, and opens its page. The page may raise no error and ask for nothing.
async function open(t, ...words) {
  const run = spawnSync(forkwise, [...words, "--html", "page.html"], { cwd: folder, maxBuffer: 1 << 28 });
  assert.ok([0, 1].includes(run.status), String(run.stderr ?? run.error));
  const [page, url, troubles] = [await browser.newPage(), pathToFileURL(path.join(folder, "page.html")).href, []];
  page.on("pageerror", (error) => troubles.push(error));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.url() === url || troubles.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(troubles, [])));
  await page.goto(url);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const row = (page, text) => page.locator("#tree button", { hasText: text }).first();
const details = async (page) => (await texts(page, "#details > *")).join("|");
const lit = (page) =>
  page.$$eval("section", (sections) =>
    sections.map((it) => [it.firstChild.textContent, ...[...it.querySelectorAll(".lit")].map((line) => +line.dataset.line)]),
  );

test("choosing a path shows its condition, call, outcome and lines, and the tree folds", async (t) => {
  const page = await open(t, "paths", "Sign.scala", "sign");
  assert.deepEqual(await texts(page, "#tree .label"), ["sign", "sign(-1)", "n >= 0", "sign(0)", "sign(1)"]);
  await row(page, "sign(0)").click();
  assert.equal(await details(page), "condition|n >= 0\nn == 0|call|sign(0)|outcome|returns 0");
  assert.deepEqual(await lit(page), [["Sign.scala", 2, 4, 5]]);
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await lit(page), [["Sign.scala", 2, 4, 7]]);
  await row(page, "n >= 0").click();
  assert.deepEqual(await texts(page, "#tree .label"), ["sign", "sign(-1)", "n >= 0"]);
  assert.deepEqual(await lit(page), [["Sign.scala", 2, 4]]);
});

test("a difference is shown in both versions", async (t) => {
  const page = await open(t, "diff", "Sign.scala", "class/ada.scala");
  assert.equal(await details(page), "call|sign(0)|expected|returns 0|actual|returns -1");
  assert.deepEqual(await lit(page), [["Sign.scala", 2, 4, 5], ["class/ada.scala", 2, 3]]);
  assert.deepEqual(await texts(page, ".code .missed"), ["0"]);
  assert.deepEqual(await texts(page, "button.bad:not([aria-expanded]) .label"), ["sign(0)", "sign(0)"]);
});

test("check lists the paths behind a proof", async (t) => {
  const page = await open(t, "check", "Sign.scala");
  assert.deepEqual(await texts(page, "#tree .tag"), ["holds", "→ -1", "→ 0", "→ 1"]);
});

test("reach points at dead code", async (t) => {
  const page = await open(t, "reach", "dead.pat", "--all");
  assert.match(await details(page), /dead.pat:4:7\|verdict\|unreachable/);
  assert.deepEqual(await lit(page), [["dead.pat", 4]]);
  assert.deepEqual(await texts(page, ".code .missed"), ["Dead"]);
});

test("score shows what is not covered, and the test that kills a missed mutant", async (t) => {
  const page = await open(t, "score", "calls.txt", "Sign.scala");
  assert.deepEqual(await texts(page, ".code .missed"), ["1"]);
  await row(page, "7: 1").click();
  assert.match(await details(page), /killed by\|sign\(1\)\|expected\|returns 1/);
  await row(page, "sign(-1)").click();
  assert.deepEqual(await lit(page), [["Sign.scala", 2, 3]]);
});

test("grade shows the class by mistake", async (t) => {
  const page = await open(t, "grade", "Sign.scala", "class");
  const mistake = page.locator("#tree > li").first();
  assert.deepEqual(await texts(mistake, ".label"), ["sign(0)", "ada", "bo"]);
  await row(page, /^bo/).click();
  assert.deepEqual(await lit(page), [["class/bo.scala", 2, 3], ["Sign.scala", 2, 4, 5]]);
  await row(page, "diinvalid").click();
  assert.deepEqual(await lit(page), [["class/di.scala", 2]]);
});

test("source text, values and file names stay text", async (t) => {
  const [name, markup] = ["<img src=x>&amp;.scala", "</script><!-- <script><b>/*DATA*/"];
  const source = `def tag(n: Int): String = "${markup}" // ${markup}`;
  fs.writeFileSync(path.join(folder, name), source);
  const page = await open(t, "paths", name, "tag");
  await row(page, "tag(0)").click();
  assert.equal(await details(page), `call|tag(0)|outcome|returns "${markup}"`);
  assert.deepEqual(await texts(page, "h1, h2, .line"), [`paths ${name}`, name, source]);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("of 10,000 paths only a screenful is drawn, and any can be found", async (t) => {
  const page = await open(t, "paths", "pin.pat", "pin", "--timeout", "0");
  assert.equal(await page.locator("#tree .count").first().textContent(), "(10,000)");
  assert.ok((await page.locator("#tree button").count()) < 300);
  await page.fill("#filter", "pin J A C B");
  assert.equal(await page.locator("#tree .count").first().textContent(), "(1)");
  await row(page, "pin J A C B").click();
  assert.match(await details(page), /outcome\|returns \(9, 0, 2, 1\)/);
});
