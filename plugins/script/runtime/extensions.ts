// Lists and runs the commands that scripts add to the editor.

import type { SceneEdit } from "./api/editor";
import type { Node } from "./api/node";
import { type DecoratedClass, commands, extensions } from "./decorated";
import { isLoaded } from "./loading";
import { host } from "./native";
import { assign, membersOf } from "./properties";
import type { Entries } from "./schema";

interface Request {
  extension: string;
  command: string;
  values: Entries;
  file: string;
  root: Node;
  selection: Node[];
}

function current(): DecoratedClass[] {
  return extensions.filter((it) => isLoaded(it.module));
}

export function describeExtensions(): Entries[] {
  return current().map(({ name, type, module }) => ({
    title: name,
    doc: host.docs(module)[type.name] ?? "",
    fields: membersOf(Reflect.construct(type, []) as object).map((member) => member.field),
    commands: commands.get(type.prototype as object) ?? [],
  }));
}

export function runExtension(request: Request): Entries {
  const { file, root, selection } = request;
  const type = current().find((it) => it.name === request.extension)?.type;
  const all = commands.get(type?.prototype as object) ?? [];
  const command = all.find((it) => it.title === request.command);
  if (!type || !command) throw new TypeError(`the scripts have no command "${request.command}"`);

  const panel = Reflect.construct(type, []) as Record<string, (edit: SceneEdit) => unknown>;
  assign(panel, membersOf(panel), request.values, "property");
  const response = { changes: [] as Entries[], message: "" };
  // A command may go on to change an object that it has given.
  const copy = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const note = (change: Entries): void => void response.changes.push(change);
  const result = panel[command.method]({
    file,
    root,
    selection,
    set: (node, property, value) => note({ type: "set", node, property, value: copy(value) }),
    spawn: (parent, child) => note({ type: "spawn", parent, child: copy(child) }),
    addComponent: (node, it) => note({ type: "add_component", node, component: copy(it) }),
    destroy: (node) => note({ type: "destroy", node }),
    notify: (message) => void (response.message = String(message)),
  });
  if (result instanceof Promise) throw new TypeError(`"${command.title}" cannot be async`);
  return response;
}
