// Listens to a page's Web Audio, and makes it as strict as a phone's: audio runs only once it has
// been resumed inside a trusted gesture, and again after each interruption. No `click` ever fires.

const ear = { starts: [], decoded: 0, locked: true, refused: false };
window.ear = ear;
addEventListener("click", (event) => event.stopImmediatePropagation(), true);

window.AudioContext = class extends AudioContext {
  constructor() {
    super();
    ear.context = this;
    ear.analyser = this.createAnalyser();
    ear.analyser.connect(super.destination);
    this.suspend();
  }

  get destination() {
    return ear.analyser;
  }

  get state() {
    return ear.locked ? "suspended" : super.state;
  }

  async resume() {
    const gesture = window.event?.isTrusted && /pointerup|touchend/.test(window.event.type);
    if (ear.refused || (ear.locked && !gesture)) throw new DOMException("", "NotAllowedError");
    ear.locked = false;
    await super.resume();
  }

  async decodeAudioData(data) {
    const clip = await super.decodeAudioData(data);
    ear.decoded++;
    return clip;
  }
};

window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
  start(when, offset) {
    this.record = { seconds: this.buffer.duration, offset, loop: this.loop, stopped: false };
    ear.starts.push(this.record);
    super.start(when, offset);
  }

  stop() {
    this.record.stopped = true;
    super.stop();
  }
};

ear.interrupt = () => {
  ear.locked = true;
  const changed = new Promise((resolve) => ear.context.addEventListener("statechange", resolve));
  ear.context.suspend();
  return changed.then(() => {});
};

/** The loudest sample on its way to the loudspeaker. */
ear.level = () => {
  const samples = new Float32Array(ear.analyser.fftSize);
  ear.analyser.getFloatTimeDomainData(samples);
  return Math.max(...samples.map(Math.abs));
};
