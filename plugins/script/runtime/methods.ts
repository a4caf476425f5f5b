// How the methods of an interface are called from scripts.

import { codecOf } from "./codecs";
import { camelCase } from "./names";
import { host } from "./native";
import { componentOf, scope } from "./owners";
import type { Method, Schema } from "./schema";

export interface Parameter {
  name: string;
  schema: Schema;
  /** Its place among the method's arguments. */
  place: number;
  isOptional: boolean;
}

/** What is sent for an optional argument that is left out. */
const ZEROES: Partial<Record<Schema["type"], unknown>> = {
  float: 0,
  int: 0,
  bool: false,
  text: "",
  map: {},
};

/** The lists that a provider fills are results. Arguments may be left out from the first optional one on. */
export function parametersOf(method: Method): Parameter[] {
  const all = method.arguments
    .map((schema, place) => ({
      name: camelCase(method.argument_names[place] ?? `argument${place}`),
      schema,
      place,
      isOptional: false,
    }))
    .filter(({ place }) => !method.outputs.includes(place));
  const mayBeLeftOut = ({ schema }: Parameter) =>
    schema.type === "optional" ||
    schema.type === "map" ||
    (schema.type === "record" && !schema.fields.some((field) => field.required));
  let tail = all.length;
  while (tail > 0 && (mayBeLeftOut(all[tail - 1]) || all[tail - 1].schema.type in ZEROES)) tail--;
  const first = all.findIndex((it, place) => place >= tail && place > 0 && mayBeLeftOut(it));
  return all.map((it, place) => ({ ...it, isOptional: first >= 0 && place >= first }));
}

/** The places in the provider's reply of what the call gives, each with its schema. */
export function resultsOf(method: Method): [number, Schema][] {
  const { result, outputs, arguments: all } = method;
  const filled = outputs.map((place, order): [number, Schema] => [order + 1, all[place]]);
  return method.gives_nothing ? filled : [[0, result], ...filled];
}

export function bind(
  number: number,
  index: number,
  method: Method,
): (...given: unknown[]) => unknown {
  const parameters = parametersOf(method).map(({ name, schema, place, isOptional }) => ({
    name,
    place,
    isRequired: !isOptional && schema.type !== "optional" && schema.type !== "any",
    codec: codecOf(schema),
    zero: ZEROES[schema.type],
  }));
  const results = resultsOf(method).map(([place, schema]) => ({ place, codec: codecOf(schema) }));
  const [title, count] = [camelCase(method.name), method.arguments.length];
  return (...given) => {
    const all = Array.from<unknown>({ length: count });
    parameters.forEach(({ name, place, isRequired, codec, zero }, order) => {
      if (isRequired && given[order] === undefined)
        throw new TypeError(`${title} needs its \`${name}\``);
      all[place] = codec.write(given[order] ?? zero);
    });
    const reply = host.callInterface(componentOf(scope.owner), number, index, all);
    const values = results.map(({ place, codec }) => codec.read(reply[place]));
    return values.length <= 1 ? values[0] : values;
  };
}
