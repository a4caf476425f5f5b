// Links and runs the modules of a program as ES modules are linked and run. The compiler has made each
// one the body of a function, which reads its imports from `$$imports` and has its links in `$$links`.

import { catalogExports, make } from "../catalog";
import * as api from "../exports";
import { enter } from "../loading";
import type { Entries } from "../schema";
import { host } from "./host";
import { limits } from "./limits";
import { plugin } from "./plugin";

type Getter = () => unknown;

interface Links {
  /** The specifiers of the modules that run before it. */
  requests: string[];
  /** Each import's local name, its specifier, and its name there, or null for the whole module. */
  imports?: [string, string, string | null][];
  /** The specifiers of each `export * from`. */
  stars?: string[];
  exports?: [string, Getter][];
}

type Body = (imports: object, self: object, counts: typeof limits) => Generator<Links, void>;

interface Module {
  name: string;
  links: Links;
  imports: object;
  exports: Map<string, Getter>;
  isLinked: boolean;
  /** What is left to run. */
  steps?: Generator<Links, void>;
  failure?: { error: unknown };
  namespace?: Entries;
}

const modules = new Map<string, Module>();
/** What `import()` has left to do. As on a desktop, that is done when scripts return to the engine. */
const jobs: (() => void)[] = [];

function add(name: string, links: Links, imports: object, steps?: Module["steps"]): Module {
  const module = { name, links, imports, exports: new Map(links.exports), isLinked: false, steps };
  modules.set(name, module);
  return module;
}

function load(name: string): Module {
  const known = modules.get(name);
  if (known !== undefined) return known;
  const { body, url, padding } = host.source(name);
  const head = 'function* ($$imports, $$module, $$limits) { "use strict"; yield $$links();';
  const run = plugin.evaluate(`${"\n".repeat(padding)}${head}\n${body}\n}`, url) as Body;
  const imports = {};
  const self = { meta: { name }, import: (specifier: string) => importLater(name, specifier) };
  const steps = run(imports, self, limits);
  return add(name, steps.next().value as Links, imports, steps);
}

function imported(importer: string, specifier: string): Module {
  const name = host.resolve(importer, `${specifier}`);
  if (name !== null) return load(name);
  throw new ReferenceError(
    `cannot import "${specifier}": a script can import only what it names in plain quotes`,
  );
}

/** With those of each `export * from`. */
function allExports(module: Module): Map<string, Getter> {
  if (!module.links.stars?.length) return module.exports;
  const [all, sources] = [new Map(module.exports), new Set([module])];
  for (const { name, links, exports } of sources) {
    for (const [key, get] of exports) if (key !== "default" && !all.has(key)) all.set(key, get);
    for (const specifier of links.stars ?? []) sources.add(imported(name, specifier));
  }
  module.links.stars = [];
  return (module.exports = all);
}

function namespaceOf(module: Module): Entries {
  if (module.namespace !== undefined) return module.namespace;
  const [all, namespace] = [allExports(module), Object.setPrototypeOf({}, null) as Entries];
  for (const key of [...all.keys()].sort()) {
    Object.defineProperty(namespace, key, { get: all.get(key), enumerable: true });
  }
  Object.defineProperty(namespace, Symbol.toStringTag, { value: "Module" });
  return (module.namespace = Object.preventExtensions(namespace));
}

function getterOf(module: Module, name: string | null): Getter {
  const namespace = name === null ? namespaceOf(module) : undefined;
  const get = name === null ? () => namespace : allExports(module).get(name);
  if (get !== undefined) return get;
  // These are QuickJS's words, by which `session.rs` knows the error.
  throw new SyntaxError(`Could not find export '${name}' in module '${module.name}'`);
}

function link(root: Module): void {
  const all = new Set([root]);
  for (const { name, links, imports, isLinked } of all) {
    if (isLinked) continue;
    for (const specifier of links.requests) all.add(imported(name, specifier));
    for (const [local, specifier, wanted] of links.imports ?? []) {
      const get = getterOf(imported(name, specifier), wanted);
      Object.defineProperty(imports, local, { get, configurable: true });
    }
  }
  for (const module of all) module.isLinked = true;
}

function run(module: Module): void {
  const { name, links, steps, failure } = module;
  if (failure !== undefined) throw failure.error;
  if (steps === undefined) return;
  module.steps = undefined;
  try {
    for (const specifier of links.requests) run(imported(name, specifier));
    enter(namespaceOf(module), name);
    steps.next();
  } catch (error) {
    module.failure = { error };
    throw error;
  }
}

/** Runs a module, and first those that it imports. */
export function evaluate(name: string): void {
  const module = load(name);
  link(module);
  run(module);
}

/** The runtime adopts the result as one of its own promises. */
function importLater(importer: string, specifier: string): object {
  let outcome: { value: unknown; hasFailed: boolean };
  jobs.push(() => {
    try {
      const module = imported(importer, specifier);
      evaluate(module.name);
      outcome = { value: namespaceOf(module), hasFailed: false };
    } catch (error) {
      outcome = { value: error, hasFailed: true };
    }
  });
  return {
    // oxlint-disable-next-line unicorn/no-thenable -- It stands for the script engine's promise.
    then(resolve: (value: unknown) => void, reject: (value: unknown) => void): void {
      jobs.push(() => (outcome.hasFailed ? reject : resolve)(outcome.value));
    },
  };
}

export function runJobs(): void {
  while (jobs.length > 0) jobs.shift()?.();
}

/** Makes the module `copra`. */
export function addApi(): void {
  const all: [string, unknown][] = Object.entries(api);
  for (const { kind, id, name } of catalogExports()) {
    if (kind !== "event") all.push([name, make(kind, id)]);
  }
  add("copra", { requests: [], exports: all.map(([name, value]) => [name, () => value]) }, {});
}
