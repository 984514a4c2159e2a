// Numbers input and sends it in order. Only moves and cancels wait, and never behind anything else.

/** @import { Connection } from "../net/connection.js" */
/** @import { InputType } from "../protocol.js" */

/** Past this many unsent bytes, moves go on merging instead of joining the backlog. */
const BACKLOG_BYTES = 2048;

/** The messages that are tested against what was on the screen. */
const AIMED = /^(Touch(Start|End)|Mouse(Down|Up))$/;
const PRESSES = /^(TouchStart|MouseDown)$/;

export class Outbox {
  /** The server time of the frame that was last drawn. */
  seen = 0;
  /** Whether the latest press is the second of a double tap. */
  again = false;
  /** The `seq` of the newest message. It rises for the life of the page. */
  lastSent = 0;

  #connection;
  /** @type {Map<string, () => void>} */
  #deferred = new Map();
  #scheduled = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {InputType} type
   * @param {object} [fields]
   * @returns {number} The message's `seq`, or 0 if there is no connection.
   */
  send(type, fields) {
    this.flush();
    const seen = AIMED.test(type) ? this.seen : undefined;
    const again = (this.again && PRESSES.test(type)) || undefined;
    const sent = this.#connection.send({ t: type, seq: this.lastSent + 1, seen, again, ...fields });
    return sent ? ++this.lastSent : 0;
  }

  /**
   * Runs `send` at the next animation frame, or before any other message. A later call with the
   * same key replaces it.
   * @param {string} key
   * @param {() => void} send
   * @returns {number} The `seq` that its first message will have.
   */
  defer(key, send) {
    this.#deferred.set(key, send);
    this.#schedule();
    return this.lastSent + 1 + [...this.#deferred.keys()].indexOf(key);
  }

  flush() {
    if (this.#deferred.size === 0) return;
    const waiting = [...this.#deferred.values()];
    this.#deferred.clear();
    for (const send of waiting) send();
  }

  /** Drops what was meant for an earlier connection. */
  restart() {
    this.#deferred.clear();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      if (this.#connection.backlog > BACKLOG_BYTES) this.#schedule();
      else this.flush();
    });
  }
}
