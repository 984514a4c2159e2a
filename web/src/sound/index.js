// Plays along with the server's sounds, and plays its one-off effects.
//
// Nothing is ever queued for later. A sound that could not be heard is picked up at the server's
// position, and an effect that could not be heard on time is dropped.

import { Clips } from "./clips.js";
import { Lateness } from "./lateness.js";
import { Speaker } from "./speaker.js";
import { Voice } from "./voice.js";

/** @import { Client } from "../client.js" */
/** @import { Frame } from "../protocol.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Mix } from "./speaker.js" */

/** An effect that is later than this no longer belongs to what is on the screen. */
const STALE_MS = 400;

/** @param {Client} client */
export function install(client) {
  const speaker = Speaker.open();
  if (!speaker) return;
  const clips = new Clips(speaker.context, client.assets);
  const lateness = new Lateness();
  /** @type {Map<Node, Voice>} */
  const voices = new Map();
  /** The sounds that the frame being applied gave a position, or changed otherwise. */
  const touched = /** @type {Map<Node, boolean>} */ (new Map());

  /** When the frame would have been applied over a healthy link. @param {Frame} frame */
  const dueAt = (frame) => performance.now() - (client.connection.stepped ? 0 : lateness.of(frame));

  /** @type {(node: Node, placed: boolean, due: number) => void} */
  const follow = (node, placed, due) => {
    const voice = voices.get(node) ?? new Voice(speaker, clips);
    voices.set(node, voice);
    voice.follow(node, placed, due);
  };

  const resumeAll = () => {
    for (const voice of voices.values()) voice.resume();
  };

  const updateMute = () => {
    const offline = client.state === "reconnecting" || client.state === "ended";
    speaker.mute(client.muted || document.hidden || offline);
  };

  /** @type {(effect: Mix & { file: string }, frame: Frame) => Promise<void>} */
  const playEffect = async (effect, frame) => {
    const due = dueAt(frame);
    if (!speaker.audible && !speaker.waking) return;
    const [clip] = await Promise.all([clips.load(effect.file), speaker.waking]);
    if (clip && performance.now() - due < STALE_MS) speaker.playEffect(clip, effect);
  };

  client.world.on("created", (node) => node.kind === "sound" && touched.set(node, true));
  client.world.on("changed", (node, fields) => {
    if (node.kind === "sound") touched.set(node, "at" in fields);
  });
  client.world.on("gone", (node) => {
    voices.get(node)?.close();
    voices.delete(node);
  });
  client.on("frame", (frame) => {
    lateness.note(frame);
    for (const [node, placed] of touched) follow(node, placed, dueAt(frame));
    touched.clear();
  });
  client.on("cue:sound.effect", playEffect);
  client.on("welcome", () => {
    lateness.reset();
    clips.fetchEffects();
  });
  client.on("mute", updateMute);
  client.on("state", updateMute);
  document.addEventListener("visibilitychange", updateMute);
  speaker.on("audible", resumeAll);
  clips.on("retry", resumeAll);

  updateMute();
  for (const node of client.world.nodes()) {
    if (node.kind === "sound") follow(node, true, performance.now());
  }
  clips.fetchEffects();
}
