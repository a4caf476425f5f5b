// The functions that compiled scripts call for decorators, `async`, `await`, `throw` and `import()`.

import "./promise";
import { noteThrown } from "./thrown";

type Steps = Generator<unknown, unknown, unknown>;
type StepsFunction = (...all: unknown[]) => Steps;
type Resume = "next" | "throw" | "return";
type Settle = (value: unknown) => void;
type Mapping = (value: unknown, place: number) => unknown;
type Decorator = (target: unknown, key?: PropertyKey, third?: unknown) => unknown;

function decorate(
  decorators: Decorator[],
  target: object,
  key?: PropertyKey,
  given?: unknown,
): unknown {
  if (key === undefined) {
    return decorators.reduceRight(
      (decorated: unknown, next) => next(decorated) ?? decorated,
      target,
    );
  }
  // A method comes with null, and a field with undefined.
  const first = given === null ? Object.getOwnPropertyDescriptor(target, key) : given;
  const last = decorators.reduceRight((now: unknown, next) => next(target, key, now) ?? now, first);
  if (last) Object.defineProperty(target, key, last);
  return last;
}

function decorateParam(place: number, decorator: Decorator): Decorator {
  return (target, key) => void decorator(target, key, place);
}

// Not a closure that calls itself, which would be a cycle for the collector to find.
function advance(steps: Steps, how: Resume, sent: unknown, resolve: Settle, reject: Settle): void {
  let step;
  try {
    step = steps[how](sent);
  } catch (error) {
    return reject(error);
  }
  if (step.done) return resolve(step.value);
  void Promise.resolve(step.value).then(
    (value) => advance(steps, "next", value, resolve, reject),
    (error) => advance(steps, "throw", error, resolve, reject),
  );
}

function asyncToGenerator(body: StepsFunction) {
  return function (this: unknown, ...all: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) =>
      advance(body.apply(this, all), "next", undefined, resolve, reject),
    );
  };
}

/** Tells an `await` in an async generator from a `yield`. */
class Awaited {
  readonly value: unknown;

  constructor(value: unknown) {
    this.value = value;
  }
}

/** Goes on to the generator's next `yield`, waiting at each `await` on the way. */
function* untilYield(steps: Steps, how: Resume, sent: unknown): Steps {
  for (;;) {
    const { done, value } = steps[how](sent);
    if (done) return { done, value: yield value };
    try {
      if (!(value instanceof Awaited)) return { done, value: yield value };
      [sent, how] = [yield value.value, "next"];
    } catch (error) {
      [sent, how] = [error, "throw"];
    }
  }
}

class AsyncSteps {
  readonly #steps: Steps;
  #last: Promise<unknown> | undefined;

  constructor(steps: Steps) {
    this.#steps = steps;
  }

  #request(how: Resume, sent: unknown): Promise<unknown> {
    const run = () => asyncToGenerator(() => untilYield(this.#steps, how, sent))();
    this.#last = this.#last === undefined ? run() : this.#last.then(run, run);
    return this.#last;
  }

  next(sent?: unknown): Promise<unknown> {
    return this.#request("next", sent);
  }

  throw(error?: unknown): Promise<unknown> {
    return this.#request("throw", error);
  }

  return(value?: unknown): Promise<unknown> {
    return this.#request("return", value);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}

function* each(iterable: Iterable<unknown>): Generator<unknown, void> {
  yield* iterable;
}

function asyncIterator(iterable: Iterable<unknown> & Partial<AsyncIterable<unknown>>): unknown {
  return iterable[Symbol.asyncIterator]?.() ?? new AsyncSteps(each(iterable));
}

/** The steps of a `yield*` in an async generator. */
function* asyncGeneratorDelegate(inner: AsyncIterator<unknown, unknown, unknown>): Steps {
  let [isOpen, asked] = [false, inner.next()];
  try {
    for (;;) {
      isOpen = false;
      const step = (yield new Awaited(asked)) as IteratorResult<unknown>;
      if (step.done) return step.value;
      isOpen = true;
      try {
        asked = inner.next(yield step.value);
      } catch (error) {
        if (inner.throw === undefined) throw error;
        asked = inner.throw(error);
      }
    }
  } finally {
    if (isOpen) yield new Awaited(inner.return?.());
  }
}

function* collect(items: unknown, change?: Mapping, target?: unknown): Steps {
  const source = items as Iterable<unknown> & AsyncIterable<unknown>;
  const isIterable = (source[Symbol.asyncIterator] ?? source[Symbol.iterator]) !== undefined;
  const iterator = asyncIterator(
    isIterable ? source : Array.from(source),
  ) as AsyncIterator<unknown>;
  for (const all: unknown[] = []; ;) {
    const { done, value } = (yield iterator.next()) as IteratorResult<unknown>;
    if (done) return all;
    try {
      all.push(change === undefined ? value : yield change.call(target, value, all.length));
    } catch (error) {
      yield iterator.return?.();
      throw error;
    }
  }
}

// The script engine's own would use its own promises.
Object.defineProperty(Array, "fromAsync", {
  value: asyncToGenerator(collect as StepsFunction),
  writable: true,
  configurable: true,
});

Object.defineProperty(globalThis, "babelHelpers", {
  value: {
    decorate,
    decorateParam,
    noteThrown,
    adoptPromise: (promise: unknown) => Promise.resolve(promise),
    asyncToGenerator,
    asyncIterator,
    asyncGeneratorDelegate,
    awaitAsyncGenerator: (value: unknown) => new Awaited(value),
    wrapAsyncGenerator: (body: StepsFunction) =>
      function (this: unknown, ...all: unknown[]): AsyncSteps {
        return new AsyncSteps(body.apply(this, all));
      },
  },
});
