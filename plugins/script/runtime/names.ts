// Files say `max_speed`, and scripts `maxSpeed`.

export function camelCase(name: string): string {
  const joined = name.replace(/[^\p{L}\p{N}]+(.?)/gu, (_, next: string) => next.toUpperCase());
  return /^\p{L}/u.test(joined) ? joined : `_${joined}`;
}

export function pascalCase(name: string): string {
  return camelCase(name).replace(/^./u, (first) => first.toUpperCase());
}

export function snakeCase(name: string): string {
  return name
    .replace(/(\p{Ll}|\p{N})(\p{Lu})/gu, "$1_$2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1_$2")
    .toLowerCase();
}
