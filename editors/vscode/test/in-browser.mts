// Uses the installed extension in a real VS Code. `utils/dev editors --vscode` starts code-server
// on a copy of examples/triton, and then runs this.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

const [browserPath, address, directory, screenshot] = process.argv.slice(2);
const config = `${directory}/models/resnet50/config.pbtxt`;

const browser = await chromium.launch({
  executablePath: browserPath,
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1000, height: 600 } });
const keyboard = page.keyboard;
page.setDefaultTimeout(90_000);

async function open(path: string): Promise<void> {
  await keyboard.press("Control+P");
  await page.locator(".quick-input-box input").fill(path);
  const name = path.split("/").at(-1) ?? "";
  await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: name }).click();
  await page.locator(".tab.active", { hasText: name }).waitFor();
  await page.locator(".view-lines").click();
}

async function waitForErrors(state: "attached" | "detached"): Promise<void> {
  await page.locator(".squiggly-error").first().waitFor({ state });
}

async function checkQuickFix(): Promise<void> {
  await keyboard.press("Control+End");
  await keyboard.insertText("response_cahce { enable: true }\n");
  await waitForErrors("attached");
  await keyboard.press("ArrowUp");
  await page.locator(".lightBulbWidget, [class*=codicon-gutter-lightbulb]").first().click();
  await page.locator(".action-widget").getByText("Change 'response_cahce'").waitFor();
  await keyboard.press("Enter");
  await waitForErrors("detached");
}

async function checkCompletion(): Promise<void> {
  await keyboard.press("Control+End");
  await keyboard.insertText("version_polcy { all {} }\n");
  await keyboard.type("model_", { delay: 100 });
  await page.locator(".suggest-widget").getByText("model_warmup").waitFor();
  await keyboard.press("Control+Space");
  await page.locator(".suggest-details").getByText("before the model counts as ready").waitFor();
  if (screenshot) {
    // The box is measured before its comment wraps, so it is dragged open.
    const box = await page.locator(".suggest-details").boundingBox();
    assert(box);
    await page.mouse.move(box.x + box.width / 2, box.y + box.height - 1);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width / 2, box.y + box.height + 30);
    await page.mouse.up();
    await page.screenshot({ path: screenshot });
  }
  await keyboard.press("Enter");
  await keyboard.type("count");
  await keyboard.press("Control+S");
  await page.locator(".tab.active.dirty").waitFor({ state: "detached" });
  assert.match(await readFile(config, "utf8"), /response_cache [^]*model_warmup \{\n {2}count\n\}/);
}

async function checkUnsavedSchema(): Promise<void> {
  await open("job.txtpb");
  await waitForErrors("attached");
  await open("job.proto");
  await keyboard.press("Control+End");
  await keyboard.insertText("message Job { int32 size = 1; }");
  await open("job.txtpb");
  await waitForErrors("detached");
}

async function checkJson(): Promise<void> {
  await open("job.json");
  await waitForErrors("attached");
}

try {
  await page.request.post(`${address}login`, { form: { password: process.env.PASSWORD ?? "" } });
  await page.goto(`${address}?folder=${encodeURIComponent(directory)}`);
  await page.locator(".explorer-item").first().waitFor();
  await open("models/resnet50/config.pbtxt");
  await keyboard.press("Control+B");
  await checkQuickFix();
  await checkCompletion();
  await checkUnsavedSchema();
  await checkJson();
  console.log("VS Code shows a squiggle, applies a quick fix, completes a field and follows a schema");
} catch (error) {
  if (screenshot) {
    await page.screenshot({ path: screenshot });
  }
  throw error;
} finally {
  await browser.close();
}
