import { bind } from "../methods";
import { camelCase } from "../names";
import { host } from "../native";

/** The methods of each installed interface, by its id. */
export interface Interfaces {}

const connected = new Map<string, object>();

/**
 * Finds an interface by its id, such as `copra.audio/1`. Each installed one is also exported under its
 * own name, such as `audio`. `provider` picks one of several plugins that provide it.
 */
export function getInterface<Id extends keyof Interfaces>(
  id: Id,
  provider?: string,
): Interfaces[Id];
export function getInterface<Methods>(id: string, provider?: string): Methods;
export function getInterface(id: string, provider: string = ""): object {
  const key = provider === "" ? id : `${id} ${provider}`;
  let found = connected.get(key);
  if (found === undefined) {
    const { number, methods } = host.connect(id, provider);
    found = Object.fromEntries(
      methods.map((method, index) => [camelCase(method.name), bind(number, index, method)]),
    );
    connected.set(key, found);
  }
  return found;
}
