// Shows the state of the connection, loading progress, and errors during development.

/** @import { Client } from "./client.js" */

const NOTICE_MS = 6000;
/** The goodbyes after which `rooms/` offers a way on, in place of "Start again". */
const ROOM_ENDINGS = /^(no_room|guessing|room_full|locked|kicked|replaced)$/;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {Client} client */
export function showStatus(client) {
  const text = find("#cover-text");
  const progress = /** @type {HTMLProgressElement} */ (find("#progress"));
  const notice = find("#notice");
  let standing = "";
  let noticeTimer = 0;

  const showNotice = () => {
    notice.textContent = client.state === "reconnecting" ? "Reconnecting…" : standing;
    notice.hidden = !notice.textContent;
  };

  /** @param {string} message */
  const notify = (message) => {
    standing = message;
    clearTimeout(noticeTimer);
    if (message) noticeTimer = setTimeout(notify, NOTICE_MS, "");
    showNotice();
  };

  /** @type {Promise<boolean>=} */
  let rooms;
  // Unlike a feature, these controls are not worth holding up the game for.
  const loadRooms = () => {
    rooms ??= import("./rooms/index.js")
      .then((module) => module.install(client))
      .then(() => true)
      .catch(() => {
        notify("Could not load the room's controls. Reload the page.");
        return false;
      });
    return rooms;
  };

  client.on("state", (state) => {
    document.documentElement.dataset.tickwire = state;
    showNotice();
  });
  client.on("welcome", (welcome) => {
    if (welcome.title) document.title = welcome.title;
    text.textContent = "Loading…";
    if (welcome.notice) notify(welcome.notice);
    if (welcome.room) loadRooms();
    // A test's screenshot must not depend on when they arrive.
    if (rooms && welcome.stepped) client.assets.track(rooms);
  });
  client.on("goodbye", async (goodbye) => {
    text.textContent = goodbye.message;
    const offered = ROOM_ENDINGS.test(goodbye.reason) && (await loadRooms());
    find("#restart").hidden = offered || goodbye.then !== "end";
  });
  client.connection.on("lost", (/** @type {boolean} */ explained) => {
    if (!explained) text.textContent = "Cannot reach the server. Trying again…";
  });
  client.assets.on("progress", () => {
    progress.value = 1 - client.assets.pending / client.assets.requested;
  });
  client.assets.on("failed", (name) => notify(`Could not load ${name}.`));
  client.on("problem", (problem) => {
    text.textContent = "Waiting for the next save…";
    import("./problem.js").then(
      (module) => module.showProblem(problem),
      () => notify(problem.title),
    );
  });

  find("#restart").addEventListener("click", () => {
    client.connection.forgetSeat();
    // The room in the address may be the very thing that has ended.
    const url = new URL(location.href);
    url.searchParams.delete("room");
    url.hash = "";
    location.replace(url);
  });
}
