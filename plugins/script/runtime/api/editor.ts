import { commands, extensions, placeHere } from "../decorated";
import type { Node } from "./node";

/**
 * Handles that show a property in the editor's scene view. Its texts name other properties of the
 * same class. Points are measured from the node's position.
 */
export interface Gizmo {
  kind:
    | "point"
    | "arrow"
    | "radius"
    | "box"
    | "extents"
    | "capsule"
    | "rect"
    | "polygon"
    | "polyline"
    | "insets"
    | "angle"
    | "direction"
    | "view"
    | "link";
  /** A point from which the property is measured. */
  center?: string;
  /** A node in whose space the property is. While it names no node, that is the scene's. */
  node?: string;
  /** Whether points are measured from the lower left corner of the node's box, as in `draw`. */
  fromCorner?: boolean;
  /** A flag that joins the ends of a polyline. */
  closed?: string;
  /** How far from the centre an angle's handle lies. */
  radius?: string;
  /** The angle from which an angle is measured. */
  start?: string;
  /** How many times smaller than the screen a view is. */
  zoom?: string;
  /** A choice or a flag, and then the values for which the gizmo shows, as files have them. */
  when?: readonly [string, ...(string | boolean)[]];
}

/**
 * The scene or prefab that is open in the editor, and the changes that a command wants made to it.
 * They are made after the command returns, as one undo step. Keys and values are as the file has them.
 */
export interface SceneEdit {
  /** The open file, relative to the project. */
  readonly file: string;
  readonly root: Node;
  readonly selection: readonly Node[];
  /** Sets a property, such as `position` or `enemy.max_speed`. */
  set(node: Node, property: string, value: unknown): void;
  /** Adds a node, given by its keys, after the parent's other children. */
  spawn(parent: Node, child: Record<string, unknown>): void;
  /** Adds a component, given by its `type` and properties. */
  addComponent(node: Node, component: { type: string } & Record<string, unknown>): void;
  destroy(node: Node): void;
  /** Shows a message to the user. */
  notify(message: string): void;
}

function checkTitle(title: unknown, example: string): void {
  if (typeof title !== "string" || title === "")
    throw new TypeError(`give it a title, as in ${example}`);
}

/**
 * Adds a class's commands to the editor's Tools menu. Its properties, if it has any, make a panel in
 * which each command is a button.
 */
export function editorExtension(title: string): (type: new () => object) => void {
  checkTitle(title, '@editorExtension("Scatter")');
  return (type) => void extensions.push({ name: title, type, ...placeHere() });
}

/** Makes a method a command of its `@editorExtension`. It is given a `SceneEdit`. */
export function editorCommand(
  title: string,
  shortcut: string = "",
): (target: object, method: string) => void {
  checkTitle(title, '@editorCommand("Scatter Rocks")');
  return (target, method) =>
    void commands.set(target, [...(commands.get(target) ?? []), { title, shortcut, method }]);
}
