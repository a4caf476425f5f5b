// The part of `copra` that is the same whichever plugins are installed.

export * from "./api/actions";
export * from "./api/assets";
export * from "./api/canvas";
export * from "./api/component";
export * from "./api/decorators";
export * from "./api/director";
export * from "./api/editor";
export * from "./api/errors";
export * from "./api/events";
export * from "./api/game";
export * from "./api/handle";
export * from "./api/input";
export * from "./api/interfaces";
export * from "./api/maths";
export * from "./api/node";
export * from "./api/node-list";
export * from "./api/time";
