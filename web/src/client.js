// Joins the connection, the retained world and the renderer, and is what a feature is given.
//
// A feature is `<name>/index.js`, exporting `install(client)`. It is imported when a node's
// `feature` or a cue's topic first names it, so some of its nodes may already be in the world.
// A behaviour is `behaviours/<name>.js`, imported likewise when a node's `behaviour` names it.
//
// Events of the client:
//   "state" (state)        connecting, live, reconnecting or ended
//   "welcome" (welcome, resumed), "goodbye" (goodbye), "problem" (problem)
//   "applying" ()          a frame is about to change the world
//   "frame" (frame)        applied to the world; `client.applied` is the last input that it echoes
//   "drawing" (now)        the last moment to change what is drawn
//   "drawn" ()             on the canvas; every node that `renderer.shows` has its `matrix`
//   "cue:<topic>" (body, frame)   a one-off message from the server
//   "pointer" (pointer)    a finger or the left mouse button, inside the browser's own event
//   "wheel" ({ x, y, point, seq }), "keys" (held, seq)
//   "release" ()           everything held was let go: blur, hiding, rotation or a lost link
//   "kind" (name)          a kind of node has loaded
//   "mute" (muted)
// Events of `client.world`: "created" (node), "changed" (node, fields), "gone" (node).
//
// Pointers on `client.stage` or its children reach the game, unless they start inside an element
// marked `data-no-input`. Keys do too, unless typed into a field or their default was prevented.

import { Emitter } from "./emitter.js";
import { Outbox } from "./input/outbox.js";
import { Connection } from "./net/connection.js";
import { Playout } from "./net/playout.js";
import { Assets } from "./render/assets.js";
import { featureOf, KINDS, loadKind } from "./render/kinds.js";
import { Renderer } from "./render/renderer.js";
import { World } from "./render/world.js";

/** @import { Frame, Welcome } from "./protocol.js" */

/**
 * @typedef {object} Pointer
 * @property {"start" | "move" | "end" | "cancel"} phase
 * @property {number | "mouse"} id The browser's pointer id, as the server is told it.
 * @property {number} x On the canvas.
 * @property {number} y
 * @property {number} seq The server has acted on this once `client.applied` reaches it.
 * @property {PointerEvent} [event]
 */

const SOUND = /\.(wav|ogg|oga|opus|mp3)$/i;

export class Client extends Emitter {
  /** @type {"connecting" | "live" | "reconnecting" | "ended"} */
  state = "connecting";
  /** The `seq` of the last input whose effects are in the world. */
  applied = 0;
  muted = false;
  /** The room's time in milliseconds, as a test that steps the clock last told it. */
  steppedTo = 0;
  /** Whether the next press is a test's, and so is no part of a double tap. */
  scripted = false;
  /** Whether a wrong guess is still fading. */
  blending = false;
  /** The pointers whose every sample is sent. @type {Set<Pointer["id"]>} */
  traced = new Set();

