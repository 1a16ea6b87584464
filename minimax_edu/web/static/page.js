// Starts the screen of a saved page.

import { mount } from "./screen.js";

const film = JSON.parse(document.getElementById("film").textContent);
mount(document.querySelector("main"), () => {}).showFilm(film);
if (window === window.top) document.querySelector(".mm").focus();
