// Keeps the page current by changing only what differs, so that scrolling, focus and open details stay.
"use strict";

const PERIOD_MILLIS = 2000;
const live = document.getElementById("live");
let paused = false;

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
  return node.getAttribute?.("id");
}

function counterpart(fresh, from) {
  let shown = from;
  while (keyOf(fresh) && shown && keyOf(shown) !== keyOf(fresh)) shown = shown.nextSibling;
  return shown && shown.nodeName === fresh.nodeName && keyOf(shown) === keyOf(fresh) ? shown : null;
}

function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(shown, fresh);
  let next = shown.firstChild;
  const dropUntil = (kept) => {
    while (next !== kept) {
      const stale = next;
      next = next.nextSibling;
      stale.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    const match = counterpart(child, next);
    if (match) {
      dropUntil(match);
      update(match, child);
      next = match.nextSibling;
    } else {
      shown.insertBefore(child, next);
    }
  }
  dropUntil(null);
}

function show(state) {
  live.textContent = state;
  live.className = state.toLowerCase();
}

// Text that is selected is about to be copied.
function isHeld() {
  return paused || document.hidden || !getSelection().isCollapsed;
}

async function refresh() {
  try {
    if (isHeld()) return;
    // Not location.href: fetch refuses an address that holds a password.
    const response = await fetch(location.origin + location.pathname + location.search);
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (isHeld()) return;
    update(document.querySelector("main"), fresh.querySelector("main"));
    show("Live");
  } catch {
    show("Offline");
  } finally {
    setTimeout(refresh, PERIOD_MILLIS);
  }
}

live.addEventListener("click", () => {
  paused = !paused;
  show(paused ? "Paused" : "Live");
});
document.addEventListener("submit", (event) => {
  if (!confirm(event.target.dataset.confirm)) event.preventDefault();
});
live.hidden = false;
show("Live");
setTimeout(refresh, PERIOD_MILLIS);
