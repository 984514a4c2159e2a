// The one mechanism behind every behaviour that a page shows before the server has heard of it.
//
// What is shown is always the server's last state, with the inputs that it has not yet answered
// played over it. So the server has the last word, and a wrong guess cannot outlive its answer.
// When an answer moves the result, the difference fades out instead of jumping.

/** @import { Client } from "../client.js" */
/** @import { Frame } from "../protocol.js" */
/** @import { Node } from "../render/world.js" */

/** @typedef {Record<string, any>} State */

/**
 * @typedef {object} Behaviour
 * @property {(node: Node) => State} read A new copy of the server's state.
 * @property {(node: Node, state: State | null) => void} show Null gives the node back to the server.
 * @property {Record<string, number>} [blended] The numbers whose corrections fade, each with the
 *   least difference that can be seen.
 * @property {(node: Node, state: State) => boolean} [moving] Whether time alone changes a state.
 * @property {(node: Node, state: State, seconds: number) => void} [advance] Lets that time pass.
 */

/** @typedef {{ seq: number, time: number, change: (state: State) => unknown }} Input */

/** A correction is about two thirds done after this long. */
const BLEND_MS = 60;
/** On a stalled link, things stop this far ahead of the server. */
const MOST_LEAD_MS = 750;
/** How much one input's timing counts toward the average, and how far off starts a new average. */
const SAMPLE_WEIGHT = 0.1;
const NEW_ROUTE_MS = 120;

export class Prediction {
  /** @type {Input[]} */
  inputs = [];
  /** What is added to the numbers that are shown. @type {Record<string, number>} */
  error = {};
  /** Where it stood just before the frame that is being applied. @type {State | null} */
  before = null;

  /**
   * @param {Node} node
   * @param {Behaviour} behaviour
   */
  constructor(node, behaviour) {
    this.node = node;
    this.behaviour = behaviour;
  }

  /** Whether the server's own state is changing with time. */
  get moving() {
    return this.behaviour.moving?.(this.node, this.behaviour.read(this.node)) ?? false;
  }

  /**
   * @param {number} now
   * @param {number} since The time, by our clock, that the server's state stands for, or NaN.
   */
  at(now, since) {
    const { node, behaviour, inputs } = this;
    const state = behaviour.read(node);
    let time = Math.max(now - MOST_LEAD_MS, Number.isNaN(since) ? (inputs[0]?.time ?? now) : since);
    /** @param {number} until */
    const advance = (until) => {
      if (until > time) behaviour.advance?.(node, state, (until - time) / 1000);
      time = Math.max(time, until);
    };
    for (const input of inputs) {
      advance(input.time);
      input.change(state);
    }
    advance(now);
    return state;
  }

  /**
   * Keeps what is shown where it was, though the state has jumped.
   * @param {State} before
   * @param {State} after
   */
  correct(before, after) {
    for (const name in this.behaviour.blended) {
      this.error[name] = (this.error[name] ?? 0) + (before[name] - after[name] || 0);
    }
  }

  /**
   * @param {number} milliseconds
   * @returns {boolean} Whether any of the correction is left.
   */
  fade(milliseconds) {
    for (const [name, least] of Object.entries(this.behaviour.blended ?? {})) {
      this.error[name] *= Math.exp(-milliseconds / BLEND_MS);
      if (!(Math.abs(this.error[name]) >= least)) delete this.error[name];
    }
    return Object.keys(this.error).length > 0;
  }
}

