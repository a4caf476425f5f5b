// Which saved data is a game's, among that of all the games on its site.

/** A folder's name that is a version, or has a build's number or hash in it. */
const BUILD_FOLDER = /^v?\d+([._-]\d+)*$|\d{5}|(?=[a-f]*\d)[\da-f]{8}/i;

/**
 * What a game's saved data is named after: its id, and the page's folder, which keeps two games of
 * one id apart. Portals put each upload in a new folder, such as itch.io's `/html/1234567-890/`, so
 * the path counts only up to such a name. Players' data is found by this, so it must never change.
 */
export function storageKeyOf(id: string): string {
  const folders = location.pathname.split("/").slice(1, -1).filter(Boolean);
  const build = folders.findIndex((name) => BUILD_FOLDER.test(name.replace(/%../g, "%")));
  return `copra:${encodeURIComponent(id)}:${folders.slice(0, build < 0 ? undefined : build).join("/")}//`;
}
