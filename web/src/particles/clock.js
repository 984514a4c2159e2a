// The room's time as the page shows it, between frames too.

/** @import { Client } from "../client.js" */

/** How fast it follows a link that has become slower, as a share of passing time. */
const DRIFT = 0.05;
/** A frame this late means that the room's clock stood still, and not that the link did. */
const LOST_MS = 2000;

export class RoomClock {
  #client;
  /** Our clock less the room's, by the frames that came soonest. */
  #offset = Infinity;
  #heardAt = 0;
  #stamp = 0;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.hear(client.playout.shown);
    client.on("welcome", () => {
      this.#heardAt = -Infinity;
    });
  }

  /** @param {number} stamp The time of a frame that has just been applied. */
  hear(stamp) {
    const now = performance.now();
    const offset = Math.min(now - stamp, this.#offset + DRIFT * (now - this.#heardAt));
    this.#offset = now - stamp - offset > LOST_MS ? now - stamp : offset;
    this.#heardAt = now;
    this.#stamp = stamp;
  }

  /** In milliseconds. */
  get now() {
    const { connection, steppedTo } = this.#client;
    return connection.stepped ? Math.max(this.#stamp, steppedTo) : performance.now() - this.#offset;
  }
}
