/** Named events with plain arguments. */
export class Emitter {
  /** @type {Map<string, Function[]>} */
  #listeners = new Map();

  /**
   * @param {string} name
   * @param {(...args: any[]) => unknown} listener
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /**
   * A listener that throws is reported, and cannot keep input or frames from the others.
   * @param {string} name
   * @param {...unknown} args
   */
  emit(name, ...args) {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(...args);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
