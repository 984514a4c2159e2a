// The Poki SDK, version 2.

import { loadScript, unfilled } from "./vendor.js";

/** @import { Opener } from "./vendor.js" */

const SCRIPT = "https://game-cdn.poki.com/scripts/v2/poki-sdk.js";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @type {Opener} */
export async function openPoki() {
  const sdk = await loadScript(SCRIPT, "PokiSDK");
  // Poki asks that a game go on, signals and all, even when this fails.
  await sdk.init().catch(() => {});
  return {
    environment: LOOPBACK.includes(location.hostname) ? "local" : "portal",
    signals: {
      gameplayStart: () => sdk.gameplayStart(),
      gameplayStop: () => sdk.gameplayStop(),
      loadingStop: () => sdk.gameLoadingFinished(),
      // Poki's guide no longer lists these two.
      loadingStart: () => sdk.gameLoadingStart?.(),
      happytime: () => sdk.happyTime?.(1),
    },
    async showAd({ rewarded, started }) {
      let shown = false;
      const onStart = () => {
        shown = true;
        started();
      };
      if (rewarded && (await sdk.rewardedBreak({ onStart }))) return "viewed";
      if (!rewarded) await sdk.commercialBreak(onStart);
      if (!shown) throw unfilled();
      return rewarded ? "skipped" : "viewed";
    },
  };
}
