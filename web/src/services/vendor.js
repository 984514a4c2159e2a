// What every vendor's adapter is, and what they share.

/**
 * @typedef {{ name: string } & Record<string, any>} Vendor
 *
 * @typedef {object} AdRequest
 * @property {boolean} rewarded
 * @property {Vendor} vendor
 * @property {() => void} offered Tells the server that the player is being asked to start the ad.
 * @property {() => void} started Mutes the game, so call it before the ad makes a sound.
 * @property {AbortSignal} signal
 *
 * @typedef {object} Adapter
 * @property {"local" | "portal" | "disabled"} environment
 * @property {(ad: AdRequest) => Promise<string>} showAd Gives "viewed" or "skipped", or rejects.
 * @property {Record<string, () => unknown>} [signals]
 *
 * @typedef {(vendor: Vendor, mute: (muted: boolean) => void) => Promise<Adapter>} Opener
 */

export class VendorError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /**
   * Whatever a vendor threw, cut to what the server accepts.
   * @param {any} error
   */
  static describe(error) {
    const code = String(error?.code ?? "");
    const message = [...String(error?.message ?? error)].slice(0, 300).join("");
    return {
      code: /^[\w-]{1,40}$/.test(code) ? code : "other",
      message: message.replace(/\p{Surrogate}/gu, "\ufffd"),
    };
  }
}

/** @param {string} message */
export const unavailable = (message) => new VendorError("unavailable", message);

export const unfilled = () => new VendorError("unfilled", "There is no ad to show.");

/**
 * Runs a vendor's script, and returns the global that it defines.
 * @param {string} src
 * @param {string} global
 * @param {Record<string, string>} [attributes] Empty ones are left out.
 * @returns {Promise<any>}
 */
export function loadScript(src, global, attributes = {}) {
  const script = document.createElement("script");
  for (const [name, value] of Object.entries(attributes)) {
    if (value) script.setAttribute(name, value);
  }
  script.src = src;
  return new Promise((resolve, reject) => {
    script.onerror = () => {
      script.remove();
      reject(unavailable(`The script from ${new URL(src).host} is blocked or out of reach.`));
    };
    // An ad blocker may serve an empty script in its place.
    script.onload = (event) =>
      global in window ? resolve(Reflect.get(window, global)) : script.onerror?.(event);
    document.head.append(script);
  });
}
