// Works the page as a user does, with a mouse or with fingers.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Runs in the page. It notes where the board was last painted, with which words, and how often. */
export function recordPaintings() {
  const { transform, fillText } = CanvasRenderingContext2D.prototype;
  window.painted = { count: 0, words: [] };
  CanvasRenderingContext2D.prototype.transform = function (scale, b, c, d, x, y) {
    if (this.canvas.className === "board") window.painted = { count: window.painted.count + 1, words: [], scale, x, y };
    transform.call(this, scale, b, c, d, x, y);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    if (this.canvas.className === "board") window.painted.words.push(text);
    fillText.call(this, text, ...rest);
  };
}

/** Tries some assertions until they hold. */
export async function eventually(check) {
  for (const end = Date.now() + Number(process.env.PATIENCE ?? 20_000); ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Player {
  constructor(page, host, device) {
    Object.assign(this, { page, host, device });
  }

  async go(route) {
    await this.page.goto(this.host.address + route);
    await this.page.locator(".board-screen, .list-screen").waitFor();
  }

  /** The same user, in another tab. */
  async inNewTab(route) {
    const other = new Player(await this.page.context().newPage(), this.host, this.device);
    await other.go(route);
    return other;
  }

  control(name, role = "button") {
    const modal = this.page.locator("dialog[open], body:not(:has(dialog[open]))");
    return modal.getByRole(role, { name, exact: typeof name === "string" }).first();
  }

  async press(name, role) {
    await this.control(name, role)[this.device === "touch" ? "tap" : "click"]();
  }

  /** Opens a pane, unless it is open. */
  async open(tab) {
    if (!(await this.control(tab, "tabpanel").isVisible())) await this.press(tab, "tab");
  }

  /** Takes a command from the list of them all. */
  async command(name) {
    await this.press("Actions and keys");
    await this.press(name);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Fills the open dialog's field, and submits it. */
  async answer(text) {
    await this.page.locator("dialog[open] input").fill(text);
    await this.keys("Enter");
  }

  /** What was last painted, once any painting that is due has been done. */
  painted() {
    const frame = () => new Promise(requestAnimationFrame);
    return this.page.evaluate(`(${frame})().then(${frame}).then(() => window.painted)`);
  }

  /** The pixels of some cells' centres. A fraction goes towards a side. */
  async pixels(cells) {
    const [{ scale, x, y }, box] = [await this.painted(), await this.page.locator("canvas.board").boundingBox()];
    return cells.map(([across, down]) => ({
      x: box.x + x + (across + 0.5) * scale,
      y: box.y + y + (down + 0.5) * scale,
    }));
  }

  async tap(cell) {
    const [{ x, y }] = await this.pixels([cell]);
    await (this.device === "touch" ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async hover(cell) {
    const [{ x, y }] = await this.pixels([cell]);
    await this.page.mouse.move(x, y);
  }

  async drag(...cells) {
    const [first, ...rest] = await this.pixels(cells);
    if (this.device === "touch") return this.touch([first], ...rest.map((it) => [it]));
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Puts fingers down, moves them through some places, and lifts them. */
  async touch(start, ...moves) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, points) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((it, id) => ({ ...it, id })) });
    await send("touchStart", start);
    for (const points of moves) await send("touchMove", points);
    // Fingers that lift while they move would start a fling, which swallows the next tap.
    await sleep(120);
    await send("touchEnd", []);
  }

  /** Waits until an element's text matches. */
  sees(selector, pattern) {
    return eventually(async () =>
      assert.match(await this.page.locator(selector).first().innerText({ timeout: 500 }), pattern),
    );
  }

  verdict(pattern) {
    return this.sees(".verdict[aria-busy=false] .headline", pattern);
  }

  read(name) {
    return this.host.read(this.page, name);
  }

  /** Waits until a file's text matches, or is just this, and returns it. */
  fileHas(name, wanted) {
    return eventually(async () => {
      const text = await this.read(name);
      (wanted instanceof RegExp ? assert.match : assert.equal)(text, wanted);
      return text;
    });
  }

  /** Does something, and waits for it to change a file. */
  async changing(name, act) {
    const before = await this.read(name);
    await act();
    await eventually(async () => {
      const [text, shown] = [await this.read(name), await this.page.locator(".source textarea").inputValue()];
      assert.notEqual(text, before);
      assert.equal(shown, text.replace(/^\ufeff|\r/g, ""));
    });
    await this.page.locator(".verdict[aria-busy=false]").waitFor();
    return this.read(name);
  }
}
