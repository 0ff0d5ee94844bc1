"""The map as it is seen: the words that its canvas was given, and the colours that came out."""

from playwright.sync_api import expect

from ide.window import eventually

_NOTE_WORDS = """() => {
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  window.written = {};
  const isLikeTheMap = ({ canvas }) => {
    const shown = document.querySelector(".map-stage canvas");
    return canvas !== shown && canvas.width === shown?.width && canvas.height === shown.height;
  };
  CanvasRenderingContext2D.prototype.fillRect = function (...corners) {
    if (isLikeTheMap(this) && corners[2] === this.canvas.width) window.written = {};
    fillRect.apply(this, corners);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const width = this.measureText(text).width;
    const shift = { left: width / 2, center: 0, right: -width / 2 }[this.textAlign];
    const middle = this.getTransform().transformPoint({ x: x + shift, y });
    if (isLikeTheMap(this)) window.written[text] = [middle.x, middle.y];
    else (window.titles ??= new Set()).add(text);
    fillText.call(this, text, x, y, ...rest);
  };
}"""

_COUNT_COLOUR = """(canvas, [variable, area]) => {
  const colour = getComputedStyle(canvas).getPropertyValue(variable).trim();
  const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  area ??= [0, 0, canvas.width, canvas.height];
  const { data } = canvas.getContext("2d").getImageData(...area);
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    count += wanted.every((part, place) => Math.abs(data[at + place] - part) < 4);
  }
  return count;
}"""


class Chart:
    def __init__(self, window):
        self.window, self.page = window, window.page
        self.page.locator("#tab-map").wait_for()
        self.page.evaluate(_NOTE_WORDS)
        self.pane = window.show("map")
        self.stage = self.pane.get_by_role("application")
        self.canvas = self.stage.locator("canvas")
        self.foot = self.pane.locator(".map-foot")
        self.wording = self.pane.locator("[aria-live]")

    def words(self):
        """Each with its middle on the canvas, once any waiting frame is drawn."""
        return self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => done(window.written)))"
        )

    def names(self):
        return {each for each in self.words() if not each.isdigit()}

    def titles(self):
        return set(self.page.evaluate("[...(window.titles ?? [])]"))

    def at(self, name):
        return eventually(lambda: self.words().get(name))

    def on_page(self, name):
        (x, y), corner = self.at(name), self.canvas.bounding_box()
        return corner["x"] + x, corner["y"] + y

    def click(self, name):
        self.page.mouse.click(*self.on_page(name))
        expect(self.foot.locator("b")).to_contain_text(name)

    def pixels(self, variable, name=None, reach=(42, 21)):
        """How many have the colour of that CSS variable, round a name or anywhere."""
        area = None
        if name:
            (x, y), (across, up) = self.at(name), reach
            area = [round(x - across), round(y - up), 2 * across, 2 * up]
        return self.canvas.evaluate(_COUNT_COLOUR, [variable, area])

    def press(self, *keys):
        for key in keys:
            self.stage.press(key)

    def drag(self, right, down):
        corner = self.canvas.bounding_box()
        x, y = corner["x"] + corner["width"] / 2, corner["y"] + corner["height"] - 100
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=3)
        self.page.mouse.up()
