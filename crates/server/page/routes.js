// The addresses of the screens. They lie in the fragment, which no server sees.

/** @typedef {"stages" | "library" | "board" | "stage" | "game" | "link"} RouteKind */

/**
 * @param {RouteKind} kind
 * @param {string} [subject] A board's path, a stage's name, or a link's content.
 */
export function route(kind, subject) {
  return subject === undefined ? `#/${kind}` : `#/${kind}/${encodeURIComponent(subject).replaceAll("%2F", "/")}`;
}

/** The route that the address names. */
export function currentRoute() {
  const [, kind = "", ...rest] = location.hash.split("/");
  return { kind, subject: decodeURIComponent(rest.join("/")) };
}