export class Predictions {
  #client;
  /** @type {Set<Prediction>} */
  #all = new Set();
  /** Our clock when an input is made, less the server's when it is applied. */
  #lag = NaN;
  #serverTime = 0;
  #shownAt = 0;
  #frameAt = 0;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.on("applying", () => this.#remember());
    client.on("frame", (frame) => this.#reconcile(frame));
    client.on("drawing", (now) => this.#show(now));
    client.on("welcome", () => {
      this.#lag = NaN;
    });
  }

  /**
   * Shows what an input does at once. `change` is run again on each new state from the server,
   * until that has answered `seq`.
   * @param {Node} node
   * @param {Behaviour} behaviour
   * @param {number} seq
   * @param {Input["change"]} change
   */
  input(node, behaviour, seq, change) {
    const prediction = this.#find(node, behaviour) ?? new Prediction(node, behaviour);
    this.#all.add(prediction);
    prediction.inputs.push({ seq, time: performance.now(), change });
    this.#client.redraw();
  }

  /**
   * The state that the server will have when it hears of an input made now.
   * @param {Node} node
   * @param {Behaviour} behaviour
   */
  state(node, behaviour) {
    return this.#find(node, behaviour)?.at(performance.now(), this.#since) ?? behaviour.read(node);
  }

  /**
   * Takes back the unanswered inputs, which the server is going to ignore.
   * @param {Node} node
   * @param {Behaviour} behaviour
   */
  withdraw(node, behaviour) {
    const [prediction, before] = [this.#find(node, behaviour), this.state(node, behaviour)];
    prediction?.inputs.splice(0);
    prediction?.correct(before, this.state(node, behaviour));
  }

  /** While a test steps the server's clock, ours says nothing about it. */
  get #since() {
    return this.#client.connection.stepped ? NaN : this.#serverTime + this.#lag;
  }

  /**
   * @param {Node} node
   * @param {Behaviour} behaviour
   */
  #find(node, behaviour) {
    for (const each of this.#all)
      if (each.node === node && each.behaviour === behaviour) return each;
  }

  /** @param {Prediction} prediction */
  #isAhead({ inputs, moving }) {
    return inputs.length > 0 || (moving && !Number.isNaN(this.#since));
  }

  #remember() {
    this.#frameAt = performance.now();
    for (const each of this.#all) {
      each.before = this.#isAhead(each) ? each.at(this.#frameAt, this.#since) : null;
    }
  }

  /** @param {Frame} frame */
  #reconcile(frame) {
    const { applied } = this.#client;
    this.#serverTime = frame.time;
    for (const each of this.#all) {
      const answered = each.inputs.filter(({ seq }) => seq === applied).pop();
      if (answered) this.#time(answered.time - frame.time);
      each.inputs = each.inputs.filter(({ seq }) => seq > applied);
    }
    for (const each of this.#all) {
      if (each.before) each.correct(each.before, each.at(this.#frameAt, this.#since));
    }
  }

  /**
   * Jitter is averaged out, or it would shake whatever is moving.
   * @param {number} lag
   */
  #time(lag) {
    const surprise = lag - this.#lag;
    this.#lag = Math.abs(surprise) < NEW_ROUTE_MS ? this.#lag + SAMPLE_WEIGHT * surprise : lag;
  }

  /** @param {number} now */
  #show(now) {
    const client = this.#client;
    // Nothing is drawn while all is still, and that time must not count toward a new correction.
    const elapsed = Math.min(now - this.#shownAt, BLEND_MS / 2);
    this.#shownAt = now;
    client.blending = false;
    for (const each of this.#all) {
      const { node, behaviour } = each;
      const blending = each.fade(elapsed);
      if (node.scene.nodes.get(node.id) !== node || !(blending || this.#isAhead(each))) {
        this.#all.delete(each);
        behaviour.show(node, null);
        continue;
      }
      const state = each.at(now, this.#since);
      if (blending || each.moving || behaviour.moving?.(node, state)) client.redraw();
      for (const name in each.error) state[name] += each.error[name];
      behaviour.show(node, state);
      client.blending ||= blending;
    }
  }
}

/** @type {WeakMap<Client, Predictions>} */
const made = new WeakMap();

/** @param {Client} client */
export function predictionsOf(client) {
  const predictions = made.get(client) ?? new Predictions(client);
  made.set(client, predictions);
  return predictions;
}
