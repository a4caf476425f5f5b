import "./second";

export { count as renamed } from "./first";
export * as second from "./second";
export * from "./second";

export let count = 0;

export function raise() {
  count++;
}

export function receiver(this: unknown) {
  return typeof this;
}

export default class {}
