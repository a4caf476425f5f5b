// A merge sort that makes the same comparisons as `src/quickjs/sorting.rs`.

import type { Compare } from "../native";

/** Sorts a part of a list of places. */
function sort(
  items: number[],
  start: number,
  end: number,
  spare: number[],
  compare: (a: number, b: number) => number,
): void {
  const count = (end - start) >>> 1;
  if (count === 0) return;
  sort(items, start, start + count, spare, compare);
  sort(items, start + count, end, spare, compare);
  for (let place = 0; place < count; place++) spare[place] = items[start + place];
  for (let left = 0, right = start + count, to = start; left < count; to++) {
    const isRightFirst = right < end && +compare(spare[left], items[right]) > 0;
    items[to] = isRightFirst ? items[right++] : spare[left++];
  }
}

export function mergeSort(list: unknown[], compare: Compare): boolean {
  const items: unknown[] = [];
  for (let place = 0, { length } = list; place < length; place++) {
    const item = list[place];
    if (item === undefined) return false;
    items.push(item);
  }
  const order = items.map((_, place) => place);
  sort(order, 0, order.length, [], (a, b) => compare(items[a], items[b]));
  order.forEach((from, place) => {
    if (from !== place) list[place] = items[from];
  });
  return true;
}
