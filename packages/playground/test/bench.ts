// Measures the time from a keystroke in temple.rts until its diagnostics are in the page.

import { close, link, picture, sample, says, visit } from "./browser.js";

const KEYSTROKES = 100;
const GOAL_MS = 30;

await visit(link({ source: sample("temple.rts"), size: [16, 16] }), async (page) => {
  await picture(page);
  const times = await page.evaluateHandle(() => {
    const times: number[] = [];
    let pressed = 0;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
    // The verdict changes in the same task as the underlines and the list of problems.
    const verdict = document.querySelector("#verdict") ?? document;
    new MutationObserver(() => times.push(performance.now() - pressed)).observe(verdict, { childList: true });
    return times;
  });
  // A digit before a name is an error, and opens no completion.
  await page.locator(".cm-line", { hasText: "const float FLOOR" }).click();
  await page.keyboard.press("Home");
  for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
    await page.keyboard.press(stroke % 2 ? "Backspace" : "7");
    await says(page, "#verdict", stroke % 2 ? "No problems" : "error");
  }
  const sorted = (await times.jsonValue()).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))] ?? NaN;
  const figures = Object.entries({ median: 0.5, "90th percentile": 0.9, slowest: 1 });
  console.log(`${String(sorted.length)} keystrokes: ${figures.map(([name, share]) => `${name} ${at(share).toFixed(1)} ms`).join(", ")}`);
  if (!(at(0.5) < GOAL_MS)) process.exitCode = 1;
});
await close();
