// Paints the game's layers from MicroPython's memory, and fits the canvas to the page.
const canvas = element("screen"), context = canvas.getContext("2d");
const image = context.createImageData(canvas.width, canvas.height);
const pixels = new Uint32Array(image.data.buffer);

// A board's screen has 16 bits a pixel.
function shown(rgb) {
  const red = rgb >> 19, green = rgb >> 10 & 63, blue = rgb >> 3 & 31;
  return 255 << 24 | (blue << 3 | blue >> 2) << 16 | (green << 2 | green >> 4) << 8 | red << 3 | red >> 2;
}

function paint(layers, memory) {
  pixels.fill(shown(0));
  for (const [[left, top, right, bottom], palette, clear, plain, grid, sheet] of layers) {
    const colours = palette.map((rgb, index) => clear[index] ? 0 : shown(rgb));
    const [tiles, columns, width, height] = grid ?? [], [data, sheetWidth, bits, stride] = sheet ?? [];
    const scale = (right - left) / (columns * width), across = sheetWidth / width;
    for (let y = Math.max(top, 0); y < Math.min(bottom, image.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(right, image.width); x++) {
        let index = plain;
        if (grid) {
          const u = (x - left) / scale | 0, v = (y - top) / scale | 0;
          const tile = memory[tiles + (v / height | 0) * columns + (u / width | 0)];
          const bit = (tile % across * width + u % width) * bits, row = (tile / across | 0) * height + v % height;
          index = memory[data + row * stride + (bit >> 3)] >> (bit & 7) & (1 << bits) - 1;
        }
        if (colours[index]) pixels[y * image.width + x] = colours[index];
      }
    }
  }
  context.putImageData(image, 0, 0);
}

// Each of the game's pixels covers a whole number of the device's.
new ResizeObserver(([{ contentRect: room }]) => {
  const fit = Math.min(room.width / image.width, room.height / image.height);
  canvas.style.width = image.width * Math.max(1, Math.floor(fit * devicePixelRatio)) / devicePixelRatio + "px";
}).observe(element("bezel"));
