/**
 * This page's address for another room, or with no code for a new one. Whatever else a portal has
 * put in the query stays.
 * @param {string} room
 * @param {boolean} [display] By default, the page watches if this one does.
 */
export function addressOf(room, display = watching()) {
  const url = new URL(location.href);
  url.hash = "";
  for (const [name, value] of Object.entries({ room, display: display ? "1" : "" })) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.href;
}

export const askedRoom = () => new URLSearchParams(location.search).get("room") ?? "";

export const watching = () => new URLSearchParams(location.search).has("display");
