// A node's `x`, `position` and the like, served from their copies. Whatever is out of the ordinary goes
// to the engine, which also words the errors.

import type { Node } from "../api/node";
import { type Field, OPACITY, POSITION, ROTATION, SCALE, SIZE } from "./fields";
import type { Copy } from "./handles";
import { host } from "./host";

const { getProperty, setProperty } = host;
const { fround } = Math;

function isStorable(value: unknown): value is number {
  return typeof value === "number" && Number.isFinite(fround(value));
}

function load(field: Field, node: Node): Copy {
  const copy = field.load(node);
  // It throws, as the node has been freed.
  if (copy.stamp < field.stamp) getProperty(node, field.key);
  return copy;
}

function copyFor(field: Field, node: Node): Copy {
  const copy = field.copyOf(node);
  return copy.stamp >= field.stamp ? copy : load(field, node);
}

function setInEngine(node: Node, field: Field, axis: number, name: string, value: unknown): void {
  if (typeof value !== "number") throw new Error(`a node's ${name} must be a number`);
  const old = getProperty(node, field.key);
  if (Array.isArray(old)) old[axis] = value;
  setProperty(node, field.key, Array.isArray(old) ? old : value);
}

/** They are kept short, so that a JIT compiler puts many of them into the script's own code. */
function accessors(name: string, field: Field, axis: number): PropertyDescriptor {
  const { copyOf } = field;
  // The engine acts on each change of a size, and holds an opacity within its range.
  const least = field === SIZE ? Infinity : field === OPACITY ? 0 : -3e38;
  const most = field === OPACITY ? 255 : 3e38;
  const passOn = (node: Node, value: unknown) => setInEngine(node, field, axis, name, value);
  return {
    get(this: Node): number {
      let copy = copyOf(this);
      if (copy.stamp < field.stamp) copy = load(field, this);
      return axis === 0 ? copy.first : copy.last;
    },
    set(this: Node, value: unknown): void {
      if (!(typeof value === "number" && value >= least && value <= most))
        return passOn(this, value);
      let copy = copyOf(this);
      if (copy.stamp < field.stamp) copy = load(field, this);
      if (axis === 0) copy.first = fround(value);
      else copy.last = fround(value);
      copy.stamp = field.stamp + 1;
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
  const copy = copyFor(field, node);
  return [copy.first, copy.last];
};

host.setProperty = (node, path, value) => {
  const field = pairAt(path);
  const isPair = field !== undefined && Array.isArray(value) && value.length === 2;
  if (!isPair || !isStorable(value[0]) || !isStorable(value[1])) {
    return setProperty(node, path, value);
  }
  const copy = copyFor(field, node);
  copy.first = fround(value[0]);
  copy.last = fround(value[1]);
  copy.stamp = field.stamp + 1;
};
