import { Callback } from "../callbacks";
import { COLOR, type Codec, PLAIN, VECTOR, readVector, writeVector } from "../codecs";
import { RELAY, attach, detachMatching, emit } from "../handlers";
import { snakeCase } from "../names";
import { fields, host } from "../native";
import { extendedTypes, propertyCodec, typeNameOf, typeNames } from "../registry";
import type { ActionLike, RunningAction } from "./actions";
import type { AnyComponent, ComponentOf, ComponentType, PropertiesOf } from "./component";
import type { DetailsOf, EventHandler, EventName } from "./events";
import { Handle } from "./handle";
import { type Color, type ColorLike, Rect, type RectLike, Vec2, type Vec2Like } from "./maths";

function areaOf(where: Vec2Like | RectLike): unknown {
  const isRect = where instanceof Rect || (Array.isArray(where) && where.length === 4);
  return isRect ? where : [...Vec2.from(where as Vec2Like).toJSON(), 0, 0];
}

function* subtree(root: Node): Generator<Node> {
  for (const waiting = [root]; waiting.length > 0;) {
    const node = waiting.pop() as Node;
    yield node;
    for (const { children } = node; children.length > 0;) waiting.push(children.pop() as Node);
  }
}

/** The keys of a node that hold a vector or a colour. They give a copy that cannot be changed. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- The accessors are defined below.
export interface Node {
  /** Where the anchor lies, from the lower left corner of the parent's box. */
  get position(): Readonly<Vec2>;
  set position(value: Vec2Like);
  /** One number scales both axes. */
  get scale(): Readonly<Vec2>;
  set scale(value: Vec2Like | number);
  /** In degrees. */
  get skew(): Readonly<Vec2>;
  set skew(value: Vec2Like);
  /** The point that `position` places, as a fraction of the size. */
  get anchor(): Readonly<Vec2>;
  set anchor(value: Vec2Like);
  /** The size that it was given, or else that of what it shows. */
  get size(): Readonly<Vec2>;
  set size(value: Vec2Like);
  /** Multiplies what it draws. Its alpha is ignored: see `opacity`. */
  get color(): Readonly<Color>;
  set color(value: ColorLike);
}

/** A node of the scene. Y points up, and angles are degrees clockwise. Using one that has been freed throws. */
// oxlint-disable-next-line typescript/no-unsafe-declaration-merging -- As above.
export class Node extends Handle {
  declare name: string;
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;
  declare scaleX: number;
  declare scaleY: number;
  declare rotation: number;
  /** From 0 to 255. */
  declare opacity: number;
  /** Draw order among siblings. Children below 0 are drawn behind their parent. */
  declare z: number;
  /** Draw order in the whole scene, which comes before the tree's. */
  declare globalZ: number;
  /** Whether it and its descendants are drawn. */
  declare visible: boolean;
  /** Whether it and its descendants take part in the game at all. */
  declare active: boolean;
  /** Whether updates, actions and timers stand still in its subtree. */
  declare paused: boolean;
  declare cascadeColor: boolean;
  declare cascadeOpacity: boolean;
  /** Whether pointer events in its box go to it. */
  declare interactive: boolean;
  /** Whether pointer events that reach it go to nothing beneath it. */
  declare swallow: boolean;

  /** Makes a node. Without a parent it is in no scene, and lives until it is given one or destroyed. */
  constructor(name: string = "", parent: Node | null = null) {
    super();
    const node = host.createNode(parent);
    if (name !== "") node.name = name;
    if (new.target !== Node) Object.setPrototypeOf(node, new.target.prototype);
    return node;
  }

  /** Whether it has not been destroyed. */
  get isValid(): boolean {
    return host.nodeExists(this);
  }

  /** Whether it and all its ancestors are active. */
  get activeInHierarchy(): boolean {
    return host.isActiveInHierarchy(this);
  }

  /** Whether it is in a scene on the screen, and time passes for it. */
  get isRunning(): boolean {
    return host.isRunning(this);
  }

  /** Whether it is in a scene on the screen, and it and all its ancestors are visible. */
  get isShown(): boolean {
    return host.isShown(this);
  }

  /** Setting it makes the node the parent's last child, with the same local position. */
  get parent(): Node | null {
    return host.parent(this);
  }

