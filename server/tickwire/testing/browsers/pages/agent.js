// Carries out a test's scripts in this page. The gateway puts it in each page that it serves, where
// it runs before the client does.

/**
 * @param {object} settings
 * @param {string} [settings.line] The path of the socket to the test.
 * @param {string} [settings.device] The token of the device that this page is to be.
 * @param {{ ratio: number, insets: number[] }} [settings.screen] Given to a page in a frame, which
 *   stands for a whole device.
 * @param {boolean} [settings.driven] Whether Playwright drives the page, so that it needs no line.
 */
// biome-ignore lint/correctness/noUnusedVariables: the gateway adds the call
function tickwireAgent({ line, device, screen, driven }) {
  const RETRY_MS = 250;
  const SLEEP_MS = 3000;
  const name = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

  if (device) localStorage.setItem(`tickwire.device ${location.host}`, device);
  if (screen) standForDevice(screen);
  if (driven) return;

  const tab = sessionStorage.getItem("tickwire.agent") ?? name();
  sessionStorage.setItem("tickwire.agent", tab);
  const url = new URL(line, location.href);
  url.protocol = "ws:";
  url.searchParams.set("tab", tab);
  url.searchParams.set("load", name());

  let socket = null;
  let leaving = false;
  let last = { id: 0, answer: null };
  const unsent = [];

  function send(text) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(text);
    else unsent.push(text);
  }

  async function run({ id, script, argument }) {
    try {
      // biome-ignore lint/security/noGlobalEval: running the test's scripts is the whole job
      const value = window.eval(script);
      const result = await (typeof value === "function" ? value(argument) : value);
      return JSON.stringify({ id, value: result });
    } catch (error) {
      return JSON.stringify({ id, error: describe(error) });
    }
  }

  function hear(message) {
    if (message.go) {
      leaving = true;
      return location.replace(message.go);
    }
    // A script is asked for again if the socket died before its answer, and must not run twice.
    if (message.id !== last.id) last = { id: message.id, answer: run(message) };
    last.answer.then(send);
  }

  function connect() {
    if (leaving) return;
    const before = socket;
    const mine = new WebSocket(url);
    socket = mine;
    before?.close();
    mine.onmessage = (event) => hear(JSON.parse(event.data));
    mine.onopen = () => {
      document.documentElement.dataset.agent = "connected";
      for (const text of unsent.splice(0)) send(text);
    };
    mine.onclose = () => {
      if (socket !== mine || leaving) return;
      document.documentElement.dataset.agent = "lost";
      setTimeout(() => socket === mine && connect(), RETRY_MS);
    };
  }

  // Safari and Firefox leave the message out of the stack.
  function describe(error) {
    const stack = String(error?.stack ?? "");
    return stack.includes(String(error)) ? stack : `${error}\n${stack}`.trim();
  }

  function standForDevice({ ratio, insets: [left, top, right, bottom] }) {
    Object.defineProperty(window, "devicePixelRatio", { value: ratio, configurable: true });
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = `#insets { padding: ${top}px ${right}px ${bottom}px ${left}px }`;
    // Frames take the focus from each other, which separate devices never do.
    const keepFocus = (event) => event.isTrusted && event.stopImmediatePropagation();
    addEventListener("blur", (event) => event.target === window && keepFocus(event), true);
  }

  const report = (error) => send(JSON.stringify({ uncaught: describe(error) }));
  addEventListener("error", (event) => event.error && report(event.error));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("DOMContentLoaded", connect);

  // After a phone has slept, its socket can be dead and still say that it is open.
  document.addEventListener("visibilitychange", (event) => {
    if (event.isTrusted && !document.hidden) connect();
  });
  let awake = Date.now();
  setInterval(() => {
    if (Date.now() - awake > SLEEP_MS) connect();
    awake = Date.now();
  }, SLEEP_MS / 3);
}
