// One websocket at a time: hello, acknowledgements, noticing silence, and coming back.
//
// Events: "welcome" (welcome, resumed), "frame", "problem", "goodbye", and "lost" (explained).

import { Emitter } from "../emitter.js";
import { measureScreen } from "../input/page.js";
import { VERSION } from "../protocol.js";
import { decodeMessage } from "./messages.js";
import { Pace } from "./pace.js";

/** @import { Goodbye, Welcome } from "../protocol.js" */

const ACK_MS = 100;
const BEAT_MS = 250;
const HEARTBEAT_MS = 500;
const OPENING_PATIENCE_MS = 3000;
/** A game's setup may take five seconds, and asking again would open a second room. */
const SETUP_PATIENCE_MS = 6000;
const RETRY_MS = [0, 250, 500, 1000, 2000];
const TAKE_OVER = "tickwire.take_over";

/**
 * Reads a stored token, or first writes it. Private windows and portals may refuse storage.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {string} [value]
 */
function token(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem(key, value);
    return window[area].getItem(key) ?? "";
  } catch {
    return value ?? "";
  }
}

export class Connection extends Emitter {
  /** Whether the present socket has been welcomed. */
  seated = false;
  /** Whether a test moves the server's clock, so that silence means nothing. */
  stepped = false;
  /** The address of the game's own page, even when this page is on another site. */
  server;
  /** The newest of each, for a feature that loads after it came. @type {Welcome | null} */
  welcome = null;
  /** @type {Goodbye | null} */
  goodbye = null;

  /** @type {WebSocket | null} */
  #socket = null;
  #stage;
  #query = new URLSearchParams(location.search);
  #room = this.#query.get("room") ?? "";
  #seatKey;
  #deviceKey;
  #seat = "";
  #device = "";
  #tab;
  #takeOver;
  #cookieSet = false;
  #ended = false;
  #explained = false;
  #failures = 0;
  #retry = 0;
  #silentMs = 0;
  #patienceMs = 0;
  #silenceLimitMs = 0;
  #frame = 0;
  #ackedAt = 0;
  #ackTimer = 0;
  #pace = new Pace();

