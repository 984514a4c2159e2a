// Carries out the server's tasks: loading a vendor's script, showing an ad, offering a checkout.
//
// The server numbers each task and keeps the time. This side only reports what happened, and
// reports it again after a reconnection.

import { showCheckout } from "./checkout.js";
import { openCrazyGames } from "./crazygames.js";
import { openGoogle } from "./google.js";
import { openPoki } from "./poki.js";
import { openSandbox } from "./sandbox.js";
import { VendorError } from "./vendor.js";

/** @import { Client } from "../client.js" */
/** @import { Adapter, Opener, Vendor } from "./vendor.js" */

/**
 * @typedef {object} Task
 * @property {AbortController} life Aborted when the task ends, by either side's doing.
 * @property {object[]} reports
 */

/** @type {Record<string, Opener>} */
const OPENERS = {
  crazygames: openCrazyGames,
  google: openGoogle,
  poki: openPoki,
  sandbox: openSandbox,
};
const TASKS_REMEMBERED = 64;

/** @param {Client} client */
export function install(client) {
  /** @type {Map<string, Promise<Adapter>>} */
  const adapters = new Map();
  /** @type {Map<number, Task>} */
  const tasks = new Map();
  const silencers = new Set();

  /** @type {(cause: unknown, silent: boolean) => void} */
  const silence = (cause, silent) => {
    if (silent) silencers.add(cause);
    else silencers.delete(cause);
    client.mute(silencers.size > 0);
  };

  /** Opens a vendor once, or again if that failed. @param {Vendor} vendor */
  const adapterOf = (vendor) => {
    let opening = adapters.get(vendor.name);
    if (!opening) {
      opening = OPENERS[vendor.name](vendor, (muted) => silence(vendor.name, muted));
      adapters.set(vendor.name, opening);
      opening.catch(() => adapters.delete(vendor.name));
    }
    return opening;
  };

  /** @type {(body: any, signal: AbortSignal, report: (outcome: string) => void) => Promise<string>} */
  const perform = async (body, signal, report) => {
    if (body.kind === "checkout") {
      client.release();
      return showCheckout(body, signal);
    }
    const adapter = await adapterOf(body.vendor);
    if (body.kind === "start") return adapter.environment;
    signal.throwIfAborted();
    const offered = () => {
      client.release();
      report("offered");
    };
    // An ad may start after the server has given up on it, and must not play over the game's sound.
    const started = () => {
      client.release();
      silence(signal, true);
      report("started");
    };
    signal.addEventListener("abort", () => silence(signal, false));
    return adapter
      .showAd({ rewarded: body.rewarded, vendor: body.vendor, offered, started, signal })
      .finally(() => silence(signal, false));
  };

  client.on("cue:services.task", async (body) => {
    /** @type {Task} */
    const task = { life: new AbortController(), reports: [] };
    tasks.set(body.task, task);
    if (tasks.size > TASKS_REMEMBERED) {
      const ended = [...tasks].find(([, old]) => old.life.signal.aborted);
      if (ended) tasks.delete(ended[0]);
    }
    /** @type {(outcome: string, details?: object) => void} */
    const report = (outcome, details) => {
      if (task.life.signal.aborted) return;
      task.reports.push({ task: body.task, outcome, ...details });
      client.note("services.report", task.reports.at(-1));
    };
    try {
      report(await perform(body, task.life.signal, report));
    } catch (error) {
      report("failed", VendorError.describe(error));
    }
    task.life.abort();
  });
  client.on("cue:services.withdraw", (number) => tasks.get(number)?.life.abort());
  client.on("cue:services.recall", (numbers) => {
    for (const task of numbers) {
      const reports = tasks.get(task)?.reports ?? [{ task, outcome: "lost" }];
      for (const report of reports) client.note("services.report", report);
    }
  });

  /** @type {(vendor: Vendor, signal: string) => void} */
  const tell = (vendor, signal) => {
    adapterOf(vendor)
      .then((adapter) => adapter.signals?.[signal]?.())
      .catch((error) => console.warn(`The portal did not take ${signal}.`, error));
  };
  client.on("cue:services.signal", ({ vendor, signal }) => tell(vendor, signal));
  client.on("cue:services.restore", ({ vendor, signals }) => {
    if (adapters.has(vendor.name)) return;
    adapterOf(vendor);
    for (const signal of signals) tell(vendor, signal);
  });

  const endAll = () => {
    for (const task of tasks.values()) task.life.abort();
    tasks.clear();
  };
  client.on("welcome", (_, resumed) => resumed || endAll());
  client.on("state", (state) => state === "ended" && endAll());
}
