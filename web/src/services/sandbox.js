// The test ad, which stands in for every vendor's.

import { showSheet } from "./sheet.js";
import { VendorError } from "./vendor.js";

/** @import { Opener } from "./vendor.js" */

/** @type {Opener} */
export async function openSandbox() {
  return {
    environment: "local",
    async showAd({ rewarded, started, signal }) {
      started();
      const choices = [
        { value: "viewed", label: "Watch to the end" },
        { value: "failed", label: "Fail midway" },
        { value: "skipped", label: "Close early" },
      ];
      const title = rewarded ? "Rewarded ad" : "Ad break";
      const text = "Choose how it ends.";
      const outcome = await showSheet({ badge: "Test ad", title, text, choices }, signal);
      if (outcome === "failed") throw new VendorError("other", "The test ad failed midway.");
      return outcome;
    },
  };
}
