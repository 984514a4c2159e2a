// The inspector's page. It holds no state of the game's: the server sends whatever has changed.

import { element, tag } from "../devtools/dom.js";
import { decodeMessage } from "../net/messages.js";
import { supplyMissing } from "../older.js";
import { Controls } from "./controls.js";
import { Crash } from "./crash.js";
import { Fingers } from "./fingers.js";
import { Mirror } from "./mirror.js";
import { Rooms } from "./rooms.js";
import { Subscribers } from "./subscribers.js";
import { Timeline } from "./timeline.js";

/** @typedef {(action: string, fields?: object) => void} Order */
/** @typedef {{ room: number, seat: number }} Watched */

const RETRY_MS = 1000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {Watched | null} */
let watching = null;

/** @type {Order} */
const order = (action, fields) => {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ action, ...fields }));
};

const title = tag("span.muted");
const banner = element("p.banner", { role: "alert", hidden: true });
const controls = new Controls(order);
const crash = new Crash(order);
const rooms = new Rooms(order);
const mirror = new Mirror(new URL("..", location.href));
const fingers = new Fingers(order);
const timeline = new Timeline(order);
const subscribers = new Subscribers();

document.body.append(
  tag("header.bar", tag("h1", "Inspector"), title, controls.element),
  banner,
  crash.element,
  tag(
    "main",
    rooms.element,
    element("section.device", { "aria-label": "Mirror" }, mirror.element, fingers.element),
    timeline.element,
    subscribers.element,
  ),
  controls.notice,
);

/** @param {Record<string, any>} news */
function hear(news) {
  if (news.game) {
    title.textContent = news.game.title;
    document.title = `Inspector: ${news.game.title}`;
    mirror.assets.setVersions(news.game.assets);
  }
  if ("watching" in news) watch(news.watching);
  if ("awaited" in news) mirror.showAwaited(news.awaited);
  if ("crash" in news) crash.show(news.crash);
  if (news.rooms || "watching" in news) rooms.show(news.rooms, watching);
  if (news.fingers) for (const part of [mirror, fingers]) part.showFingers(news.fingers);
  if (news.controls) for (const part of [controls, timeline]) part.showControls(news.controls);
  if (news.clock) controls.showClock(news.clock);
  if (news.calls) timeline.add(news.calls);
  if (news.subscribers) subscribers.show(news.subscribers);
  if (news.retired) subscribers.showRetired(news.retired);
  for (const notice of news.notices ?? []) controls.notify(notice);
}

/** @param {Watched | null} next */
function watch(next) {
  // The last events of a room that has ended stay, as they may say why it did.
  if (next && next.room !== watching?.room) timeline.clear();
  watching = next;
  mirror.clear();
  controls.element.disabled = !next;
  if (next) return;
  fingers.showFingers([]);
  subscribers.show({ rows: [], count: 0 });
}

function connect() {
  const url = new URL(`ws${location.search}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" });
  socket.onopen = () => {
    banner.hidden = true;
  };
  socket.onmessage = ({ data }) =>
    typeof data === "string" ? hear(JSON.parse(data)) : mirror.apply(decodeMessage(data).message);
  socket.onclose = () => {
    banner.textContent =
      "The server is not answering. If it was restarted, open the new link that it printed.";
    banner.hidden = false;
    hear({ watching: null, awaited: null, rooms: [] });
    setTimeout(connect, RETRY_MS);
  };
}

supplyMissing();
connect();
