"""The rover, and the things that it meets."""

from math import cos, sin, tau

from paint import Point, Sheet

INK = "#2a1c38"
STEEL = "#8f93ad"
WHITE = "#f6f1ec"
TEAL = "#25b8b4"


def around(middle: float, radius: float, turns: float) -> Point:
    return middle + radius * cos(turns * tau), middle + radius * sin(turns * tau)


def chassis() -> Sheet:
    sheet = Sheet(176, 104)
    sheet.line([(22, 70), (14, 14)], 2, INK)
    sheet.disc(14, 12, 4.5, "#ff5a5f")
    sheet.box((30, 50, 66, 76), INK, 6)
    sheet.box((33, 53, 63, 76), STEEL, 4)
    for x in (39, 47, 55):
        sheet.box((x, 57, x + 3, 67), INK, 1)
    sheet.disc(104, 66, 34, INK)
    sheet.disc(104, 66, 31, "#8fe3f0")
    sheet.box((88, 62, 112, 80), "#ff8a3c", 7)
    sheet.disc(102, 54, 13, INK)
    sheet.disc(102, 54, 11, WHITE)
    sheet.box((100, 48, 114, 59), INK, 5)
    sheet.disc(109, 51.5, 1.6, WHITE)
    sheet.line([(80, 58), (83, 51), (88, 45), (94, 42)], 3, WHITE)
    deck = [(7, 72), (13, 69), (69, 69), (79, 73), (145, 71), (169, 84)]
    hull = [*deck, (167, 92), (155, 99), (19, 99), (7, 91)]
    sheet.line([*hull, *hull[:2]], 6, INK)
    sheet.polygon(hull, WHITE)
    sheet.polygon([(9, 91), (167, 91), (155, 99), (19, 99)], "#b9b4c8")
    sheet.polygon([(7, 79), (128, 79), (120, 86), (7, 86)], TEAL)
    sheet.polygon([(134, 79), (141, 79), (133, 86), (126, 86)], "#ff8a3c")
    sheet.oval((152, 79, 167, 88), "#ffd650")
    return sheet


def wheel() -> Sheet:
    sheet = Sheet(58, 58)
    for tread in range(14):
        sheet.disc(*around(29, 24, tread / 14), 4.6, INK)
    sheet.disc(29, 29, 26, INK)
    sheet.disc(29, 29, 21, "#463a5c")
    sheet.disc(29, 29, 16, WHITE)
    for hole in range(5):
        sheet.disc(*around(29, 10, hole / 5), 3.4, "#463a5c")
    sheet.disc(29, 29, 4.5, "#ff8a3c")
    return sheet


def strut() -> Sheet:
    sheet = Sheet(16, 48)
    sheet.box((5, 0, 11, 48), INK)
    coil = [(2.5 + 11 * (turn % 2), 3 + turn * 3.4) for turn in range(13)]
    sheet.line(coil, 2.6, "#ffd650")
    return sheet


def coin() -> Sheet:
    sheet = Sheet(40, 40)
    for radius, color in ((19, "#a85a14"), (17, "#ffd650"), (13, "#f2a81e")):
        sheet.disc(20, 20, radius, color)
    star = [around(20, 4.4 if n % 2 else 10, n / 10 - 0.25) for n in range(10)]
    sheet.polygon(star, "#fff4be")
    return sheet


def crate() -> Sheet:
    sheet = Sheet(44, 44)
    sheet.box((0, 0, 44, 44), INK, 3)
    sheet.box((2, 2, 42, 42), "#4fd6cc", 2)
    sheet.box((8, 8, 36, 36), "#17858f")
    sheet.line([(7, 7), (37, 37)], 5, "#4fd6cc")
    sheet.line([(7, 37), (37, 7)], 5, "#4fd6cc")
    for x, y in ((5, 5), (39, 5), (5, 39), (39, 39)):
        sheet.disc(x, y, 1.3, INK)
    return sheet


def flag() -> Sheet:
    sheet = Sheet(128, 256)
    for column in range(7):
        top, next_top = (18 + 6 * sin(edge * 0.9) for edge in (column, column + 1))
        x = 14 + 16 * column
        for row in range(5):
            left, right = top + 16 * row, next_top + 16 * row
            square = [(x, left), (x + 16, right), (x + 16, right + 16), (x, left + 16)]
            sheet.polygon(square, INK if (row + column) % 2 else WHITE)
    sheet.box((6, 10, 14, 256), WHITE)
    sheet.disc(10, 9, 8, "#ffd650")
    return sheet


def rock() -> Sheet:
    sheet = Sheet(96, 80)
    sheet.polygon([(0, 80), (10, 34), (36, 8), (66, 14), (88, 44), (96, 80)], "#8a3c48")
    sheet.polygon(
        [(36, 8), (66, 14), (88, 44), (96, 80), (62, 80), (54, 36)], "#b4564c"
    )
    return sheet


def crystal() -> Sheet:
    sheet = Sheet(72, 104)
    for foot, x, y in ((26, 8, 40), (46, 64, 30), (36, 34, 0)):
        tip, base = (x, y), (foot, 104)
        sheet.polygon([tip, (x - 8, y + 20), (foot - 9, 104), base], "#8a5cc8")
        sheet.polygon([tip, (x + 8, y + 16), (foot + 9, 104), base], "#c9a4f5")
    return sheet


def everything() -> dict[str, Sheet]:
    makers = (chassis, wheel, strut, coin, crate, flag, rock, crystal)
    return {make.__name__: make() for make in makers}
