// Turns keys, fingers and gamepads into presses and releases. The game repeats what is held.
const BUTTONS = ["B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT"], RELEASED = 8;
const GAMEPAD = { 0: "A", 1: "B", 8: "SELECT", 9: "START", 12: "UP", 13: "DOWN", 14: "LEFT", 15: "RIGHT" };
const STICK = [["LEFT", "RIGHT"], ["UP", "DOWN"]];

function listen(send) {
  const faces = [...document.querySelectorAll("[data-button]")], holders = new Map();
  const held = (name) => [...holders.values()].includes(name);

  // With no name, that holder lets go.
  function hold(holder, name) {
    if (holders.get(holder) === name) return;
    name ? holders.set(holder, name) : holders.delete(holder);
    for (const face of faces) {
      const down = held(face.dataset.button);
      if (down === face.classList.contains("held")) continue;
      face.classList.toggle("held", down);
      send(BUTTONS.indexOf(face.dataset.button) + (down ? 0 : RELEASED));
    }
  }

  addEventListener("keydown", (event) => {
    const key = event.key === " " ? "Space" : event.key.length > 1 ? event.key : event.key.toLowerCase();
    const face = faces.find((each) => each.dataset.keys.split(" ").includes(key));
    const forThePage = /Space|Enter/.test(key) && event.target.matches("main button");
    if (!face || forThePage || element("help").open || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) hold(event.code, face.dataset.button);
  });
  addEventListener("keyup", (event) => hold(event.code));
  addEventListener("blur", () => [...holders.keys()].forEach((holder) => hold(holder)));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => hold(event.pointerId));
  // After a click, Space and Enter must still go to the game.
  addEventListener("mousedown", (event) => event.target.closest("main button") && event.preventDefault());
  for (const face of faces) {
    face.onpointerdown = (event) => event.button || hold(event.pointerId, face.dataset.button);
    face.oncontextmenu = canvas.oncontextmenu = () => false;
    // A screen reader clicks with no pointer.
    face.onclick = (event) => event.pointerType || event.detail || (hold(face, face.dataset.button), hold(face));
  }

  let polling;
  function poll() {
    const pads = navigator.getGamepads().filter(Boolean);
    for (const [index, name] of Object.entries(GAMEPAD)) {
      hold("pad " + name, pads.some((pad) => pad.buttons[index]?.pressed) ? name : undefined);
    }
    STICK.forEach((names, axis) => {
      const tilt = pads.map((pad) => pad.axes[axis]).find((value) => Math.abs(value) > 0.6);
      hold("stick " + axis, tilt && names[+(tilt > 0)]);
    });
    polling = pads.length && requestAnimationFrame(poll);
  }
  addEventListener("gamepadconnected", () => polling || poll());
}
