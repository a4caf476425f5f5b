import { nextFrame, time, wait } from "copra";
import Nameless, * as first from "../linked/first";
import { count, raise, renamed, second } from "../linked/first";
import data from "../linked/data.json";
import old from "../linked/old.cjs";
import { note, outcome } from "./note";

export async function modules() {
  raise();
  note("live", count, first.count, renamed, JSON.stringify({ count }), ...first.early);
  note("namespace", ...Object.keys(first), second.default.name, Nameless.name, first.receiver());
  note("others", data.size, old.twice(4), first[Symbol.toStringTag]);
  const whole: { count: number } = first;
  note(
    "assigned",
    outcome(() => (whole.count = 9)),
  );
  const late = await import("../linked/late");
  note("imported", late.default, time.frame);
  await import("../linked/broken").catch((error) => note("broken", error.message, time.frame));
}

async function* slowly() {
  yield 1;
  await nextFrame();
  yield Promise.resolve(2);
}

export async function promises() {
  const order: string[] = [];
  const mark = (what: string) => () => void order.push(`${what}@${time.frame}`);
  setTimeout(mark("timeout"), 20);
  queueMicrotask(mark("microtask"));
  void Promise.resolve().then(mark("then")).finally(mark("finally"));
  void Promise.all([1, Promise.resolve(2)]).then(mark("all"));
  void Promise.any([Promise.reject(1), nextFrame()]).then(mark("any"));
  void Promise.allSettled([Promise.reject(1)]).then(mark("allSettled"));
  void Promise.race([wait(9), nextFrame()]).then(mark("race"));
  note("collected", await Array.fromAsync(slowly(), (it) => it * 2), time.frame);
  await wait(0.05);
  note("promises", ...order);
}
