// The records that describe what plugins provide, with their keys as the engine has them.

export type Schema =
  | { type: "any" | "bool" | "float" | "text" | "bytes" | "point" | "pair" | "color" }
  | { type: "path" | "part" | "node" | "node_tree" | "handle" | "action" | "property_value" }
  | { type: "int"; min: number; max: number }
  | { type: "component"; of: string }
  | { type: "choice"; words: string[] }
  | { type: "optional" | "map"; of: Schema }
  | { type: "list"; of: Schema; length: number | null }
  | { type: "record"; fields: Field[] }
  | { type: "variants"; variants: { name: string; fields: Field[] }[] };

export interface Field {
  name: string;
  schema: Schema;
  doc?: string;
  default?: unknown;
  required?: boolean;
  hidden?: boolean;
  min?: number;
  max?: number;
  asset_kind?: string;
  soft_min?: number;
  soft_max?: number;
  step?: number;
  multiline?: boolean;
  gizmos?: Entries[];
}

export interface Method {
  name: string;
  doc: string;
  arguments: Schema[];
  argument_names: string[];
  /** The places of the arguments that are lists for the provider to fill. */
  outputs: number[];
  result: Schema;
  gives_nothing: boolean;
}

export type Entries = Record<string, unknown>;
