// The list of rooms and their players. Choosing a player watches it.

import { element, tag } from "../devtools/dom.js";

/** @import { Order } from "./main.js" */

/**
 * @typedef {{ seat: number, device: string, display: boolean, status: keyof typeof TONES,
 *   screen: number[], gamepads: string[] }} Player
 * @typedef {{ id: number, code: string, players: Player[] }} Room
 */

const TONES = { live: "pass", hidden: "incomplete", dropped: "fail" };

export class Rooms {
  element = element("nav.rooms", { "aria-label": "Rooms" });

  #order;
  /** @type {Room[]} */
  #rooms = [];

  /** @param {Order} order */
  constructor(order) {
    this.#order = order;
  }

  /**
   * @param {Room[] | undefined} rooms Undefined if they have not changed.
   * @param {{ room: number, seat: number } | null} watching
   */
  show(rooms, watching) {
    this.#rooms = rooms ?? this.#rooms;
    const parts = this.#rooms.flatMap(({ id, code, players }) => [
      tag("h2.eyebrow", `Room ${id}`, code && ` · ${code}`),
      ...players.map((p) => this.#player(id, p, watching?.room === id && watching.seat === p.seat)),
    ]);
    this.element.replaceChildren(...(parts.length ? parts : [tag("h2.eyebrow", "No rooms")]));
  }

  /** @type {(room: number, player: Player, watched: boolean) => HTMLElement} */
  #player(room, { seat, device, display, status, screen, gamepads }, watched) {
    return element(
      "button.player",
      { "aria-pressed": watched, onclick: () => this.#order("watch", { room, seat }) },
      tag("b", `${display ? "Display" : "Player"} ${seat}`),
      tag(`span.chip.${TONES[status]}`, status),
      ...[device, screen.join(" × "), ...gamepads].map((text) => tag("small.muted", text)),
    );
  }
}