  #appliedFrame = 0;
  #lastCue = 0;
  #drawRequested = false;
  /** @type {Map<string, Promise<void>>} */
  #features = new Map();
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /**
   * @param {HTMLElement} stage Holds the canvas.
   * @param {URL} server
   */
  constructor(stage, server) {
    super();
    this.stage = stage;
    this.world = new World();
    this.assets = new Assets(server);
    this.renderer = new Renderer(
      /** @type {HTMLCanvasElement} */ (stage.querySelector("canvas")),
      this.world,
      this.assets,
    );
    this.connection = new Connection(server, stage);
    this.outbox = new Outbox(this.connection);
    this.playout = new Playout((frame) => this.#apply(frame));

    this.assets.on("progress", () => this.redraw());
    this.world.on("kind", (name, defaults) => this.#learn(name, featureOf(defaults)));
    for (const event of ["created", "changed"]) {
      this.world.on(event, ({ solid, draggable, behaviour }) => {
        // A button works without its pressed look, so the first frame does not wait for that.
        const needed = Boolean(draggable || behaviour || this.connection.stepped);
        if (solid || behaviour) this.#install("behaviours/press.js", needed);
        if (behaviour) this.#install(`behaviours/${behaviour}.js`);
      });
    }
    this.connection.on("welcome", (welcome, resumed) => this.#welcome(welcome, resumed));
    this.connection.on("problem", (problem) => this.emit("problem", problem));
    this.connection.on("frame", (frame) => {
      this.playout.add(frame, performance.now(), this.connection.stepped || document.hidden);
      this.redraw();
    });
    this.connection.on("lost", () => {
      this.playout.finish();
      if (this.state === "live") this.#setState("reconnecting");
      this.release();
    });
    this.connection.on("goodbye", (goodbye) => {
      this.emit("goodbye", goodbye);
      if (goodbye.then === "end") this.#setState("ended");
      if (goodbye.then === "reload") location.reload();
    });
  }

  /** Whether input reaches the server. What is done at other times is never replayed. */
  get live() {
    return this.state === "live";
  }

  /**
   * Sends a message to the feature's half on the server.
   * @param {string} topic
   * @param {unknown} [body]
   * @returns {number} Its `seq`, or 0 if there is no connection and it was dropped.
   */
  note(topic, body) {
    return this.outbox.send("Note", { topic, body });
  }

  /** Cancels every finger, and lets go of every key and button. */
  release() {
    this.outbox.send("Release");
    this.emit("release");
  }

  /** @param {boolean} muted */
  mute(muted) {
    this.muted = muted;
    this.emit("mute", muted);
  }

  /** Draws again at the next animation frame. Nothing is drawn unless someone asks. */
  redraw() {
    if (this.#drawRequested) return;
    this.#drawRequested = true;
    requestAnimationFrame(() => this.#draw());
  }

  /**
   * Loads and installs a feature, once.
   * @param {string} name
   */
  feature(name) {
    return this.#install(`${name}/index.js`);
  }

  /** @param {string} path */
  #install(path, needed = true) {
    let loading = this.#features.get(path);
    if (!loading) {
      loading = import(`./${path}`).then((module) => module.install(this));
      loading = needed ? this.#track(loading) : loading.catch(() => {});
      this.#features.set(path, loading);
    }
    return loading;
  }

  /**
   * Loads what a kind of node needs.
   * @param {string} name
   * @param {string} [feature]
   */
  #learn(name, feature) {
    const installed = feature ? this.feature(feature) : Promise.resolve();
    // Any feature but the widgets draws or plays its own kinds.
    if (KINDS.has(name) || (feature && feature !== "ui")) return;
    this.#track(installed.then(() => loadKind(name)).then(() => this.emit("kind", name)));
  }

  /** @param {Promise<void>} loading */
  #track(loading) {
    // A browser never tries a failed module again, so all that can be done is to say so.
    loading.catch(() => this.assets.emit("failed", "part of the game. Reload the page"));
    return this.assets.track(loading);
  }

  /** Resolves once the server has acted on all input so far, and the result is drawn. */
  settled() {
    this.outbox.flush();
    return this.#whenDrawn(() => !this.live || this.applied >= this.outbox.lastSent);
  }

  /**
   * Resolves once this connection's frame of that number is drawn, with all that it needs loaded.
   * @param {number} number
   */
  drawn(number) {
    return this.#whenDrawn(() => this.#appliedFrame >= number);
  }

  /**
   * @param {() => boolean} ready
   * @returns {Promise<void>}
   */
  #whenDrawn(ready) {
    return new Promise((resolve) => {
      const check = () => {
        if (!ready()) return;
        this.#waiting.delete(check);
        resolve();
      };
      this.#waiting.add(check);
      this.redraw();
    });
  }

  /**
   * @param {Welcome} welcome
   * @param {boolean} resumed Whether this page had the same seat before.
   */
  #welcome(welcome, resumed) {
    this.#appliedFrame = 0;
    this.outbox.restart();
    this.playout.interval = welcome.interval * 1000;
    // What an earlier connection had not delivered will never be applied.
    this.applied = this.outbox.lastSent;
    if (!resumed) {
      this.#lastCue = 0;
      this.world.clear();
    }
    this.assets.setVersions(welcome.assets);
    // Audio can be unlocked only inside a touch, so its module must be there for the first one.
    if (this.assets.names.some((name) => SOUND.test(name))) this.feature("sound");
    this.emit("welcome", welcome, resumed);
  }

  /** @param {Frame} frame */
  #apply(frame) {
    this.emit("applying");
    this.world.apply(frame);
    this.applied = Math.max(this.applied, frame.input);
    this.#appliedFrame = frame.number;
    for (const { number, topic, body } of frame.cues) {
      if (number > 0 && number <= this.#lastCue) continue;
      this.#lastCue = number || this.#lastCue;
      this.feature(topic.split(".")[0]).then(() => this.emit(`cue:${topic}`, body, frame));
    }
    this.emit("frame", frame);
  }

  #draw() {
    this.#drawRequested = false;
    const ahead = this.playout.advance(performance.now());
    if (ahead) this.redraw();
    this.emit("drawing", performance.now());
    this.renderer.draw(ahead);
    this.outbox.seen = this.playout.shown;
    this.emit("drawn");
    const loaded = this.assets.pending === 0;
    const current = this.connection.seated && this.#appliedFrame > 0;
    if (current && (loaded || this.state === "reconnecting")) this.#setState("live");
    if (loaded && !this.blending) for (const check of this.#waiting) check();
  }

  /** @param {Client["state"]} state */
  #setState(state) {
    if (state === this.state || this.state === "ended") return;
    this.state = state;
    this.emit("state", state);
    this.redraw();
  }
}
