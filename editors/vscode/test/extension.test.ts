/** Uses the packaged extension as a shader author would. The tests share one window, and run in order. */

import assert from "node:assert/strict";
import { chmodSync, existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Editor } from "./editor";

const editor = new Editor();
const press = (key: string) => editor.page.keyboard.press(key);
const type = (text: string) => editor.page.keyboard.type(text);
const suggestion = (label: string) => editor.find(".suggest-widget .label-name", new RegExp(`^${label}$`));
const notification = (text: string | RegExp) => editor.find(".notification-list-item-message", text);

let failed = false;

/** A failure leaves a picture of the window, and spares the later steps their long wait. */
function step(name: string, body: () => Promise<void>): void {
  test(name, async () => {
    assert.ok(!failed, "an earlier step failed");
    await body().catch(async (error: unknown) => {
      failed = true;
      await editor.page.screenshot({ path: "screenshots/failure.png" });
      throw error;
    });
  });
}

before(async () => {
  const intruder = editor.write("intruder", '#!/bin/sh\ntouch "$0.ran"\n', 0o755);
  editor.write(
    ".vscode/settings.json",
    JSON.stringify({ "shaderd.server.path": intruder, "files.exclude": { "{.vscode,intruder}": true } }),
  );
  await editor.start();
  // As in a package made on Windows.
  for (const program of globSync(join(editor.extensions, "*/server/shaderd"))) chmodSync(program, 0o644);
});

after(() => editor.stop());

step("shows a folded constant, though the workspace is not trusted", async () => {
  await editor.open("blur.wgsl");
  await editor.line(/const\sPADDED.*=\s22u/).waitFor();
  await editor.find(".statusbar-item", "Restricted Mode").click();
  await editor.find(".workspace-trust-editor .monaco-button", /^Trust/).click();
  await editor.find(".statusbar-item", "Restricted Mode").waitFor({ state: "hidden" });
  await editor.find(".monaco-modal-editor-block .codicon-close").click();
  await press("Escape");
  await editor.open("blur.wgsl");
});

step("folds again and shows a diagnostic after an edit", async () => {
  await editor.run("View: Close All Editors");
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await editor.open("exposure.wgsl");
  await editor.goTo("const BINS =");
  for (const key of ["ArrowLeft", "ArrowLeft", "Backspace", "7", "Escape"]) await press(key);
  await editor.errors(1);
  await editor.line(/const\sSIDE.*=\s11u/).waitFor();
  await press("F8");
  await editor.find(".marker-widget", "121u == 128u").waitFor();
  const [frame, end] = [
    await editor.find(".part.editor").boundingBox(),
    await editor.line("struct Meter").boundingBox(),
  ];
  assert.ok(frame && end);
  await editor.page.screenshot({ path: "screenshots/screenshot.png", clip: { ...frame, height: end.y - frame.y } });
  await editor.run("File: Revert File");
  await editor.errors(0);
});

step("repairs a misspelled name", async () => {
  await editor.open("blur.wgsl");
  await editor.goTo("const SIGMA");
  await type(" const EDGE = PADED;");
  await editor.errors(1);
  for (const key of ["Escape", "ArrowLeft", "ArrowLeft", "Control+."]) await press(key);
  await editor.find(".action-widget .monaco-list-row", "PADDED").waitFor();
  await press("Enter");
  await editor.errors(0);
  await editor.run("File: Revert File");
});

step("lets shaderd.toml decide what the editor's settings do not", async () => {
  const folded = editor.line(/=\s22u/);
  await editor.open("blur.wgsl");
  await folded.waitFor();
  editor.write("shaderd.toml", "[hints]\nvalues = false\n");
  await folded.waitFor({ state: "hidden" });
  editor.configure({ "shaderd.hints.values": true });
  await folded.waitFor();
  editor.configure({ "shaderd.hints.max-length": 50 });
  await folded.waitFor({ state: "hidden" });
});

step("completes and checks shaderd.toml", async () => {
  await editor.open("shaderd.toml");
  await press("Control+a");
  await press("Delete");
  await type("[rules]\nnaga = ");
  await editor.errors(1);
  await press("Control+Space");
  await suggestion('"warning"').click();
  await editor.errors(0);
  await press("Control+s");
});

step("completes in a template, and leaves the rest of the file to TypeScript", async () => {
  const shader = "struct Sun { radiance: vec3f }\nfn glow(sun: Sun) -> vec3f {\n    return sun\n}";
  const host = "function draw() {}\nfunction frame() { draw(); }\nconst again = frame";
  editor.write("sky.ts", `export const code = /* wgsl */ \`\n${shader}\n\`;\n${host}\n`);
  await editor.open("sky.ts");
  await editor.errors(1);
  await editor.goTo("return sun");
  await type(".");
  await suggestion("radiance").click();
  await type(";");
  await editor.errors(0);

  await editor.goTo("const again");
  await type(".");
  await suggestion("bind").waitFor();
  for (const key of ["Escape", "Backspace"]) await press(key);
  await editor.run("Peek Call Hierarchy");
  await editor.find(".peekview-widget", "No callers of 'frame'").waitFor();
  await press("Escape");
  await editor.run("File: Revert File");
});

step("shows compiled code beside the source, and follows edits", async () => {
  const view = (text: string | RegExp) => editor.find('[data-uri^="shaderd-compiled:"] .view-line', text);
  const entry = "@compute @workgroup_size(1) fn";
  editor.write("sun.wgsl", `fn halo() {}\n${entry} rise() { halo(); }\n${entry} sink() {}\n// more\n`);
  await editor.open("sun.wgsl");
  await editor.find(".codelens-decoration a", "HLSL").click();
  await view(/void\shalo\(/).waitFor();

  await editor.goTo("// more");
  await press("Enter");
  await type("oops ");
  await view("Out of date").waitFor();
  await view(/void\shalo\(/).waitFor();
  await editor.run("File: Revert File");
  await view("Out of date").waitFor({ state: "hidden" });

  await editor.goTo("fn halo");
  await press("ArrowLeft");
  await type("var corona = 1u; ");
  await view("corona").waitFor();

  await editor.run("shaderd: Show Compiled Shader");
  await editor.choose("GLSL");
  await editor.choose("sink");
  await view("#version").waitFor();
  await editor.find(".tab", "sun.sink.glsl").waitFor();
  await editor.run("File: Revert File");
  await editor.run("View: Close All Editors");
});

step("says why the server cannot start, and restarts it", async () => {
  await editor.open("blur.wgsl");
  const program = join(editor.project, "elsewhere");
  editor.configure({ "shaderd.server.path": program });
  await notification(/shaderd cannot start.*elsewhere.*there is no such program/).waitFor();
  await editor.line(/=\s22u/).waitFor({ state: "hidden" });
  editor.write("elsewhere", `#!/bin/sh\nexec ${editor.extensions}/*/server/shaderd "$@"\n`, 0o755);
  await editor.run("shaderd: Restart Server");
  await editor.line(/=\s22u/).waitFor();
  await editor.run("Notifications: Show Notifications");
  await notification("shaderd cannot start").waitFor();
  assert.equal(await editor.page.locator(".notifications-center .codicon-error").count(), 1);
  await editor.run("Notifications: Clear All Notifications");
});

test("never ran the program that the workspace names", () => {
  assert.ok(!existsSync(join(editor.project, "intruder.ran")));
});