  /**
   * @param {URL} server
   * @param {HTMLElement} stage
   */
  constructor(server, stage) {
    super();
    this.server = server;
    this.#stage = stage;
    this.#deviceKey = `tickwire.device ${server.host}`;
    this.#seatKey = this.#keyOfSeat(this.#room, this.#query.has("display"));
    const tabKey = `tickwire.tab ${window.name}`;
    const fresh = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#tab = token("sessionStorage", tabKey) || token("sessionStorage", tabKey, fresh);
    this.#takeOver = token("sessionStorage", TAKE_OVER) === this.#seatKey;
    token("sessionStorage", TAKE_OVER, "");
    setInterval(() => this.#beat(), BEAT_MS);
  }

  /** Bytes that have not yet left this device. */
  get backlog() {
    return this.#socket?.bufferedAmount ?? 0;
  }

  /** Connects, unless there is a socket already or the game has ended. */
  open() {
    if (this.#socket || this.#ended) return;
    clearTimeout(this.#retry);
    const seat = this.#seat || token("sessionStorage", this.#seatKey);
    const url = new URL("ws", this.server);
    url.protocol = url.protocol.replace("http", "ws");
    // A proxy in front of several servers routes by these. The token itself stays out of its log.
    if (seat[1] === ".") url.searchParams.set("node", seat[0]);
    if (this.#room) url.searchParams.set("room", this.#room);

    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#frame = this.#silentMs = 0;
    this.#pace = new Pace();
    this.#explained = false;
    // Each failure doubles the wait, so that a slow link gets its first, large frame in the end.
    this.#patienceMs = OPENING_PATIENCE_MS * 2 ** Math.min(this.#failures, 3);
    socket.binaryType = "arraybuffer";
    socket.onmessage = (event) => this.#receive(event.data);
    socket.onclose = () => this.#lose();
    socket.onopen = () => {
      this.#patienceMs += SETUP_PATIENCE_MS;
      this.#write({
        t: "Hello",
        version: VERSION,
        screen: measureScreen(this.#stage),
        device: this.#device || token("localStorage", this.#deviceKey),
        seat,
        room: this.#room,
        display: this.#query.has("display"),
        hidden: document.hidden,
        tab: this.#tab,
        take_over: this.#takeOver,
      });
    };
  }

  /** Closes the socket, and stays closed until `open`. */
  close() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.seated = false;
    this.emit("lost", this.#explained);
  }

  /**
   * @param {object} message
   * @returns {boolean} Whether there was a connection to send it on.
   */
  send(message) {
    return this.seated && this.#write(message);
  }

  forgetSeat() {
    this.#seat = token("sessionStorage", this.#seatKey, "");
  }

  /** Asks for the seat that this device is using in another tab, in place of any that is here. */
  takeOver() {
    if (this.#ended) {
      token("sessionStorage", TAKE_OVER, this.#seatKey);
      return location.reload();
    }
    this.#takeOver = true;
    this.close();
    this.open();
  }

  /**
   * Call this before opening another room's page in this tab. That page then gives up the seat
   * that is held here, and offers no stale one, for which the server would open a new room.
   * @param {string} room
   */
  leaveFor(room) {
    token("sessionStorage", this.#keyOfSeat(room, false), this.seated ? this.#seat : "");
    token("sessionStorage", this.#keyOfSeat(room, true), "");
  }

  /**
   * A tab's iframes share its storage, so only their names can tell two copies of a game apart.
   * @param {string} room
   * @param {boolean} display
   */
  #keyOfSeat(room, display) {
    return `tickwire.seat ${[this.server, room, display, window.name].join(" ")}`;
  }

  /** Has the server keep the device in a cookie too. A page on another site could not use one. */
  async #setCookie() {
    if (this.#cookieSet || this.server.origin !== window.origin) return;
    const request = { method: "POST", body: this.#device, keepalive: true };
    this.#cookieSet = !!(await fetch(new URL("device", this.server), request).catch(() => {}));
  }

  /** @param {object} message */
  #write(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** @param {ArrayBuffer} data */
  #receive(data) {
    this.#silentMs = 0;
    const { type, message } = decodeMessage(data);
    if (type === "Frame") {
      // A stalled server repeats its last frame, whose age says nothing about the link.
      const fresh = message.number !== this.#frame;
      this.#frame = message.number;
      if (fresh && !this.stepped) this.#pace.note(performance.now() - message.time);
      this.#failures = 0;
      this.#patienceMs = this.#silenceLimitMs;
      // Timers crawl in a hidden page, so the frames themselves prompt the acknowledgements.
      if (this.stepped || performance.now() - this.#ackedAt >= ACK_MS) this.#ack();
      else this.#ackTimer ||= setTimeout(() => this.#ack(), ACK_MS);
      this.emit("frame", message);
    } else if (type === "Welcome") {
      const resumed = message.seat === this.#seat;
      this.seated = true;
      this.stepped = message.stepped;
      this.#silenceLimitMs = Math.max(message.silence * 1000, 3 * HEARTBEAT_MS);
      this.#seat = token("sessionStorage", this.#seatKey, message.seat);
      this.#device = token("localStorage", this.#deviceKey, message.device);
      this.#takeOver = false;
      this.#setCookie();
      this.welcome = message;
      this.emit("welcome", message, resumed);
    } else if (type === "Goodbye") {
      this.#ended = message.then !== "reconnect";
      this.#explained = true;
      this.goodbye = message;
      this.emit("goodbye", message);
      this.#lose();
    } else {
      // A game that cannot start has no frames to send until its author fixes it.
      if (this.#frame === 0) this.#patienceMs = Infinity;
      this.emit("problem", message);
    }
  }

  #ack() {
    clearTimeout(this.#ackTimer);
    this.#ackTimer = 0;
    this.#ackedAt = performance.now();
    this.send({ t: "Ack", frame: this.#frame, gap: this.#pace.gap() || undefined });
  }

  // Silence is counted in beats, not by the clock, so a busy or frozen page never blames the link.
  #beat() {
    if (!this.#socket || (this.stepped && this.seated)) return;
    this.#silentMs += BEAT_MS;
    if (this.#silentMs > this.#patienceMs) this.#lose();
    else if (performance.now() - this.#ackedAt >= HEARTBEAT_MS) this.#ack();
  }

  #lose() {
    this.close();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this.open(), wait * (0.5 + Math.random()));
  }
}
