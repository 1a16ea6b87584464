// Connects a screen to its anywidget model, and keeps what the person has done in it.

import { saveStoppedWidgetsToo, watchKernel } from "./kernel.js";
import { mount } from "./screen.js";

const POLL_MILLISECONDS = 1000;
// What was typed into widgets whose Python had stopped, for those that replace them.
const rescued = {};

// The model's copy is saved with the notebook. The tab's copy outlives a reload.
function memoryOf(model) {
  const key = `minimax-edu ${model.get("_id")}`;
  const inTab = (use) => {
    try {
      return use(sessionStorage);
    } catch {
      return null; // a sandboxed frame has no storage
    }
  };
  let kept = JSON.parse(inTab((storage) => storage.getItem(key))) ?? model.get("_kept");
  const keep = (news) => {
    kept = { ...kept, ...news };
    model.set("_kept", kept); // not sent yet, since a step must not wait for the kernel
    inTab((storage) => storage.setItem(key, JSON.stringify(kept)));
  };
  return { keep, read: () => kept };
}

async function render({ model, el }) {
  const trouble = await watchKernel(model);
  const memory = memoryOf(model);
  let waiting;

  function stopWaiting(notice) {
    clearInterval(waiting);
    screen.root.classList.remove("mm-busy");
    screen.showNotice(notice);
  }

  function noteWork() {
    screen.holdsWork = true;
    model.widget_manager?.setDirty?.(); // so that Jupyter saves it
  }

  function tell(message, aimed) {
    if (trouble()) return stopWaiting({ text: trouble() });
    if (aimed) message.fields.revision = model.get("_revision");
    model.send(message);
    noteWork();
    clearInterval(waiting);
    screen.root.classList.add("mm-busy");
    waiting = setInterval(() => trouble() && stopWaiting({ text: trouble() }), POLL_MILLISECONDS);
  }

  const share = () => trouble() || model.save_changes();
  function keep(news) {
    memory.keep(news);
    if (!news.typed) return;
    noteWork();
    share();
  }

  const { left, typed } = memory.read();
  const screen = mount(el, { tell, keep, kept: { typed: typed ?? rescued } });
  screen.holdsWork = Boolean(typed);
  el.addEventListener("focusout", (event) => el.contains(event.relatedTarget) || share());
  const parts = {
    _header: (html) => screen.showPanel("header", html),
    _footer: (html) => screen.showPanel("footer", html),
    _animation: screen.showAnimation,
    _notice: stopWaiting,
  };
  const stops = Object.entries(parts).map(([name, show]) => {
    const update = () => show(model.get(name));
    show(model.get(name), left);
    model.on(`change:${name}`, update);
    return () => model.off(`change:${name}`, update);
  });
  // What this widget has taken over is now its own to keep.
  const taken = [...el.querySelectorAll("[data-keep]")].filter((i) => i.dataset.keep in rescued);
  for (const input of taken) delete rescued[input.dataset.keep];
  taken[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  return () => {
    if (trouble()) Object.assign(rescued, memory.read().typed);
    // Older versions of anywidget go on telling a view that has been closed.
    for (const stop of stops) stop();
    clearInterval(waiting);
    screen.close();
  };
}

export default { initialize: ({ model }) => saveStoppedWidgetsToo(model.widget_manager), render };
