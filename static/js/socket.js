// The live feed's connection. Phones kill sockets silently, so this never trusts one for long: it pings,
// and at any doubt connects again from the last event that it saw.

import { reload } from "./reload.js";

const HEARTBEAT_MS = 20_000;
const ANSWER_WITHIN_MS = 4000;
const LONGEST_WAIT_MS = 5000;
const WORDS = { live: "Live", connecting: "Connecting", offline: "Offline, retrying", down: "Database down, retrying" };

const feed = document.getElementById("feed");
const status = document.getElementById("connection");
let socket, deadline, retry;
let failures = 0;
let databaseIsDown = false;

const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

function setState(state) {
  if (status.dataset.state === state) return;
  status.dataset.state = state;
  status.textContent = WORDS[state];
  if (state === "offline") tell("presence", []);
}

function drop() {
  clearTimeout(deadline);
  clearTimeout(retry);
  deadline = null;
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  drop();
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  socket = new WebSocket(`${scheme}://${location.host}${feed.dataset.socket}?after=${feed.dataset.cursor}`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = lost;
  databaseIsDown = false;
  deadline = setTimeout(lost, 2 * ANSWER_WITHIN_MS);
}

function lost() {
  drop();
  // A server with no database says so, and hangs up on a new socket.
  setState(databaseIsDown ? "down" : "offline");
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS) * (1 + Math.random() / 2));
}

function receive(frame) {
  clearTimeout(deadline);
  deadline = null;
  if (frame.reload) {
    drop();
    reload();
  } else if (frame.live) {
    failures = 0;
    databaseIsDown = false;
    setState("live");
    tell("caught-up");
  } else if (frame.down) {
    databaseIsDown = true;
    setState("down");
  } else if (frame.present) {
    tell("presence", frame.present);
  } else {
    feed.dataset.cursor = frame.id;
    tell("news", { ...frame, live: status.dataset.state === "live" && !document.hidden });
  }
}

function check() {
  if (!socket) return connect();
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send("ping");
  deadline ??= setTimeout(lost, ANSWER_WITHIN_MS);
}

// Whatever piled up while the page slept comes as a backlog, with no animation.
function wake() {
  if (document.hidden) return;
  if (status.dataset.state === "live") setState("connecting");
  connect();
}

setInterval(check, HEARTBEAT_MS);
document.addEventListener("saved", check);
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("online", wake);
addEventListener("offline", lost);
connect();
