// Keeps the page current by changing only what differs, so that scrolling, focus and open details stay.
"use strict";

const PERIOD_MILLIS = 2000;
const PATIENCE_MILLIS = 5000;
const LOG_PIECE_BYTES = 1 << 20;
const MOST_LOG_BYTES = 8 << 20;

const live = document.getElementById("live");
const stale = document.getElementById("stale");
let paused = false;
let trouble = null;
let updatedAt = new Date();

function copyAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

// Not node.id: a form's field of that name would stand in for it.
function keyOf(node) {
  return node.nodeName + " " + (node.getAttribute?.("id") ?? node.getAttribute?.("data-key") ?? "");
}

// A node is only ever changed into one with the same key. Those without one are paired in order.
function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(shown, fresh);
  const unpaired = new Map();
  for (const child of [...shown.childNodes].reverse()) {
    if (!unpaired.has(keyOf(child))) unpaired.set(keyOf(child), []);
    unpaired.get(keyOf(child)).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    // The white space between elements must not make an element move, which would reset its scrolling.
    const match = child.nodeValue?.trim() === "" ? null : unpaired.get(keyOf(child))?.pop();
    if (match) update(match, child);
    return match ?? child;
  });
  for (const left of [...unpaired.values()].flat()) left.remove();
  let next = shown.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else shown.insertBefore(child, next);
  }
}

function showEndOfLog() {
  const box = document.querySelector("#log[data-follows] .log");
  if (box) box.scrollTop = box.scrollHeight;
}

function isAtEndOfLog() {
  const box = document.querySelector(".log");
  return box.scrollHeight - box.scrollTop - box.clientHeight < 4;
}

// A log that is followed grows at its end, so that what is being read stays where it is.
function logToExtend() {
  const log = document.querySelector("#log[data-follows]");
  return log && (log.dataset.end - log.dataset.start < MOST_LOG_BYTES || !isAtEndOfLog()) ? log : null;
}

function extend(log, fresh) {
  const following = isAtEndOfLog();
  const text = fresh.querySelector("code").textContent;
  // A log that has become shorter was replaced.
  if (Number(fresh.dataset.end) < Number(log.dataset.end)) location.reload();
  if (text) log.querySelector("code").append(text);
  log.dataset.end = fresh.dataset.end;
  update(log.querySelector(".pager"), fresh.querySelector(".pager"));
  if (following) showEndOfLog();
}

// Text that is selected is about to be copied.
function isHeld() {
  return paused || !getSelection().isCollapsed;
}

function showState() {
  const state = isHeld() ? "Paused" : (trouble?.state ?? "Live");
  live.textContent = state;
  live.className = state === "Paused" ? "idle" : trouble ? "bad" : "busy";
  stale.hidden = !trouble;
  const text = trouble ? `${trouble.text} This is how things stood at ${updatedAt.toLocaleTimeString()}.` : "";
  if (stale.textContent !== text) stale.textContent = text;
}

async function fetchPage(log) {
  const query = new URLSearchParams(location.search);
  if (log) {
    query.set("shownFrom", log.dataset.start);
    query.set("offset", log.dataset.end);
    query.set("byteLength", LOG_PIECE_BYTES);
  }
  const warning = setTimeout(() => {
    trouble = { state: "No answer", text: "The server is not answering." };
    showState();
  }, PATIENCE_MILLIS);
  try {
    // Not location.href: fetch refuses an address that holds a password.
    const response = await fetch(`${location.origin}${location.pathname}?${query}`);
    const text = await response.text();
    if (!response.ok) return { trouble: { state: response.status === 404 ? "Gone" : "Stale", text: text.trim() } };
    const page = new DOMParser().parseFromString(text, "text/html");
    const instance = page.body.dataset.instance;
    return instance && instance !== document.body.dataset.instance
      ? { trouble: { state: "Gone", text: "Another process has this address now. Reload to see it." } }
      : { page };
  } catch {
    return { trouble: { state: "Offline", text: "The server cannot be reached." } };
  } finally {
    clearTimeout(warning);
  }
}

function showPage(page, log) {
  const focused = document.activeElement;
  if (log) {
    extend(log, page.getElementById("log"));
  } else {
    update(document.querySelector("main"), page.querySelector("main"));
    showEndOfLog();
  }
  // Moving a row takes the focus from it.
  if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  updatedAt = new Date();
}

async function refresh() {
  if (!isHeld() && !document.hidden) {
    const log = logToExtend();
    const answer = await fetchPage(log);
    trouble = answer.trouble ?? null;
    if (answer.page && (!answer.page.body.dataset.instance || answer.page.title !== document.title)) {
      return location.reload();
    }
    if (answer.page && !isHeld()) showPage(answer.page, log);
    showState();
  }
  setTimeout(refresh, PERIOD_MILLIS);
}

// The token becomes the browser's password for this host and port. A cookie would also be sent to
// the other ports of the host, where other users may listen.
function signIn() {
  const query = new URLSearchParams(location.search);
  const next = new URL(query.get("next") ?? "/", location.origin);
  const request = new XMLHttpRequest();
  request.open("GET", "/session", true, "token", query.get("token"));
  request.onloadend = () =>
    location.replace(request.status !== 200 ? "/session" : next.origin === location.origin ? next.href : "/");
  request.send();
}

document.addEventListener("submit", (event) => {
  if (!confirm(event.target.dataset.confirm)) event.preventDefault();
});
if (location.pathname === "/login") {
  signIn();
} else if (document.body.dataset.instance) {
  live.addEventListener("click", () => {
    paused = !paused;
    showState();
  });
  document.addEventListener("selectionchange", showState);
  live.hidden = false;
  showState();
  showEndOfLog();
  setTimeout(refresh, PERIOD_MILLIS);
}
