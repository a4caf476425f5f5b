// Takes in the modules of a program. A load is prepared, and then committed or rolled back, so that
// a script that fails leaves the old code running.

import { Component } from "./api/component";
import type { GameEvent } from "./api/events";
import { Game } from "./api/game";
import { ScriptClass } from "./classes";
import { ComponentType } from "./components";
import { type DecoratedClass, errorAt, noted } from "./decorated";
import { ScriptGame } from "./game";
import { RELAY, dispatch } from "./handlers";
import { ENABLED, ENDED, LOADED, type Owner, RUNNING, attempt, scope, setFlags } from "./owners";
import { extendedTypes, typeNames } from "./registry";
import { release, savedField } from "./saved";
import type { Entries, Field } from "./schema";
import { lineOf, noteStatics, succeed } from "./successors";

interface LoadedModule {
  exports: Entries;
  owner: Owner;
}

interface Description {
  name: string;
  number: number;
  doc: string;
  fields: Field[];
  internal: boolean;
  runs_in_edit_mode?: boolean;
  stack: string;
}

class Relay extends Component {
  constructor() {
    super();
    // It must pass events on even while its node is in no scene.
    setFlags(this, LOADED, true);
  }

  onEvent(event: GameEvent): void {
    dispatch(this.node, event);
  }
}

/** By their numbers. */
export const types: ComponentType[] = [];
export const typesByName = new Map<string, ComponentType>();
export const running: { game: ScriptGame | undefined } = { game: undefined };

/** By their names, each of which is a path, a `?` and a version. */
const modules = new Map<string, LoadedModule>();
const classes = new Map<string, ScriptClass>();
let newModules: string[] = [];
let newClasses: ScriptClass[] = [];
let inUse = new Set<string>();

/** Each module calls this before its own code. */
export function enter(exports: Entries, name: string): void {
  const owner = {};
  setFlags(owner, ENABLED | RUNNING, true);
  modules.set(name, { exports, owner });
  newModules.push(name);
  noted.module = name;
  scope.owner = owner;
}

export function isLoaded(module: string): boolean {
  return modules.has(module);
}

export function beginLoad(): void {
  noted.classes = [];
  newModules = [];
}

function endModule(name: string): void {
  const { owner } = modules.get(name) as LoadedModule;
  setFlags(owner, ENDED, true);
  release(owner);
  modules.delete(name);
}

function pathOf(module: string): string {
  return module.slice(0, module.lastIndexOf("?"));
}

function refuseTwins(added: DecoratedClass[]): void {
  const kept = [...classes.values()].map((it) => it.decorated).filter((it) => inUse.has(it.module));
  const seen = new Map(kept.map((it) => [it.name, it]));
  for (const it of added) {
    const twin = seen.get(it.name);
    const what = it.name ? `the component type "${it.name}"` : "the game";
    if (twin) throw errorAt(it, `${twin.type.name} in ${pathOf(twin.module)} is ${what} already`);
    seen.set(it.name, it);
  }
}

function describe({ decorated: { name, type, stack }, members, doc }: ScriptClass): Description {
  const fields = members.map((member) => member.field);
  if (name === "") return { name, number: 0, doc, fields, internal: false, stack };
  if (!typesByName.has(name)) {
    typesByName.set(name, new ComponentType(name));
    types.push(typesByName.get(name) as ComponentType);
  }
  const number = types.indexOf(typesByName.get(name) as ComponentType);
  return {
    name,
    number,
    doc,
    fields: [...fields, savedField()],
    internal: name === RELAY,
    runs_in_edit_mode: (type as typeof Component).runsInEditMode === true,
    stack,
  };
}

/** Checks the classes that the new modules have, and describes them for the engine. */
export function prepare(names: string[]): Description[] {
  const added = noted.classes ?? [];
  if (!classes.has(RELAY)) added.push({ name: RELAY, type: Relay, module: "", stack: "" });
  inUse = new Set(["", ...names]);
  refuseTwins(added);
  // First all the names, since a property may be of a type that comes later.
  for (const { type, name } of added) if (name) typeNames.set(type, name);
  added.forEach(noteExtendedTypes);
  newClasses = added.map((it) => new ScriptClass(it, it.name ? Component : Game));
  return newClasses.map(describe);
}

export function rollBack(): void {
  newModules.forEach(endModule);
  noted.classes = undefined;
  scope.owner = null;
}

function exportsOf(module: string): Entries {
  try {
    return { ...modules.get(module)?.exports };
  } catch {
    // It failed in an `import()`, before all of them were set.
    return {};
  }
}

function replaceClasses(): void {
  const exported = new Set([...inUse].flatMap((name) => Object.values(exportsOf(name))));
  for (const name of newModules) Object.values(exportsOf(name)).forEach(noteStatics);
  for (const { decorated } of newClasses) {
    noteStatics(decorated.type);
    succeed(classes.get(decorated.name)?.decorated.type, decorated.type, exported);
  }
  const successors = new Map(newModules.map((name) => [pathOf(name), exportsOf(name)]));
  for (const name of modules.keys()) {
    const next = inUse.has(name) ? undefined : successors.get(pathOf(name));
    if (next === undefined) continue;
    for (const [key, old] of Object.entries(exportsOf(name))) succeed(old, next[key], exported);
  }
}

function noteExtendedTypes({ type }: DecoratedClass): void {
  for (const base of lineOf(type).slice(1)) extendedTypes.add(typeNames.get(base) ?? "");
}

/** Gives the names of the classes that are gone. */
export function commit(): string[] {
  noted.classes = undefined;
  scope.owner = null;
  replaceClasses();
  for (const name of modules.keys()) if (!inUse.has(name)) endModule(name);
  const reloaded: (Component | Game)[] = [];
  for (const next of newClasses) {
    const { name } = next.decorated;
    classes.set(name, next);
    if (name) for (const it of typesByName.get(name)?.define(next) ?? []) reloaded.push(it);
    else if (running.game) reloaded.push(...running.game.define(next));
    else running.game = new ScriptGame(next);
  }
  extendedTypes.clear();
  for (const { decorated } of classes.values()) noteExtendedTypes(decorated);
  const removed: string[] = [];
  for (const [name, { decorated }] of classes) {
    if (inUse.has(decorated.module)) continue;
    removed.push(decorated.type.name);
    classes.delete(name);
  }
  for (const instance of reloaded) attempt(instance, () => instance.onReload?.());
  return removed;
}
