"""Drawing with smooth edges, by painting large and shrinking."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

Point = tuple[float, float]
Box = tuple[float, float, float, float]
OVERSAMPLING = 4


def enlarged(points: Sequence[Point]) -> list[Point]:
    return [(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points]


class Sheet:
    """A transparent picture, measured from its top left."""

    def __init__(self, width: int, height: int) -> None:
        self.large = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING))
        self.pen = ImageDraw.Draw(self.large)

    def polygon(self, points: Sequence[Point], color: str) -> None:
        self.pen.polygon(enlarged(points), color)

    def line(self, points: Sequence[Point], width: float, color: str) -> None:
        self.pen.line(enlarged(points), color, round(width * OVERSAMPLING), "curve")

    def oval(self, box: Box, color: str) -> None:
        self.pen.ellipse(enlarged([box[:2], box[2:]]), color)

    def disc(self, x: float, y: float, radius: float, color: str) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), color)

    def box(self, box: Box, color: str, radius: float = 0) -> None:
        corners = enlarged([box[:2], box[2:]])
        self.pen.rounded_rectangle(corners, radius * OVERSAMPLING, color)

    def image(self, scale: int = 1) -> Image.Image:
        return self.large.reduce(OVERSAMPLING // scale)
