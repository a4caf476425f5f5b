// Starts the game that the page's manifest describes.

import { describe } from "./download.js";
import { GameFiles } from "./files.js";
import { chooseBackend, loadHost } from "./host.js";
import type { Launch, Services } from "./host.js";
import { Loop } from "./loop.js";
import type { Settle } from "./loop.js";
import type { Manifest, ModuleEntry } from "./manifest.js";
import { fetchModule, linkModule } from "./modules.js";
import type { Api, Page } from "./plugin.js";
import { Recording } from "./recording.js";
import { Status } from "./status.js";
import { storageKeyOf } from "./storage_key.js";
import { UserFiles } from "./user_files.js";
import { DevServer } from "./watch.js";
import { GameWindow } from "./window/window.js";

/** Puts a canvas in the element that the page has for the game, or else over the whole window. */
function addCanvas(status: Status): [HTMLElement, HTMLCanvasElement] {
  let container = document.getElementById("copra");
  if (!container) {
    container = document.body.appendChild(document.createElement("div"));
    container.id = "copra";
    container.style.cssText = "position: fixed; inset: 0";
  }
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "position: absolute; left: 0; top: 0; width: 100%; height: 100%";
  container.append(canvas, status.element);
  return [container, canvas];
}

async function play(manifest: Manifest, api: Api, status: Status, loop: Loop): Promise<void> {
  const { run } = manifest;
  const server = run && new DevServer(run, api, loop);
  const [container, canvas] = addCanvas(status);
  const files = new GameFiles(manifest.downloads, run?.replay !== undefined, status);
  const storageKey = storageKeyOf(manifest.storage);
  api.backend = await chooseBackend(manifest);
  const [host, fetched, userFiles] = await Promise.all([
    loadHost(manifest.hosts[api.backend]!, status),
    Promise.all(manifest.modules.map((entry) => fetchModule(entry, status))),
    UserFiles.open(storageKey),
    files.fetchFirst(),
  ]);

  const fail = (message: string) => loop.fail(message);
  const wake = () => loop.wake();
  const recording = new Recording();
  server?.receive(recording);
  const log: Services["log"] = (level, message) => console[level](message);
  host.glue.connect({ files, userFiles, recording, fail, log });
  const gameWindow = new GameWindow(container, canvas, wake);
  void api.ended.then(({ error }) => {
    gameWindow.close();
    if (error !== null) recording.addButton(status.message);
    // A picture that stands still would look like a hang.
    if (error === null && !run) status.show("The game has ended. Reload the page to play again.");
  });
  const { memory, __indirect_function_table: table } = host.exports;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const page: Page = {
    game: manifest.game,
    storageKey,
    canvas,
    memory,
    table,
    userFiles,
    api,
    bytes: (pointer, length) => new Uint8Array(memory.buffer, pointer >>> 0, length >>> 0),
    text: (pointer, length) => decoder.decode(page.bytes(pointer, length)),
    onGesture: (callback) => gameWindow.onGesture(callback),
    onHidden: (callback) => loop.onHidden(callback),
    wake,
    fail,
  };

  const link = async (module: (typeof fetched)[number]) => ({
    name: module.entry.wasm,
    header: await linkModule(module, host.exports, page),
    standard: module.entry.standard ?? false,
  });
  const launch: Launch = {
    game: manifest.game,
    scripts: manifest.scripts,
    folder: manifest.folder,
    modules: await Promise.all(fetched.map(link)),
    seed: run?.seed ?? Math.floor(Math.random() * 2 ** 53),
    shipped: !run,
    replay: run?.replay,
    record: run?.record ?? false,
    frames: run?.frames,
    fps: run?.fps,
    size: run?.size,
    watching: run?.watch ?? false,
  };
  if (server) {
    const load = async (entry: ModuleEntry) =>
      (await link(await fetchModule(entry, status))).header;
    server.game = { files, modules: manifest.modules, load, close: () => gameWindow.close() };
  }
  api.screenshot = async () => {
    const { width } = canvas;
    let pixels: Promise<Uint8Array> | undefined;
    loop.call((game) => (pixels = game.screenshot()));
    if (!pixels) throw new Error("the game is not running");
    return new ImageData(new Uint8ClampedArray(await pixels), width);
  };
  loop.start(await host.glue.start(JSON.stringify(launch), canvas, gameWindow));
  await api.started;
  await files.fetchTheRest();
}

/** `start.html` and this script tell each other things through the manifest's element. */
const manifestElement = document.getElementById("copra-manifest") as HTMLElement & {
  settle: Settle;
  hasScriptRun?: boolean;
};

function main(): void {
  const { copra: api } = globalThis as unknown as { copra: Api };
  const status = new Status();
  const loop = new Loop(api, manifestElement.settle, status);
  play(JSON.parse(manifestElement.textContent), api, status, loop).catch((it) =>
    loop.fail(describe(it)),
  );
}

manifestElement.hasScriptRun = true;
// The game's element may come later in the page than this script.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", main);
else main();
