// Starts MicroPython, turns the game's loop, and works the page's own buttons.
const SLICE_MS = 8, LARGEST_FILE = 1e6, LONGEST_LINK = 60;
const seconds = () => Math.floor((Date.now() - Date.UTC(2026)) / 1000);

async function boot() {
  const packed = Uint8Array.from(atob(element("files").textContent), (letter) => letter.charCodeAt(0));
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
  let rest = new Uint8Array(await new Response(stream).arrayBuffer());
  const files = Object.entries(JSON.parse(element("sizes").textContent)).map(([path, size]) => {
    const data = rest.subarray(0, size);
    rest = rest.subarray(size);
    return ["/" + path, data];
  });
  globalThis.wasm = files.shift()[1];
  const vm = await loadMicroPython({ url: "micropython.wasm", pystack: 8192 });
  for (const [path, data] of [...files, [SLOTS, ""]]) {
    vm.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    vm.FS.writeFile(path, data);
  }
  return vm;
}

function play(vm) {
  const calls = vm.pyimport("patience_tools.web.inside.calls");
  const { start, step, news, event, tap, follow, link, pause, spread, examine, adopt } = calls;
  let timer, clock = 0, last = performance.now();

  // One step a call, since MicroPython collects garbage only between calls.
  function turn() {
    clearTimeout(timer);
    const end = performance.now() + SLICE_MS;
    let wait;
    do {
      const now = performance.now();
      clock += Math.min(now - last, 1000); // time spent hidden or asleep does not count
      last = now;
      wait = step(Math.floor(clock));
    } while (!wait && performance.now() < end);
    const [hertz, line, layers, frame] = JSON.parse(news());
    if (frame) withStorage((storage) => storage.setItem(KEY, frame));
    if (layers) paint(layers, vm._module.HEAPU8);
    if (element("line").textContent !== line) element("line").textContent = line;
    if (!document.hidden) timer = setTimeout(turn, wait);
    sound(document.hidden ? 0 : hertz);
  }

  function openLink() {
    const text = location.hash.slice(1), short = text.slice(0, LONGEST_LINK);
    // Left in the address, it would ask to replace a later game at every reload.
    if (text) history.replaceState(null, "", location.href.split("#")[0]);
    const fault = text && follow(text === short ? text : "");
    say(fault && `The link #${short} leads to no deal. ${fault}`);
    turn();
  }

  function pressed() {
    if (remark) say("");
    turn();
  }

  listen((number) => (event(number), number < RELEASED ? pressed() : turn()));
  canvas.onpointerdown = ({ offsetX, offsetY, button }) => {
    const scale = canvas.clientWidth / canvas.width;
    if (!button) tap(Math.floor(offsetX / scale), Math.floor(offsetY / scale));
    pressed();
  };
  addEventListener("hashchange", openLink);
  document.addEventListener("visibilitychange", () => (pause(), turn()));
  // Where there is no lock, a tab follows the other's moves.
  addEventListener("storage", ({ key, newValue }) => key === KEY && newValue && (start(newValue, seconds()), turn()));

  element("copy").onclick = async () => {
    const deal = link(), address = location.href.split("#")[0] + "#" + deal;
    if (!deal) return say("No numbered deal is in play.");
    say("The link to this deal: " + address);
    await navigator.clipboard?.writeText(address).then(() => say("Copied " + address), () => {});
  };
  element("export").onclick = () => {
    pause();
    spread();
    const href = URL.createObjectURL(new Blob([vm.FS.readFile(SLOTS)]));
    Object.assign(document.createElement("a"), { href, download: "slots.bin" }).click();
    setTimeout(URL.revokeObjectURL, 60000, href);
  };
  element("import").onclick = () => element("file").click();
  element("file").onchange = async ({ target }) => {
    const [file] = target.files, data = await file.slice(0, LARGEST_FILE).arrayBuffer().catch(() => null);
    target.value = "";
    if (!data) return say(`${file.name} cannot be read.`);
    vm.FS.writeFile(SLOTS, new Uint8Array(data));
    const [good, words] = JSON.parse(examine(file.size));
    if (!good) return say(`${file.name} was not imported. ${words}`);
    if (!confirm(`Replace all games, statistics and medals here with those in ${file.name}? ${words}`)) return;
    adopt();
    say(`Imported ${file.name}.`);
    turn();
  };
  for (const id of ["copy", "export", "import"]) element(id).disabled = false;

  start(withStorage((storage) => storage.getItem(KEY)), seconds());
  openLink();
}

element("about").onclick = () => element("help").showModal();
try {
  const vm = globalThis.vm = await boot(); // for the console, tests and the benchmark
  await waitForOtherTabs();
  play(vm);
} catch (error) {
  say("The game cannot start in this browser: " + error);
}
