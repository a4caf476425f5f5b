// A merge sort that makes the same comparisons as `src/quickjs/sorting.rs`.

import type { Compare } from "../native";

function sort(
  items: unknown[],
  start: number,
  end: number,
  spare: unknown[],
  compare: Compare,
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

export function mergeSort(list: unknown[], compare: Compare): void {
  const items = [];
  for (let place = 0, { length } = list; place < length; place++) items.push(list[place]);
  sort(items, 0, items.length, [], compare);
  for (let place = 0; place < items.length; place++) list[place] = items[place];
}
