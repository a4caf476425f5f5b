let listener: (text: string) => void;

export function listen(next: typeof listener) {
  listener = next;
}

export function note(what: string, ...values: unknown[]) {
  const text = `${what}: ${values.map((it) => (Object.is(it, -0) ? "-0" : String(it))).join(" ")}`;
  listener(text);
  console.log(text);
}

/** What an act gives, or the kind of its error. The engines word their own errors differently. */
export function outcome(act: () => unknown): unknown {
  try {
    return act();
  } catch (error) {
    return (error as Error).name;
  }
}

export function message(act: () => unknown): unknown {
  try {
    return act();
  } catch (error) {
    return (error as Error).message;
  }
}
