// Real websocket clients for either server. Each line on standard input is an order, and is
// answered with one line of JSON. The process ends when its input does.
//
// A client that decodes uses that server's own client code, and checks every moving object.

import { createInterface } from "node:readline";
import { Client } from "@colyseus/sdk";
import WebSocket from "ws";

const { side, port, web, objects, stride, seats, decoding } = JSON.parse(process.argv[2]);
const { decodeMessage } = await import(`${web}/net/messages.js`);
const { World } = await import(`${web}/render/world.js`);
const { POSITION_STEPS, ROTATION_STEPS, VERSION } = await import(`${web}/protocol.js`);

const blank = () => ({ frames: 0, bytes: 0, checked: 0, wrong: 0, latencies: [] });
let tally = blank();

/** @param {number} bytes */
function count(bytes) {
  tally.frames++;
  tally.bytes += bytes;
}

/** @param {(index: number) => { x: number, y: number, rotation: number }} poseOf */
function check(poseOf) {
  if (!stride || poseOf(0).x === 0) return; // Nothing has moved yet.
  const tick = Math.round(poseOf(0).rotation);
  for (let i = 0; i < objects; i += stride) {
    const { x, y, rotation } = poseOf(i);
    const angle = ((tick + i) * Math.PI) / 180;
    const turned = Math.abs(Math.sin((rotation * Math.PI) / 360 - angle / 2));
    const off = Math.hypot(x - 400 - 300 * Math.cos(angle), y - 300 - 200 * Math.sin(angle));
    tally.checked++;
    if (!(off <= 1 / 8 && turned < 0.001)) tally.wrong++;
  }
}

/** Times one input at a time, from its sending to the decoded frame that shows it. */
class Probe {
  x = 0;
  sentAt = 0;

  /** @param {(x: number) => void} send */
  constructor(send) {
    this.send = send;
  }

  poke() {
    if (this.sentAt) return;
    this.x = (this.x % 700) + 1;
    this.sentAt = performance.now();
    this.send(this.x);
  }

  /** @param {number} x */
  saw(x) {
    if (!this.sentAt || x !== this.x) return;
    tally.latencies.push(performance.now() - this.sentAt);
    this.sentAt = 0;
  }
}

/** @type {(room: string, decodes: boolean) => Promise<{ room: string, probe: Probe }>} */
async function joinColyseus(id, decodes) {
  const sdk = new Client(`ws://127.0.0.1:${port}`);
  const room = await (id ? sdk.joinById(id) : sdk.create("orbit"));
  const probe = new Probe((x) => room.send(0, x));
  const decode = room.connection.events.onmessage;
  room.connection.events.onmessage = (event) => {
    count(event.data.byteLength);
    if (!decodes) return;
    decode(event);
    if (!room.state?.things?.length) return;
    probe.saw(room.state.marker);
    check((i) => room.state.things[i]);
  };
  return { room: room.roomId, probe };
}

/** @type {(room: string, decodes: boolean) => Promise<{ room: string, probe: Probe }>} */
function joinTickwire(room, decodes) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { perMessageDeflate: false });
  const send = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
  const world = new World();
  let [seq, frame, ackedAt, nodes] = [0, 0, 0, []];
  // The lift is a second message, which Colyseus is spared.
  const probe = new Probe((x) => {
    send({ t: "TouchStart", seq: ++seq, id: 1, x, y: 1 });
    setTimeout(() => send({ t: "TouchEnd", seq: ++seq, id: 1, x, y: 1 }), 30);
  });
  // As the page does: ten times a second while frames come, and about twice with none.
  const ackAfter = (/** @type {number} */ ms) => {
    if (frame === 0 || performance.now() - ackedAt < ms) return;
    ackedAt = performance.now();
    send({ t: "Ack", frame });
  };
  setInterval(() => ackAfter(500), 250);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => send({ t: "Hello", version: VERSION, room });

  return new Promise((resolve, reject) => {
    let welcomed = false;
    socket.onerror = reject;
    socket.onmessage = ({ data }) => {
      if (!welcomed) {
        const { type, message } = decodeMessage(data);
        welcomed = type === "Welcome";
        return welcomed ? resolve({ room: message.room, probe }) : reject(message);
      }
      count(data.byteLength);
      frame++;
      if (decodes) {
        world.apply(decodeMessage(data).message);
        if (nodes.length === 0) nodes = [...world.nodes()].filter((node) => node.size);
        probe.saw(nodes[0].x);
        check(nodes[0].kind === "batch" ? rowsOf(nodes[0]) : (i) => nodes[i + 1]);
      }
      ackAfter(100);
    };
  });
}

/** @param {any} batch */
function rowsOf(batch) {
  const [xy, turns] = [new Int16Array(batch.positions.steps), new Int16Array(batch.rotations ?? 0)];
  return (/** @type {number} */ i) => ({
    x: xy[2 * i] / POSITION_STEPS,
    y: xy[2 * i + 1] / POSITION_STEPS,
    rotation: (turns[i] * 360) / ROTATION_STEPS,
  });
}

const join = side === "colyseus" ? joinColyseus : joinTickwire;
/** @type {Probe[]} */
const probes = [];

for await (const line of createInterface({ input: process.stdin })) {
  const { rooms = 0, poke = false } = JSON.parse(line);
  for (let opened = 0; opened < rooms; opened++) {
    let room = "";
    for (let seat = 0; seat < seats; seat++) {
      const joined = await join(room, probes.length < decoding);
      room = joined.room;
      probes.push(joined.probe);
    }
  }
  // An interval that is no multiple of a tick, so that inputs land all over it.
  for (const probe of poke ? probes : []) setInterval(() => probe.poke(), 90 + Math.random() * 20);
  console.log(JSON.stringify(tally));
  tally = blank();
}
process.exit();
