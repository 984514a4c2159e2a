// The CrazyGames SDK, version 3.

import { loadScript } from "./vendor.js";

/** @import { Opener } from "./vendor.js" */

const SCRIPT = "https://sdk.crazygames.com/crazygames-sdk-v3.js";
const SIGNALS = ["gameplayStart", "gameplayStop", "loadingStart", "loadingStop", "happytime"];

/** @type {Opener} */
export async function openCrazyGames(_, mute) {
  const { SDK } = await loadScript(SCRIPT, "CrazyGames");
  await SDK.init();
  // On any other site, every call throws.
  const enabled = SDK.environment === "crazygames" || SDK.environment === "local";
  if (enabled) {
    /** @param {{ muteAudio?: boolean }} settings */
    const obey = (settings) => mute(Boolean(settings.muteAudio));
    obey(SDK.game.settings);
    SDK.game.addSettingsChangeListener(obey);
  }
  return {
    environment: !enabled ? "disabled" : SDK.environment === "local" ? "local" : "portal",
    signals: Object.fromEntries(SIGNALS.map((name) => [name, () => SDK.game[name]()])),
    showAd: ({ rewarded, started }) =>
      new Promise((resolve, reject) => {
        const callbacks = {
          adStarted: started,
          adFinished: () => resolve("viewed"),
          adError: reject,
        };
        Promise.resolve(SDK.ad.requestAd(rewarded ? "rewarded" : "midgame", callbacks)).catch(
          reject,
        );
      }),
  };
}
