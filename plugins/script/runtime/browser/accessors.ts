// A node's `x`, `position` and the like, served from their copies. Whatever is out of the ordinary goes
// to the engine, which also words the errors.

import type { Node } from "../api/node";
import { type Field, OPACITY, POSITION, ROTATION, SCALE, SIZE } from "./fields";
import { host } from "./host";

const { getProperty, setProperty } = host;

function isStorable(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(Math.fround(value));
}

function slotFor(field: Field, node: Node): number {
  const slot = field.slotFor(node);
  // It throws, as the node has been freed.
  if (slot === 0) getProperty(node, field.key);
  return slot;
}

function setInEngine(node: Node, field: Field, axis: number, name: string, value: unknown): void {
  if (typeof value !== "number") throw new Error(`a node's ${name} must be a number`);
  const old = getProperty(node, field.key);
  if (Array.isArray(old)) old[axis] = value;
  setProperty(node, field.key, Array.isArray(old) ? old : value);
}

function accessors(name: string, field: Field, axis: number): PropertyDescriptor {
  const { width } = field;
  // The engine acts on each change of a size, and holds an opacity within its range.
  const least = field === SIZE ? Infinity : field === OPACITY ? 0 : -3e38;
  const most = field === OPACITY ? 255 : 3e38;
  return {
    get(this: Node): number {
      const slot = slotFor(field, this);
      return field.values[slot * width + axis];
    },
    set(this: Node, value: unknown): void {
      if (typeof value === "number" && value >= least && value <= most) {
        const slot = slotFor(field, this);
        field.values[slot * width + axis] = value;
        field.noteChange(slot);
      } else {
        setInEngine(this, field, axis, name, value);
      }
    },
  };
}

const ALL: [string, Field, number][] = [
  ["x", POSITION, 0],
  ["y", POSITION, 1],
  ["scaleX", SCALE, 0],
  ["scaleY", SCALE, 1],
  ["width", SIZE, 0],
  ["height", SIZE, 1],
  ["rotation", ROTATION, 0],
  ["opacity", OPACITY, 0],
];

export const fields = Object.fromEntries(ALL.map((it) => [it[0], accessors(...it)]));

function pairAt(path: string): Field | undefined {
  return path === "position" ? POSITION : path === "scale" ? SCALE : undefined;
}

host.getProperty = (node, path) => {
  const field = path === "size" ? SIZE : pairAt(path);
  if (field === undefined) return getProperty(node, path);
  const slot = slotFor(field, node);
  return [field.values[slot * 2], field.values[slot * 2 + 1]];
};

host.setProperty = (node, path, value) => {
  const field = pairAt(path);
  const isPair = field !== undefined && Array.isArray(value) && value.length === 2;
  if (!isPair || !isStorable(value[0]) || !isStorable(value[1])) {
    return setProperty(node, path, value);
  }
  const slot = slotFor(field, node);
  field.values[slot * 2] = value[0];
  field.values[slot * 2 + 1] = value[1];
  field.noteChange(slot);
};
