// Stands in for each vendor's script, at the interface that the vendor documents.
// `vendor.calls` lists what the page asked, and `vendor.ad` holds the callbacks of its last ad.

window.vendor = { calls: [], script: document.currentScript };
const logged = (...names) =>
  Object.fromEntries(names.map((name) => [name, () => void vendor.calls.push(name)]));
const host = new URL(vendor.script.src).host;

if (host === "pagead2.googlesyndication.com") {
  const { requestNonPersonalizedAds } = window.adsbygoogle;
  const push = (request) => {
    vendor.calls.push(request.type ?? `sound ${request.sound}`);
    if (request.type) vendor.ad = request;
    if (!window.silent) request.onReady?.();
  };
  window.adsbygoogle.forEach(push);
  window.adsbygoogle = { push, requestNonPersonalizedAds };
}

if (host === "sdk.crazygames.com") {
  const SDK = {
    environment: "uninitialized",
    async init() {
      SDK.environment = window.site ?? "crazygames";
      if (SDK.environment === "disabled") return;
      SDK.game = {
        ...logged("gameplayStart", "gameplayStop", "loadingStart", "loadingStop", "happytime"),
        settings: { muteAudio: false },
        addSettingsChangeListener: (listener) => (vendor.changeSettings = listener),
      };
      SDK.ad = {
        requestAd(type, callbacks) {
          vendor.calls.push(type);
          vendor.ad = callbacks;
        },
      };
    },
  };
  window.CrazyGames = { SDK };
}

if (host === "game-cdn.poki.com") {
  const pause = (name, onStart) => {
    vendor.calls.push(name);
    return new Promise((end) => (vendor.ad = { onStart, end }));
  };
  window.PokiSDK = {
    ...logged("gameplayStart", "gameplayStop", "gameLoadingFinished"),
    init: () => Promise.reject(new Error("Ads are blocked.")),
    commercialBreak: (onStart) => pause("commercialBreak", onStart),
    rewardedBreak: ({ onStart }) => pause("rewardedBreak", onStart),
  };
}
