import { readVector } from "../codecs";
import { host } from "../native";
import type { Vec2 } from "./maths";
import type { Node } from "./node";

export interface Keys {
  none: true;
}

/** A place on the keyboard, named after the US layout, or a button of the mouse or a pad. */
export type Key = keyof Keys;

/** The input as it stands for this frame. The same changes also come as events. */
export class Input {
  /** Whether a key or button is held. */
  down(key: Key): boolean {
    return host.down(key);
  }

  /** Whether it went down in this frame. */
  pressed(key: Key): boolean {
    return host.pressed(key);
  }

  /** Whether it came up in this frame. */
  released(key: Key): boolean {
    return host.released(key);
  }

  /** Whether the left mouse button went down or a finger landed in this frame. */
  get clicked(): boolean {
    return host.pressed("mouse_left");
  }

  /** Where the arrows, WASD, the d-pad and the left stick together point, at most 1 long. */
  get direction(): Readonly<Vec2> {
    return readVector(host.axis("direction"));
  }

  /** Where the mouse or the last touch is, in scene units. */
  get pointer(): Readonly<Vec2> {
    return readVector(host.axis("pointer"));
  }

  /** Lines scrolled in this frame; y is positive away from the user. */
  get wheel(): Readonly<Vec2> {
    return readVector(host.axis("wheel"));
  }

  /** From -1 to 1, y up. */
  get leftStick(): Readonly<Vec2> {
    return readVector(host.axis("leftStick"));
  }

  get rightStick(): Readonly<Vec2> {
    return readVector(host.axis("rightStick"));
  }

  /** The left and right triggers, from 0 to 1. */
  get triggers(): Readonly<Vec2> {
    return readVector(host.axis("triggers"));
  }

  /** The fingers that are down. */
  get touches(): { pointer: number; position: Readonly<Vec2> }[] {
    return host
      .touches()
      .map(({ pointer, position }) => ({ pointer, position: readVector(position) }));
  }

  /** Makes a node the only one to follow a pointer that is down. The others get `pointer_cancel`. */
  capture(pointer: number, node: Node): void {
    host.capture(pointer, node);
  }
}

export const input: Input = new Input();
