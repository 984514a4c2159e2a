// The benchmark's game on Colyseus, with the settings that make it fastest: one timer for each
// room, which patches straight after it ticks; a patch at once on input; no compression.

import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const OBJECTS = Number(process.env.BENCH_OBJECTS);
const STRIDE = Number(process.env.BENCH_STRIDE);
const RADIANS = Math.PI / 180;

Encoder.BUFFER_SIZE = Math.max(8192, OBJECTS * 40);
const Thing = schema({ x: t.float32(), y: t.float32(), rotation: t.float32() }, "Thing");
const State = schema({ marker: t.float32(), things: t.array(Thing) }, "State");

let opened = 0;

class Orbit extends Room {
  onCreate() {
    const things = Array.from({ length: OBJECTS }, () => new Thing({ x: 0, y: 0, rotation: 0 }));
    this.state = new State({ marker: 0 });
    for (const thing of things) this.state.things.push(thing);
    let tick = 0;
    const orbit = () => {
      tick++;
      for (let i = 0; i < OBJECTS; i += STRIDE) {
        const thing = things[i];
        const degrees = (tick + i) % 360;
        thing.x = 400 + 300 * Math.cos(degrees * RADIANS);
        thing.y = 300 + 200 * Math.sin(degrees * RADIANS);
        thing.rotation = degrees;
      }
      this.broadcastPatch();
    };
    // With no interval of its own, a room's clock would still tick 60 times a second.
    const waits = process.env.BENCH_STYLE === "mix" && opened++ % 10 > 0;
    this.setSimulationInterval(waits ? () => {} : orbit, waits ? 60_000 : 1000 / 60);
    this.patchRate = null;
    this.onMessage(0, (_client, x) => {
      this.state.marker = x;
      this.broadcastPatch();
    });
  }
}

const transport = new WebSocketTransport({ perMessageDeflate: false });
const server = new Server({ transport, greet: false });
server.define("orbit", Orbit);
await server.listen(Number(process.argv[2]), "127.0.0.1");
