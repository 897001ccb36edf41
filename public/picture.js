// Draws a matchup's two charts as a PNG, for chat.

/**
 * @typedef {[chance: number, label: string, likely: boolean]} Bar
 * @typedef {{title: string, noun: string, ceiling: number, label_step: number, bars: Bar[]}} Chart
 */

const [PAGE, LINE, INK, MUTED] = ["#11150d", "#333d28", "#e8ecdb", "#a9b496"];
const ACCENTS = ["#b0d160", "#eb9f74"];
const [WIDTH, HEIGHT, TOP, BOTTOM] = [1200, 630, 230, 520];

/**
 * @param {{title: string, setting: string, charts: Chart[]}} picture
 * @returns {Promise<Blob>}
 */
export function draw({ title, setting, charts }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const family = getComputedStyle(document.body).fontFamily;

  /** @type {(text: string, x: number, y: number, font: string, colour: string, align?: CanvasTextAlign, room?: number) => void} */
  const write = (text, x, y, font, colour, align = "center", room = WIDTH - 80) => {
    Object.assign(pen, { font: `${font} ${family}`, fillStyle: colour, textAlign: align });
    pen.fillText(text, x, y, room);
  };
  /** @type {(colour: string, x: number, y: number, width: number, height: number) => void} */
  const box = (colour, x, y, width, height) => Object.assign(pen, { fillStyle: colour }).fillRect(x, y, width, height);

  box(PAGE, 0, 0, WIDTH, HEIGHT);
  write(title, 40, 68, "700 38px", INK, "left");
  write(setting, 40, 108, "22px", MUTED, "left");
  write("Plaguetally · exact odds", WIDTH - 40, HEIGHT - 22, "18px", MUTED, "right");
  charts.forEach(({ title, noun, ceiling, label_step, bars }, side) => {
    const [left, width] = [95 + side * 580, 485];
    const slot = width / bars.length;
    const y = (/** @type {number} */ percent) => BOTTOM - ((BOTTOM - TOP) * percent) / ceiling;
    write(title, left - 55, 178, "700 26px", ACCENTS[side], "left", width + 55);
    for (const percent of [0, ceiling / 2, ceiling]) {
      box(LINE, left, y(percent), width, 1);
      write(`${percent}%`, left - 8, y(percent) + 6, "18px", MUTED, "right");
    }
    bars.forEach(([chance, label, likely], count) => {
      const [middle, top] = [left + slot * (count + 0.5), y(chance * 100)];
      box(ACCENTS[side] + (likely ? "" : "73"), middle - slot * 0.4, top, slot * 0.8, BOTTOM - top);
      if (count % label_step === 0) write(`${count}`, middle, BOTTOM + 26, "18px", MUTED);
      if (bars.length <= 13 && chance > 0) write(label, middle, top - 8, "600 17px", INK, "center", slot - 2);
    });
    write(noun, left + width / 2, BOTTOM + 54, "18px", MUTED);
  });
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The image could not be made.")))));
}
