// Reports what the browser tells the page, so that the server can compare it with what the game
// heard. It shares no code with `input/`, which is what is on trial.

/** @import { Client } from "../client.js" */

/**
 * @typedef {object} Entry
 * @property {string} kind
 * @property {number} time
 * @property {number} [id]
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [synthetic]
 * @property {boolean} [delayed]
 */

const REPORT_MS = 250;
/** So many fit in one message. */
const BATCH = 60;
const MOST_KEPT = 1000;
const STORAGE_KEY = `tickwire.lab ${location.pathname}`;

/** A time that still counts on after a reload. */
export const now = (stamp = performance.now()) => performance.timeOrigin + stamp;

export class Witness {
  /** The fingers that are down, oldest first, each with its latest event. @type {Map<number, Entry>} */
  held = new Map();
  /** The latest round trip in milliseconds. @type {number | null} */
  roundTrip = null;
  onchange = () => {};

  #client;
  /** The fingers that the page has let go of, and the browser has yet to. @type {Set<number>} */
  #released = new Set();
  #leaving = false;
  /** What the server has not confirmed. The first has the number `#first`. @type {Entry[]} */
  #entries = [];
  // Starting from the clock puts a page that lost its storage ahead of all earlier numbers.
  #first = Date.now();
  /** The number of the first entry that this connection has not been given. */
  #unsent = 0;
  /** @type {{ seq: number, sentAt: number, next: number }[]} */
  #flights = [];
  /** @type {number[]} */
  #roundTrips = [];

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.#restore();
    this.#watchPointers();
    this.#watchPage();
    client.connection.on("frame", (frame) => this.#confirm(frame.input));
    client.connection.on("lost", () => this.#lose());
    setInterval(() => document.hidden || this.report(), REPORT_MS);
  }

  /** Sends all that is new. With nothing new, it still measures the round trip. */
  report() {
    do {
      const first = this.#unsent;
      const events = this.#entries.slice(first - this.#first).slice(0, BATCH);
      const trips = this.#roundTrips.splice(0, BATCH);
      const seq = this.#client.note("lab.events", { first, events, round_trips: trips });
      if (!seq) return;
      this.#unsent += events.length;
      this.#flights.push({ seq, sentAt: performance.now(), next: this.#unsent });
    } while (this.#unsent < this.#first + this.#entries.length);
  }

  #watchPointers() {
    /** @type {(type: string, listener: (event: any) => unknown) => void} */
    const listen = (type, listener) =>
      addEventListener(type, (e) => Reflect.get(e, "pointerType") === "mouse" || listener(e), true);
    /** @type {(kind: string, event: PointerEvent) => Entry} */
    const entry = (kind, event) => ({
      kind,
      time: now(event.timeStamp),
      id: event.pointerId,
      x: Math.round(event.clientX * 10) / 10,
      y: Math.round(event.clientY * 10) / 10,
      synthetic: !event.isTrusted,
      delayed: !this.#client.live,
    });
    /** @param {Event} event */
    const noneDown = (event) => {
      if (event.isTrusted && this.held.size > 0) this.#endAll("empty", event);
    };

    listen("pointerdown", (event) => {
      if (!this.#client.stage.contains(event.target)) return;
      if (event.isPrimary && event.pointerType === "touch") noneDown(event);
      const down = entry("down", event);
      this.#released.delete(event.pointerId);
      this.held.set(event.pointerId, down);
      this.#write(down);
    });
    listen("pointermove", (event) => {
      const [last, move] = [this.held.get(event.pointerId), entry("move", event)];
      if (last && (last.x !== move.x || last.y !== move.y)) this.held.set(event.pointerId, move);
    });
    for (const kind of ["up", "cancel"]) {
      listen(`pointer${kind}`, (event) => {
        const id = event.pointerId;
        if (this.#forget(id) || this.#released.delete(id)) this.#write(entry(kind, event));
      });
    }
    for (const type of ["touchend", "touchcancel"]) {
      listen(type, (event) => event.touches?.length === 0 && noneDown(event));
    }
  }

  #watchPage() {
    addEventListener("blur", (event) => this.#endAll("blur", event));
    /** @type {(kind: string, event: Event) => void} */
    const leave = (kind, event) => {
      this.#leaving = true;
      this.#endAll(kind, event);
    };
    const comeBack = () => {
      this.#leaving = false;
      storage((area) => area.removeItem(STORAGE_KEY));
    };
    addEventListener("pagehide", (event) => leave("pagehide", event));
    addEventListener("pageshow", comeBack);
    document.addEventListener("visibilitychange", (event) =>
      document.hidden ? leave("hidden", event) : comeBack(),
    );
    /** @param {Event} event */
    const turned = (event) => this.#endAll("rotate", event);
    if (screen.orientation) screen.orientation.addEventListener("change", turned);
    else addEventListener("orientationchange", turned);
    let [width, wide] = [innerWidth, innerWidth > innerHeight];
    addEventListener("resize", (event) => {
      if (innerWidth !== width && innerWidth > innerHeight !== wide) turned(event);
      [width, wide] = [innerWidth, innerWidth > innerHeight];
    });
  }

  /**
   * @param {string} kind
   * @param {{ timeStamp: number }} [event]
   */
  #endAll(kind, event) {
    for (const id of this.held.keys()) {
      this.#forget(id);
      this.#released.add(id);
    }
    this.#write({ kind, time: now(event?.timeStamp), delayed: !this.#client.live });
  }

  /**
   * Writes a finger's last move, and returns whether it was down.
   * @param {number} id
   */
  #forget(id) {
    const last = this.held.get(id);
    if (last?.kind === "move") this.#write(last);
    return this.held.delete(id);
  }

  /** @param {Entry} entry */
  #write(entry) {
    if (this.#entries.length < MOST_KEPT) this.#entries.push(entry);
    // The page may never run again.
    if (this.#leaving) {
      storage((area) => area.setItem(STORAGE_KEY, JSON.stringify([this.#first, this.#entries])));
    }
    // Sending at once would split the cancels that the client is still gathering.
    setTimeout(() => {
      if (this.#unsent < this.#first + this.#entries.length) this.report();
      this.onchange();
    });
  }

  /** @param {number} applied */
  #confirm(applied) {
    const landed = this.#flights.filter((flight) => flight.seq <= applied);
    const newest = landed.at(-1);
    if (!newest) return;
    this.#flights.splice(0, landed.length);
    this.#entries.splice(0, newest.next - this.#first);
    this.#first = newest.next;
    if (document.hidden) return;
    this.roundTrip = Math.round((performance.now() - newest.sentAt) * 10) / 10;
    this.#roundTrips.push(this.roundTrip);
    this.onchange();
  }

  #lose() {
    // Leaving the page closes the socket before we hear of the leaving, which is the true cause.
    setTimeout(() => this.#endAll("offline"));
    for (const entry of this.#entries) entry.delayed = true;
    this.#unsent = this.#first;
    this.#flights = [];
    this.roundTrip = null;
  }

  #restore() {
    storage((area) => {
      const stored = area.getItem(STORAGE_KEY);
      area.removeItem(STORAGE_KEY);
      if (stored) [this.#first, this.#entries] = JSON.parse(stored);
    });
    this.#unsent = this.#first;
    for (const entry of this.#entries) entry.delayed = true;
    // Dated from when loading began, so that a slow reload does not look like time spent away.
    const parted = (this.#entries.at(-1)?.time ?? 0) - performance.timeOrigin;
    this.#endAll("load", { timeStamp: Math.max(0, parted) });
  }
}

/** @param {(area: Storage) => void} use */
function storage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A page that is refused storage loses its seat too, so there is no trial to come back to.
  }
}