  set parent(parent: Node | null) {
    host.setParent(this, parent);
  }

  get children(): Node[] {
    return host.children(this);
  }

  /** Gives the child. */
  addChild(child: Node): Node {
    child.parent = this;
    return child;
  }

  /** Takes it out of the scene. It lives on until it is given a parent or destroyed. */
  removeFromParent(): void {
    this.parent = null;
  }

  /** Takes it and its subtree out of the scene. They can be read until they are freed, later in the frame. */
  destroy(): void {
    host.destroyNode(this);
  }

  destroyAllChildren(): void {
    for (const child of this.children) child.destroy();
  }

  /** Follows a path such as `hud/score` or `../gun`, or throws. The first name may be any descendant. */
  find(path: string): Node {
    return host.find(this, path);
  }

  tryFind(path: string): Node | null {
    return host.tryFind(this, path);
  }

  getChildByName(name: string): Node | null {
    return this.children.find((child) => child.name === name) ?? null;
  }

  /** Adds a component, by its class or by its `type` in files. */
  addComponent<T extends ComponentType>(type: T, properties?: PropertiesOf<T>): ComponentOf<T> {
    const name = typeNameOf(type);
    return host.addComponent(this, name, propertyCodec(name).write(properties)) as ComponentOf<T>;
  }

  /** Its components of a class or a subclass, in the order added. Without a type, all of them. */
  getComponents<T extends ComponentType = typeof AnyComponent>(type?: T): ComponentOf<T>[] {
    const name = typeof type === "function" ? typeNames.get(type) : (type as string | undefined);
    if (name !== undefined && (typeof type === "string" || !extendedTypes.has(name))) {
      return host.components(this, name) as ComponentOf<T>[];
    }
    const isWanted = (it: AnyComponent) =>
      (typeof type !== "function" || it instanceof type) && it.typeName !== RELAY;
    return host.components(this, "").filter(isWanted) as ComponentOf<T>[];
  }

  getComponent<T extends ComponentType>(type: T): ComponentOf<T> | null {
    if (type === undefined)
      throw new TypeError("expected a component's class or type, found undefined");
    return this.getComponents(type)[0] ?? null;
  }

  /** Like `getComponent`, but it throws if there is none. */
  requireComponent<T extends ComponentType>(type: T): ComponentOf<T> {
    const found = this.getComponent(type);
    if (found !== null) return found;
    throw new Error(
      `node "${this.name}" has no ${typeof type === "function" ? (typeNames.get(type) ?? type.name) : type}`,
    );
  }

  /** Those of the node and of all its descendants, parents first. */
  getComponentsInChildren<T extends ComponentType>(type: T): ComponentOf<T>[] {
    return [...subtree(this)].flatMap((node) => node.getComponents(type));
  }

  getComponentInChildren<T extends ComponentType>(type: T): ComponentOf<T> | null {
    for (const node of subtree(this)) {
      const found = node.getComponent(type);
      if (found !== null) return found;
    }
    return null;
  }

  /** That of the node, or else of its nearest ancestor that has one. */
  getComponentInParent<T extends ComponentType>(type: T): ComponentOf<T> | null {
    let found = this.getComponent(type);
    for (let node = this.parent; found === null && node !== null; node = node.parent) {
      found = node.getComponent(type);
    }
    return found;
  }

  /** Reads a property by its path in files, such as `label.font_size`, as plain data. */
  getProperty<T = unknown>(path: string): T {
    return host.getProperty(this, path) as T;
  }

  setProperty(path: string, value: unknown): void {
    host.setProperty(this, path, value);
  }

  /** Starts or stops `property_changed` events for a property. */
  watch(path: string, wanted: boolean = true): void {
    host.watch(this, path, wanted);
  }

  setPosition(x: number, y: number): void;
  setPosition(position: Vec2Like): void;
  setPosition(x: number | Vec2Like, y: number = 0): void {
    this.position = typeof x === "number" ? [x, y] : x;
  }

  /** One number scales both axes. */
  setScale(x: number, y: number = x): void {
    this.scale = [x, y];
  }

  /** Adds to the position. */
  translate(by: Vec2Like): void {
    const { x, y } = Vec2.from(by);
    this.x += x;
    this.y += y;
  }

