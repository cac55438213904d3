"""FourQ on Python integers, for the generators of tables. Nothing here takes constant time."""

from __future__ import annotations

from dataclasses import dataclass

P = 2**127 - 1
ORDER = 0x29CBC14E5E0A72F05397829CBC14E5DFBD004DFE0F79992FB2540EC7768CE7
COFACTOR = 392


@dataclass(frozen=True, slots=True)
class Element:
    """re + im * i in GF(P^2), where i^2 = -1. Both parts lie in [0, P)."""

    re: int
    im: int = 0

    def __add__(self, other: Element) -> Element:
        return Element((self.re + other.re) % P, (self.im + other.im) % P)

    def __sub__(self, other: Element) -> Element:
        return Element((self.re - other.re) % P, (self.im - other.im) % P)

    def __neg__(self) -> Element:
        return Element(-self.re % P, -self.im % P)

    def __mul__(self, other: Element) -> Element:
        re = self.re * other.re - self.im * other.im
        im = self.re * other.im + self.im * other.re
        return Element(re % P, im % P)

    def __truediv__(self, other: Element) -> Element:
        inverse_norm = pow(other.re**2 + other.im**2, -1, P)
        return self * other.conjugate() * Element(inverse_norm)

    def conjugate(self) -> Element:
        return Element(self.re, -self.im % P)

    def square_root(self) -> Element | None:
        """A root whose real part is not zero, if there is one."""
        modulus = pow(self.re**2 + self.im**2, (P + 1) // 4, P)
        for signed in (modulus, -modulus):
            re = pow((self.re + signed) * pow(2, -1, P), (P + 1) // 4, P)
            if re and (root := Element(re, self.im * pow(2 * re, -1, P) % P)) * root == self:
                return root
        return None

    def to_bytes(self) -> bytes:
        return self.re.to_bytes(16, "little") + self.im.to_bytes(16, "little")


ZERO = Element(0)
ONE = Element(1)
D = Element(0xE40000000000000142, 0x5E472F846657E0FCB3821488F1FC0C8D)


@dataclass(frozen=True, slots=True)
class Point:
    """An affine point of -x^2 + y^2 = 1 + D x^2 y^2. Write multiples as `scalar * point`."""

    x: Element
    y: Element

    def __add__(self, other: Point) -> Point:
        xx = self.x * other.x
        yy = self.y * other.y
        cross = D * xx * yy
        x = (self.x * other.y + self.y * other.x) / (ONE + cross)
        return Point(x, (yy + xx) / (ONE - cross))

    def __neg__(self) -> Point:
        return Point(-self.x, self.y)

    def __rmul__(self, scalar: int) -> Point:
        total = IDENTITY
        for bit in f"{abs(scalar):b}":
            total += total
            if bit == "1":
                total += self
        return -total if scalar < 0 else total

    def entry(self) -> tuple[Element, Element, Element]:
        """y + x, y - x and 2Dxy: the form in which tables hold a point."""
        return self.y + self.x, self.y - self.x, (D + D) * self.x * self.y

    def encode(self) -> bytes:
        sign = (self.x.re or self.x.im) >> 126
        return (self.y.re | self.y.im << 128 | sign << 255).to_bytes(32, "little")


def lift(y: Element) -> Point | None:
    """One of the two points with this y, for about half of all y."""
    x = ((y * y - ONE) / (D * y * y + ONE)).square_root()
    return Point(x, y) if x else None


IDENTITY = Point(ZERO, ONE)
GENERATOR = Point(
    Element(0x1A3472237C2FB305286592AD7B3833AA, 0x1E1F553F2878AA9C96869FB360AC77F6),
    Element(0x0E3FEE9BA120785AB924A2462BCBB287, 0x6E1C4AF8630E024249A7C344844C8B5C),
)
