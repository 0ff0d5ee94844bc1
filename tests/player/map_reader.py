"""The live map on a reader's page, found by what is drawn."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Locator, Page

Point = tuple[float, float]

_MIDDLE = """([x, y]) => {
    const toScreen = document.querySelector("#map .world").getScreenCTM();
    const point = new DOMPoint((x - 0.5) * 32, (y - 0.5) * 32).matrixTransform(toScreen);
    return [point.x, point.y];
}"""


class LiveMap:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.grid = page.get_by_role("grid")
        self.cursor = page.get_by_role("gridcell")
        self.tooltip = page.locator("#map-tooltip")
        self.menu = page.get_by_role("menuitem")

    def middle(self, x: int, y: int) -> Point:
        left, top = self.page.evaluate(_MIDDLE, [x, y])
        return left, top

    @property
    def cell_side(self) -> float:
        return self.middle(2, 1)[0] - self.middle(1, 1)[0]

    def shows(self, x: int, y: int) -> bool:
        box, (left, top) = self.grid.bounding_box(), self.middle(x, y)
        assert box
        return 0 < left - box["x"] < box["width"] and 0 < top - box["y"] < box["height"]

    def token(self, sign: str) -> Locator:
        return self.grid.locator(".token", has_text=sign)

    def stands(self, sign: str) -> tuple[int, int]:
        place = self.token(sign).get_attribute("transform") or ""
        left, top = map(int, place.removeprefix("translate(").rstrip(")").split())
        return left // 32 + 1, top // 32 + 1

    def point(self, x: int, y: int) -> None:
        self.page.mouse.move(*self.middle(x, y))

    def click(self, *cells: tuple[int, int]) -> None:
        for cell in cells:
            self.page.mouse.click(*self.middle(*cell))

    def tap(self, *cells: tuple[int, int]) -> None:
        for cell in cells:
            self.page.touchscreen.tap(*self.middle(*cell))

    @contextmanager
    def holding(self, x: int, y: int) -> Iterator[None]:
        device = self.page.context.new_cdp_session(self.page)
        finger = dict(zip("xy", self.middle(x, y), strict=True))
        device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        yield
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def swipe(self, *fingers: tuple[Point, Point]) -> None:
        """Each finger goes from its first point to its second."""
        device = self.page.context.new_cdp_session(self.page)
        for step in range(5):
            points = [
                {"id": finger, "x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4}
                for finger, ((x, y), (to_x, to_y)) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
