/** A vector, or `[x, y]`. */
export type Vec2Like = { readonly x: number; readonly y: number } | readonly [number, number];

/** A point or a direction. Y points up. Its methods give a new vector, and leave this one as it is. */
export class Vec2 {
  x: number;
  y: number;

  constructor(x: number = 0, y: number = 0) {
    this.x = x;
    this.y = y;
  }

  static readonly ZERO: Readonly<Vec2> = Object.freeze(new Vec2());

  /** A copy of a vector, or the vector of `[x, y]`. One number stands for both. */
  static from(value: Vec2Like | number): Vec2 {
    if (typeof value === "number") return new Vec2(value, value);
    const [x, y] = Array.isArray(value)
      ? value
      : [(value as Vec2 | null)?.x, (value as Vec2 | null)?.y];
    if (typeof x !== "number" || typeof y !== "number")
      throw new TypeError("expected a vector or [x, y]");
    return new Vec2(x, y);
  }

  /** The direction in which a node with this rotation has its x axis. Degrees are clockwise. */
  static fromAngle(degrees: number): Vec2 {
    const radians = (-degrees * Math.PI) / 180;
    return new Vec2(Math.cos(radians), Math.sin(radians));
  }

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  /** The rotation that turns a node's x axis this way, in degrees clockwise. */
  get angle(): number {
    return (-Math.atan2(this.y, this.x) * 180) / Math.PI;
  }

  add(other: Readonly<Vec2>): Vec2 {
    return new Vec2(this.x + other.x, this.y + other.y);
  }

  subtract(other: Readonly<Vec2>): Vec2 {
    return new Vec2(this.x - other.x, this.y - other.y);
  }

  scale(factor: number): Vec2 {
    return new Vec2(this.x * factor, this.y * factor);
  }

  /** The same as `scale`, by Creator's name. */
  multiplyScalar(factor: number): Vec2 {
    return this.scale(factor);
  }

  /** Multiplies each axis by the other's. */
  multiply(other: Readonly<Vec2>): Vec2 {
    return new Vec2(this.x * other.x, this.y * other.y);
  }

  negate(): Vec2 {
    return this.scale(-1);
  }

  /** The square of the length. */
  lengthSqr(): number {
    return this.dot(this);
  }

  dot(other: Readonly<Vec2>): number {
    return this.x * other.x + this.y * other.y;
  }

  cross(other: Readonly<Vec2>): number {
    return this.x * other.y - this.y * other.x;
  }

  distance(other: Readonly<Vec2>): number {
    return this.subtract(other).length;
  }

  /** The same direction with a length of 1. Zero stays zero. */
  normalize(): Vec2 {
    return this.scale(1 / (this.length || 1));
  }

  /** The same direction, at most this long. */
  limit(length: number): Vec2 {
    return this.length > length ? this.normalize().scale(length) : this.clone();
  }

  /** Turned clockwise. */
  rotate(degrees: number): Vec2 {
    const turn = Vec2.fromAngle(degrees);
    return new Vec2(this.x * turn.x - this.y * turn.y, this.x * turn.y + this.y * turn.x);
  }

  /** A fraction of the way to another vector. */
  lerp(to: Readonly<Vec2>, fraction: number): Vec2 {
    return new Vec2(lerp(this.x, to.x, fraction), lerp(this.y, to.y, fraction));
  }

  equals(other: Readonly<Vec2>): boolean {
    return this.x === other.x && this.y === other.y;
  }

  clone(): Vec2 {
    return new Vec2(this.x, this.y);
  }

  toJSON(): [number, number] {
    return [this.x, this.y];
  }

  toString(): string {
    return `(${this.x}, ${this.y})`;
  }
}

export function vec2(x: number = 0, y: number = 0): Vec2 {
  return new Vec2(x, y);
}

/** A colour, `[r, g, b]`, `[r, g, b, a]`, `"#rrggbb"` or `"#rrggbbaa"`. */
export type ColorLike = Readonly<Color> | readonly number[] | string;

/** A colour with levels from 0 to 255. */
export class Color {
  r: number;
  g: number;
  b: number;
  a: number;

  constructor(r: number = 255, g: number = 255, b: number = 255, a: number = 255) {
    this.r = r;
    this.g = g;
    this.b = b;
    this.a = a;
  }

  static readonly WHITE: Readonly<Color> = Object.freeze(new Color());
  static readonly BLACK: Readonly<Color> = Object.freeze(new Color(0, 0, 0));
  static readonly CLEAR: Readonly<Color> = Object.freeze(new Color(0, 0, 0, 0));

  static from(value: ColorLike): Color {
    if (value instanceof Color) return new Color(value.r, value.g, value.b, value.a);
    const isHex = typeof value === "string" && /^#([\da-f]{2}){3,4}$/i.test(value);
    const levels: unknown = isHex
      ? value.match(/\w\w/g)?.map((digits) => parseInt(digits, 16))
      : value;
    if (
      !Array.isArray(levels) ||
      levels.length < 3 ||
      levels.some((level) => typeof level !== "number")
    ) {
      throw new TypeError('expected a colour, [r, g, b] or "#rrggbb"');
    }
    return new Color(...(levels as number[]));
  }

  /** A fraction of the way to another colour. */
  lerp(to: Readonly<Color>, fraction: number): Color {
    const mix = (level: "r" | "g" | "b" | "a") => lerp(this[level], to[level], fraction);
    return new Color(mix("r"), mix("g"), mix("b"), mix("a"));
  }

  toJSON(): number[] {
    return [this.r, this.g, this.b, this.a].map((level) => clamp(Math.round(level), 0, 255));
  }

  toString(): string {
    return `#${this.toJSON()
      .map((level) => level.toString(16).padStart(2, "0"))
      .join("")}`;
  }
}

/** A rectangle, or `[x, y, width, height]`. */
export type RectLike = Readonly<Rect> | readonly [number, number, number, number];

/** An upright rectangle, given by its lower left corner and its size. */
export class Rect {
  x: number;
  y: number;
  width: number;
  height: number;

  constructor(x: number = 0, y: number = 0, width: number = 0, height: number = 0) {
    this.x = x;
    this.y = y;
    this.width = width;
    this.height = height;
  }

  get center(): Vec2 {
    return new Vec2(this.x + this.width / 2, this.y + this.height / 2);
  }

  contains({ x, y }: Readonly<Vec2>): boolean {
    return x >= this.x && x <= this.x + this.width && y >= this.y && y <= this.y + this.height;
  }

  overlaps({ x, y, width, height }: Readonly<Rect>): boolean {
    return (
      x <= this.x + this.width &&
      this.x <= x + width &&
      y <= this.y + this.height &&
      this.y <= y + height
    );
  }

  toJSON(): [number, number, number, number] {
    return [this.x, this.y, this.width, this.height];
  }
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** A fraction of the way from one number to another. */
export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

/** A random number from `min` up to, but without, `max`. It follows from the run's seed. */
export function randomRange(min: number, max: number): number {
  return lerp(min, max, Math.random());
}

/** A random whole number from `min` up to, but without, `max`. */
export function randomRangeInt(min: number, max: number): number {
  return Math.floor(randomRange(min, max));
}
