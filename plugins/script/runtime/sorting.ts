// `sort` with a function to compare by. The standard leaves the comparisons to each script engine, and
// they decide the result of a shuffle such as `sort(() => Math.random() - 0.5)`.

import { type Compare, mergeSort } from "./native";

type Sort = (this: unknown[], compare?: Compare) => unknown[];
type Sortable = { sort: Sort; toSorted?: Sort; toReversed: Sort };

const { filter } = Array.prototype;

function replaceSort(prototype: Sortable): void {
  const { sort: builtIn, toSorted, toReversed } = prototype;
  const sort: Sort = function (compare) {
    if (typeof compare !== "function") return builtIn.call(this, compare);
    if (mergeSort(this, compare)) return this;
    const defined = filter.call(this, (it) => it !== undefined);
    mergeSort(defined, compare);
    // That moves `undefined` and the gaps to the end.
    builtIn.call(this, () => 0);
    defined.forEach((it, place) => (this[place] = it));
    return this;
  };
  prototype.sort = sort;
  if (toSorted === undefined) return;
  prototype.toSorted = function (compare) {
    return sort.call(toReversed.call(this).reverse(), compare);
  };
}

replaceSort(Array.prototype as unknown as Sortable);
replaceSort(Object.getPrototypeOf(Uint8Array.prototype) as Sortable);
