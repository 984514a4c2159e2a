// A modal sheet over the game.

const STYLE = `
.sheet {
  box-sizing: border-box; width: min(22rem, 100vw - 2rem); max-height: calc(100dvh - 1rem);
  padding: 1.25rem; overflow: auto; overflow-wrap: anywhere; border: 1px solid var(--line);
  border-radius: 16px; outline: none; background: var(--surface); color: var(--text);
  text-align: center;
}
.sheet::backdrop { background: #05070fd9; }
.sheet mark {
  display: inline-block; margin-bottom: 0.5rem; padding: 0.15rem 0.7rem; border-radius: 1rem;
  background: #fbbf24; color: var(--background); font-size: 0.8rem; font-weight: 700;
  letter-spacing: 0.05em; text-transform: uppercase;
}
.sheet h2 { margin: 0; font-size: 1.25rem; }
.sheet strong { color: var(--accent); font-size: 1.25rem; }
.sheet p { margin: 0.25rem 0 1rem; color: var(--muted); }
.sheet div { display: flex; flex-wrap: wrap; gap: 0.5rem; }
.sheet div > * {
  display: grid; flex: 1 1 40%; place-items: center; min-height: 44px; padding: 0 0.25rem;
  border: 0; border-radius: 12px; background: var(--raised); color: var(--text); font: inherit;
  font-weight: 600; text-decoration: none; cursor: pointer;
}
.sheet div > :first-child { background: var(--accent); color: var(--background); }
.sheet div > :is(a, [value="viewed"]) { flex-basis: 100%; }`;

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} text
 * @property {string} [badge]
 * @property {string} [price]
 * @property {{ url: string, label: string }} [link] Opens a new tab, and leaves the sheet up.
 * @property {Choice[]} choices Escape or Back chooses the last.
 *
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} label
 * @property {() => void} [onTap] Runs inside the button's click event, once the sheet is gone.
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} [textContent]
 */
function add(parent, tag, textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
}

/**
 * Resolves with the value of the player's choice. Aborting takes the sheet away.
 * @param {Sheet} sheet
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function showSheet({ title, text, badge, price, link, choices }, signal) {
  const dialog = add(document.body, "dialog");
  dialog.className = "sheet";
  dialog.ariaLabel = badge ?? title;
  add(dialog, "style", STYLE);
  if (badge) add(dialog, "mark", badge);
  add(dialog, "h2", title);
  if (price) add(dialog, "strong", price);
  add(dialog, "p", text);
  const row = add(dialog, "div");
  if (link) {
    Object.assign(add(row, "a", link.label), { href: link.url, target: "_blank", rel: "noopener" });
  }

  return new Promise((resolve) => {
    /** @param {string} value */
    const choose = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    for (const { value, label, onTap } of choices) {
      const onclick = () => {
        choose(value);
        onTap?.();
      };
      Object.assign(add(row, "button", label), { value, onclick });
    }
    const dismiss = () => choose(choices[choices.length - 1].value);
    // Some browsers close a dialog with no cancel, and a close comes a moment late.
    for (const type of ["cancel", "close"]) dialog.addEventListener(type, dismiss);
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    signal.addEventListener("abort", dismiss);
    dialog.showModal();
    // A key that the player was holding for the game must not press the first button.
    dialog.tabIndex = -1;
    dialog.focus();
  });
}
