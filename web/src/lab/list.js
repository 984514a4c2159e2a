// Keeps the desktop's list of reports current.

const REFRESH_MS = 1500;

const list = /** @type {HTMLElement} */ (document.getElementById("list"));

async function refresh() {
  const response = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("list");
    if (fresh && !fresh.isEqualNode(list)) list.replaceChildren(...fresh.childNodes);
  }
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);

export {};
