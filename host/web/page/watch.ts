// The page's side of `copra run --web`. Under --watch it takes in each saved change.
// `host/src/web/routes.rs` has the other side.

import { delay, describe } from "./download.js";
import type { GameFiles } from "./files.js";
import type { Loop } from "./loop.js";
import type { ModuleEntry, RunEntry } from "./manifest.js";
import type { Api } from "./plugin.js";
import type { Recording } from "./recording.js";
import { Reporter, SERVER_RETRY_DELAY, forwardConsole } from "./reporter.js";

interface Changed {
  name: string;
  /** Null for a file that is gone. */
  url: string | null;
  size: number;
}

interface Changes {
  version: number;
  /** Whether they are more than a running game can take in. */
  reload: boolean;
  modules: Changed[];
  files: Changed[];
  /** The name of the compiled scripts among the files. */
  program: string;
  /** Why the latest code is not here, such as the compiler's errors. */
  problems: string[];
}

/** A game that has been loaded. */
export interface Reloadable {
  files: GameFiles;
  modules: ModuleEntry[];
  /** Loads a module, and gives the address of its header. */
  load(entry: ModuleEntry): Promise<number>;
  /** Lets the page be left without a question. */
  close(): void;
}

function showProblems(problems: string[]): void {
  document.getElementById("copra-problems")?.remove();
  if (!problems.length) return;
  const box = document.body.appendChild(document.createElement("pre"));
  box.id = "copra-problems";
  box.setAttribute("role", "alert");
  box.textContent = problems.join("\n\n").trimEnd();
  box.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 2; box-sizing: border-box;
    max-height: 70%; margin: 0; padding: 1em 1.25em; overflow: auto; white-space: pre-wrap;
    border-bottom: 3px solid #e5534b; background: #14161cf2; color: #f4d9d7;
    font: 14px/1.45 ui-monospace, monospace`;
}

export class DevServer {
  /** It is set once the game's code has been loaded. */
  game: Reloadable | undefined;
  readonly #run: RunEntry;
  readonly #api: Api;
  readonly #loop: Loop;
  readonly #reporter: Reporter;

  constructor(run: RunEntry, api: Api, loop: Loop) {
    [this.#run, this.#api, this.#loop, this.#reporter] = [run, api, loop, new Reporter(run)];
    forwardConsole(this.#reporter);
    void api.ended.then(({ error }) => this.#reporter.add({ type: "end", error }));
    if (run.watch) void this.#watch();
  }

  /** To be called before its first line. */
  receive(recording: Recording): void {
    if (!this.#run.record) return;
    this.#reporter.add({ type: "recording" });
    recording.onLine = (text) => this.#reporter.add({ type: "line", text });
  }

  /** A hidden page asks for nothing, since a browser has only a few connections for all of them. */
  async #ask(path: string): Promise<Changes> {
    while (document.hidden) {
      await new Promise((shown) =>
        document.addEventListener("visibilitychange", shown, { once: true }),
      );
    }
    const request = new AbortController();
    const { signal } = request;
    document.addEventListener("visibilitychange", () => request.abort(), { signal });
    try {
      return await (await fetch(`${this.#run.server}changes/${path}`, { signal })).json();
    } finally {
      request.abort();
    }
  }

  async #watch(): Promise<void> {
    await Promise.race([this.#api.started, this.#api.ended]);
    let [version, when] = [this.#run.version, "now"];
    for (;;) {
      try {
        const changes = await this.#ask(`${this.#run.session}/${version}/${when}`);
        if (changes.reload || !(await this.#takeIn(changes))) break;
        showProblems(changes.problems);
        [version, when] = [changes.version, "next"];
      } catch (cause) {
        // The server may be started again, or a later change has replaced one that was wanted.
        console.debug(describe(cause));
        await delay(SERVER_RETRY_DELAY);
      }
    }
    this.game?.close();
    location.reload();
  }

  /** False if the game cannot. */
  async #takeIn({ modules, files, program }: Changes): Promise<boolean> {
    if (!modules.length && !files.length) return true;
    const { game } = this;
    if (!game || this.#loop.hasStopped) return false;
    const load = ({ name, url, size }: Changed) =>
      game.load({ ...game.modules.find(({ id }) => id === name)!, wasm: url!, size });
    const headers = await Promise.all(modules.map(load)).catch(() => undefined);
    if (!headers) return false;
    const read = async ({ url }: Changed) => {
      const reply = url === null ? undefined : await fetch(url);
      if (reply?.ok === false) throw new Error(`${url} is gone`);
      return reply && new Uint8Array(await reply.arrayBuffer());
    };
    // No frame may see some of the files and not the rest.
    const contents = await Promise.all(files.map(read));
    files.forEach(({ name }, number) => game.files.replace(name, contents[number]));
    const names = files.map(({ name }) => name);
    let hasFollowed = false;
    this.#loop.call((it) => (hasFollowed = it.reload(Uint32Array.from(headers), names, program)));
    this.#loop.wake();
    // After a panic in the new code, its message stays until the next change.
    return hasFollowed || this.#loop.hasStopped;
  }
}