  /** Where its anchor lies in the scene. */
  get scenePosition(): Readonly<Vec2> {
    const { anchor, size } = this;
    return this.toScene([anchor.x * size.x, anchor.y * size.y]);
  }

  set scenePosition(point: Vec2Like) {
    this.position = this.parent?.fromScene(point) ?? point;
  }

  /** Where a point of its own space lies in the scene. */
  toScene(point: Vec2Like): Readonly<Vec2> {
    return readVector(host.toScene(this, writeVector(point), false));
  }

  fromScene(point: Vec2Like): Readonly<Vec2> {
    return readVector(host.toScene(this, writeVector(point), true));
  }

  /** Where a point of its own space shows on the screen, through any camera, in the pointer's units. */
  toScreen(point: Vec2Like): Readonly<Vec2> {
    return readVector(host.toScreen(this, writeVector(point), false));
  }

  /** The point of its own space under a point of the screen, such as `input.pointer`. */
  fromScreen(point: Vec2Like): Readonly<Vec2> {
    return readVector(host.toScreen(this, writeVector(point), true));
  }

  /** The upright hull of its box in the scene, without its children. */
  get bounds(): Rect {
    return new Rect(...host.bounds(this));
  }

  /** Whether its box, turned and scaled as it is, touches a point or a rectangle of the scene. */
  overlaps(where: Vec2Like | RectLike): boolean {
    return host.overlaps(this, areaOf(where));
  }

  /** The shown nodes of its subtree at a point or in a rectangle of the screen, topmost first. */
  pick(where: Vec2Like | RectLike): Node[] {
    return host.pick(this, areaOf(where));
  }

  /** Starts an action. The result can be awaited. */
  run(action: ActionLike): RunningAction {
    return host.run(this, action);
  }

  /** Stops its actions with a tag, or all of them. */
  stopActions(tag: string = ""): void {
    host.controlActions(this, tag, "stop");
  }

  pauseActions(tag: string = ""): void {
    host.controlActions(this, tag, "pause");
  }

  resumeActions(tag: string = ""): void {
    host.controlActions(this, tag, "resume");
  }

  actionCount(tag: string = ""): number {
    return host.countActions(this, tag);
  }

  /**
   * Calls a handler for each event of this name at the node or a descendant. `target` is the
   * handler's `this`. The handler is detached when its component or the node is destroyed.
   */
  on<Name extends EventName>(name: Name, handler: EventHandler<Name>, target?: object): void {
    attach(this, name, new Callback(handler, target), false);
  }

  once<Name extends EventName>(name: Name, handler: EventHandler<Name>, target?: object): void {
    attach(this, name, new Callback(handler, target), true);
  }

  /** Detaches one handler of an event, or all of them. */
  off<Name extends EventName>(name: Name, handler?: EventHandler<Name>, target?: object): void {
    detachMatching(this, name, handler && new Callback(handler, target));
  }

  /** Waits for the next event of this name at the node or a descendant, and gives its details. */
  next<Name extends EventName>(name: Name): Promise<DetailsOf<Name>> {
    return new Promise((resolve) => this.once(name, resolve));
  }

  /** Queues an event at this node. It is delivered later in the frame. */
  emit<Name extends EventName>(
    name: Name,
    details?: Partial<DetailsOf<Name>> | DetailsOf<Name>,
  ): void {
    emit(this, name, details);
  }

  /** Writes a scene as a scene file, or any other node as a prefab, to a path such as `user://slot.toml`. */
  save(path: string): void {
    host.save(this, path);
  }

  toString(): string {
    return this.isValid ? `Node(${JSON.stringify(this.name)})` : "Node(destroyed)";
  }
}

function defineKeys(members: string, codec: Codec): void {
  for (const member of members.split(" ")) {
    const key = snakeCase(member);
    Object.defineProperty(Node.prototype, member, {
      get(this: Node) {
        return codec.read(host.getProperty(this, key));
      },
      set(this: Node, value: unknown) {
        host.setProperty(this, key, codec.write(value));
      },
    });
  }
}

Object.defineProperties(Node.prototype, fields);
defineKeys("position scale skew anchor size", VECTOR);
defineKeys("color", COLOR);
defineKeys(
  "name z globalZ visible active paused cascadeColor cascadeOpacity interactive swallow",
  PLAIN,
);
