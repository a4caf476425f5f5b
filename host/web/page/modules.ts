// Loading a plugin or a game into the host's memory and table of functions, as a desktop's dynamic
// linker would. The format is that of "Dynamic Linking" in WebAssembly's tool conventions.

import { Download, describe, importModule } from "./download.js";
import type { ModuleEntry } from "./manifest.js";
import type { MakeImports, Page } from "./plugin.js";
import type { Status } from "./status.js";

/** The name under which abi_stable looks for a root module. */
const HEADER_SYMBOL = "_1as_0lib_1header_0root_bmodule_bloader";
const MEMORY_INFO = 1;

/** What the host's module shares with the others. */
export type SharedExports = WebAssembly.ModuleImports & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __stack_pointer: WebAssembly.Global;
  copra_allocate(size: number, align: number): number;
};

export interface FetchedModule {
  entry: ModuleEntry;
  module: WebAssembly.Module;
  makeImports?: MakeImports;
}

export async function compileModule(
  { wasm, size }: { wasm: string; size: number },
  status: Status,
): Promise<WebAssembly.Module> {
  const download = new Download(wasm, size);
  status.expect(size);
  await download.fetch((count) => status.advance(count));
  try {
    return await WebAssembly.compile(download.bytes);
  } catch (cause) {
    const why = "is damaged, or this browser is too old for it";
    throw new Error(`${wasm} ${why}: ${describe(cause)}`, { cause });
  }
}

export async function fetchModule(entry: ModuleEntry, status: Status): Promise<FetchedModule> {
  const script = entry.js ? importModule<{ default: MakeImports }>(entry.js) : undefined;
  const [module, own] = await Promise.all([compileModule(entry, status), script]);
  return { entry, module, makeImports: own?.default };
}

/** The room that a module needs for its statics and its functions. */
function roomFor(module: WebAssembly.Module): { bytes: number; align: number; functions: number } {
  const [section] = WebAssembly.Module.customSections(module, "dylink.0");
  const data = new Uint8Array(section ?? []);
  let at = 0;
  const leb128 = (): number =>
    data[at++] > 127 ? data[at - 1] - 128 + 128 * leb128() : data[at - 1];
  while (at < data.length) {
    const [kind, length] = [data[at++], leb128()];
    if (kind === MEMORY_INFO) return { bytes: leb128(), align: 2 ** leb128(), functions: leb128() };
    at += length;
  }
  throw new Error("it was not built as a module for Copra");
}

/** Gives the address of the module's header. */
export async function linkModule(
  { entry, module, makeImports }: FetchedModule,
  host: SharedExports,
  page: Page,
): Promise<number> {
  try {
    const web = await makeImports?.(page);
    const { bytes, align, functions } = roomFor(module);
    const base = host.copra_allocate(Math.max(bytes, 1), align) >>> 0;
    if (!base) throw new Error("there is not enough memory");
    page.bytes(base, bytes).fill(0);
    const { memory, __indirect_function_table, __stack_pointer } = host;
    const __table_base = __indirect_function_table.grow(functions);
    const env = {
      memory,
      __indirect_function_table,
      __stack_pointer,
      __table_base,
      __memory_base: base,
    };
    const copra_panic = (message: number, length: number) =>
      page.fail(`"${entry.id}" ${page.text(message, length)}`);
    const imports = { env, copra: { ...host, copra_panic }, web: web ?? {} };
    const { exports } = await WebAssembly.instantiate(module, imports);
    for (const name of ["__wasm_apply_data_relocs", "__wasm_call_ctors"]) {
      (exports[name] as (() => void) | undefined)?.();
    }
    const header = exports[HEADER_SYMBOL];
    if (!(header instanceof WebAssembly.Global)) throw new Error("it is no Copra plugin or game");
    return base + header.value;
  } catch (cause) {
    throw new Error(`${entry.wasm} cannot be loaded: ${describe(cause)}`, { cause });
  }
}
