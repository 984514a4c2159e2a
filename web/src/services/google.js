// Google's Ad Placement API. Its adBreak and adConfig are both a push onto one queue.

import { loadScript, unfilled, VendorError } from "./vendor.js";

/** @import { Opener } from "./vendor.js" */

const SCRIPT = "https://pagead2.googlesyndication.com/pagead/js/adsbygoogle.js";
const NO_AD = ["noAdPreloaded", "frequencyCapped", "other"];

/** @type {Opener} */
export async function openGoogle(account) {
  /** The script may replace the queue, so it is looked up each time. */
  const queue = () => Reflect.get(window, "adsbygoogle");
  Reflect.set(window, "adsbygoogle", queue() ?? []);
  if (!account.personalized) queue().requestNonPersonalizedAds = 1;
  await loadScript(`${SCRIPT}?client=${account.client}`, "adsbygoogle", {
    crossorigin: "anonymous",
    "data-ad-client": account.client,
    "data-admob-interstitial-slot": account.interstitialSlot,
    "data-admob-rewarded-slot": account.rewardedSlot,
    "data-adbreak-test": account.test ? "on" : "",
    "data-tag-for-age-treatment": account.age ? String(account.age) : "",
  });
  await new Promise((onReady) => {
    queue().push({ preloadAdBreaks: "on", sound: account.sound ? "on" : "off", onReady });
  });

  let { sound } = account;
  return {
    environment: "portal",
    showAd: ({ rewarded, vendor, started, signal }) =>
      new Promise((resolve, reject) => {
        if (vendor.sound !== sound) queue().push({ sound: vendor.sound ? "on" : "off" });
        sound = vendor.sound;
        if (!vendor.personalized) queue().requestNonPersonalizedAds = 1;
        let outcome = "";
        const reward = {
          // The game has made its own offer, and the player has taken it.
          beforeReward: (/** @type {() => void} */ show) => signal.aborted || show(),
          adViewed: () => {
            outcome = "viewed";
          },
          adDismissed: () => {
            outcome = "skipped";
          },
        };
        queue().push({
          type: rewarded ? "reward" : "next",
          name: rewarded ? "rewarded" : "interstitial",
          ...(rewarded && reward),
          beforeAd: () => {
            outcome = rewarded ? "skipped" : "viewed";
            started();
          },
          afterAd: () => {},
          adBreakDone: (/** @type {{ breakStatus: string }} */ { breakStatus }) => {
            if (outcome) resolve(outcome);
            else if (NO_AD.includes(breakStatus)) reject(unfilled());
            else reject(new VendorError("other", `Google showed no ad: ${breakStatus}.`));
          },
        });
      }),
  };
}
