// Gives the server's messages, which travel as arrays, their field names.

import { FIELDS, TAGS } from "../protocol.js";
import { unpack } from "./msgpack.js";

/**
 * @param {keyof typeof FIELDS} type
 * @param {any[]} values
 * @returns {any}
 */
const named = (type, values) => Object.fromEntries(FIELDS[type].map((key, i) => [key, values[i]]));

/**
 * @param {ArrayBuffer} data
 * @returns {{ type: (typeof TAGS)[number], message: any }}
 */
export function decodeMessage(data) {
  const [tag, ...values] = unpack(data);
  const type = TAGS[tag];
  const message = named(type, values);
  if (type === "Frame") {
    /** @param {keyof typeof FIELDS} part @param {any[][]} rows */
    const each = (part, rows) => rows.map((row) => named(part, row));
    message.patches = each("Patch", message.patches);
    message.cues = each("Cue", message.cues);
    if (message.stage) {
      message.stage = named("Stage", message.stage);
      message.stage.layers = each("Layer", message.stage.layers);
    }
  }
  return { type, message };
}
