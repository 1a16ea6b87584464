// Connects a screen to its anywidget model.

import { mount } from "./screen.js";

function render({ model, el }) {
  const screen = mount(el, (message) => model.send(message));
  const parts = {
    _header: (html) => screen.showPanel("header", html),
    _footer: (html) => screen.showPanel("footer", html),
    _film: screen.showFilm,
    _notice: screen.showNotice,
  };
  for (const [name, show] of Object.entries(parts)) {
    show(model.get(name));
    model.on(`change:${name}`, () => show(model.get(name)));
  }
  return screen.close;
}

export default { render };
