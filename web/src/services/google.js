// Google's Ad Placement API. Its adBreak and adConfig are both a push onto one queue.

import { showSheet } from "./sheet.js";
import { loadScript, unfilled, VendorError } from "./vendor.js";

/** @import { Opener } from "./vendor.js" */

const SCRIPT = "https://pagead2.googlesyndication.com/pagead/js/adsbygoogle.js";
const NO_AD = ["noAdPreloaded", "frequencyCapped", "other"];

/**
 * Asks the player to start a rewarded ad, and resolves with whether they did.
 *
 * Google expects `show` to be called from a click. The tap on the game's own button has ended by
 * the time that the server asks for the ad, so the page needs a tap of its own.
 * @param {() => void} show
 * @param {AbortSignal} signal
 */
async function offerAd(show, signal) {
  const choices = [
    { value: "watch", label: "Watch ad", onTap: show },
    { value: "decline", label: "No thanks" },
  ];
  const text = "Watch it to the end to get your reward.";
  return (await showSheet({ title: "Your ad is ready", text, choices }, signal)) === "watch";
}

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
    showAd: ({ rewarded, vendor, offered, started, signal }) =>
      new Promise((resolve, reject) => {
        if (vendor.sound !== sound) queue().push({ sound: vendor.sound ? "on" : "off" });
        sound = vendor.sound;
        if (!vendor.personalized) queue().requestNonPersonalizedAds = 1;
        let outcome = "";
        const reward = {
          beforeReward: async (/** @type {() => void} */ show) => {
            if (signal.aborted) return;
            offered();
            if (await offerAd(show, signal)) return;
            reject(new VendorError("other", "The player declined the ad."));
          },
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
