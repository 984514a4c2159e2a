// Adds a way to share to a report's page. The links that save it need no script.

import { button, element, tag } from "../devtools/dom.js";

const bar = /** @type {HTMLElement} */ (document.querySelector(".keep"));
const status = element("p.muted", { role: "status" });

// Plain HTTP has no `navigator.clipboard`.
function copyLink() {
  const link = tag("span", location.href);
  status.replaceChildren(link);
  getSelection()?.selectAllChildren(link);
  status.prepend(document.execCommand("copy") ? "Copied " : "Copy this link: ");
}

// The file is better than the link, which works only on this network and while the lab runs.
async function offerShare() {
  const response = await fetch(`${location.pathname}?download`).catch(() => null);
  const blob = response?.ok ? await response.blob() : null;
  const files = blob && [new File([blob], "touch-lab.html", { type: "text/html" })];
  const data = files && navigator.canShare?.({ files }) ? { files } : { url: location.href };
  const share = () =>
    navigator
      .share({ title: document.title, ...data })
      .catch((error) => error.name === "AbortError" || copyLink());
  status.before(button("Share", share));
}

bar.append(status);
if ("share" in navigator) offerShare();
else status.before(button("Copy link", copyLink));
