// Turns the plain values that cross the bridge into what scripts work with, and back, by a schema.

import { Color, Vec2 } from "./api/maths";
import { camelCase } from "./names";
import { host } from "./native";
import type { Entries, Field, Schema } from "./schema";

export interface Codec {
  read(raw: unknown): unknown;
  write(value: unknown): unknown;
}

const same = (value: unknown): unknown => value;

export const PLAIN: Codec = { read: same, write: same };

/** It is a copy, so changing it would do nothing. Frozen, that is an error instead. */
export function readVector(raw: unknown): Readonly<Vec2> {
  return Object.freeze(new Vec2((raw as number[])[0], (raw as number[])[1]));
}

export function writeVector(value: unknown): unknown {
  const x = (value as Partial<Vec2> | null)?.x;
  return x === undefined ? value : [x, (value as Vec2).y];
}

export const VECTOR: Codec = { read: readVector, write: writeVector };
export const COLOR: Codec = {
  read: (raw) => Object.freeze(Color.from(raw as number[])),
  write: same,
};

export function isVector(schema: Schema): boolean {
  if (schema.type === "list") return schema.length === 2 && schema.of.type === "int";
  return schema.type === "point" || schema.type === "pair";
}

export function mapValues(entries: unknown, change: (value: unknown) => unknown): Entries {
  return Object.fromEntries(
    Object.entries(entries as Entries).map(([key, it]) => [key, change(it)]),
  );
}

/** `owner` names the record in messages. The keys in `others` are passed on as they are. */
export function recordCodec(fields: Field[], owner: string, others: string[] = []): Codec {
  const known = new Map<string, [string, Codec]>(others.map((key) => [key, [key, PLAIN]]));
  for (const { name, schema } of fields) known.set(camelCase(name), [name, codecOf(schema)]);
  // A sound, say, may be given as only its file.
  const file = fields[0]?.schema.type === "path" ? fields[0].name : undefined;
  return {
    read(raw) {
      const record: Entries = {};
      for (const [member, [key, codec]] of known) {
        const value = (raw as Entries | null)?.[key];
        if (value !== undefined) record[member] = codec.read(value);
      }
      return record;
    },
    write(value) {
      if (typeof value === "string" && file !== undefined) return { [file]: value };
      if (typeof value !== "object" && value !== undefined) return value;
      const record: Entries = {};
      for (const [member, given] of Object.entries(value ?? {})) {
        const found = known.get(member);
        if (found === undefined)
          throw new TypeError(host.unknown(owner, member, [...known.keys()]));
        if (given !== undefined) record[found[0]] = found[1].write(given);
      }
      return record;
    },
  };
}

function variantsCodec(variants: { name: string; fields: Field[] }[]): Codec {
  const made = new Map<unknown, Codec>();
  const codecFor = (value: unknown): Codec => {
    const type = (value as Entries | null | undefined)?.type;
    const fields = variants.find(({ name }) => name === type)?.fields;
    // The engine says what is wrong with an unknown type.
    if (fields === undefined) return PLAIN;
    if (!made.has(type)) made.set(type, recordCodec(fields, `${type as string} key`, ["type"]));
    return made.get(type) as Codec;
  };
  return { read: (raw) => codecFor(raw).read(raw), write: (value) => codecFor(value).write(value) };
}

function containerCodec(of: Codec, over: (all: unknown, change: Codec["read"]) => unknown): Codec {
  if (of === PLAIN) return PLAIN;
  const [read, write] = [(it: unknown) => of.read(it), (it: unknown) => of.write(it)];
  return { read: (raw) => over(raw, read), write: (value) => over(value, write) };
}

export function codecOf(schema: Schema): Codec {
  if (isVector(schema)) return VECTOR;
  switch (schema.type) {
    case "color":
      return COLOR;
    case "optional":
      return containerCodec(codecOf(schema.of), (it, change) =>
        (it ?? null) === null ? null : change(it),
      );
    case "list":
      return containerCodec(codecOf(schema.of), (it, change) =>
        Array.isArray(it) ? it.map(change) : it,
      );
    case "map":
      return containerCodec(codecOf(schema.of), mapValues);
    case "record":
      return recordCodec(schema.fields, "key");
    case "variants":
      return variantsCodec(schema.variants);
    default:
      return PLAIN;
  }
}
