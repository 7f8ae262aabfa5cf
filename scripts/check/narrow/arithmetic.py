"""Cases for integers and Montgomery arithmetic. Python's own integers give the results."""

from collections.abc import Callable

from check.narrow.case import Case, Program, Run, big_endian, numbers, operands, tuning

PLAIN = tuning()
SLIDING = tuning("mul_depth = 0", "sqr_depth = 0", "squaring = Squaring::sliding_block")
AS_PRODUCT = tuning("squaring = Squaring::as_product")
SEPARATED = tuning("reduction = Reduction::separated")
HYBRID = tuning("reduction = Reduction::hybrid_karatsuba")
HYBRID2 = tuning("reduction = Reduction::hybrid_karatsuba2")
PORTABLE = tuning("backend = Backend::portable")
SMALL = tuning("prefer = Prefer::size")
# A result of up to this many bits passes through the frame of the function that returns it, where nothing can wipe it.
RETURNED_IN_REGISTERS = 64


def depth(levels: int) -> str:
    return tuning(f"mul_depth = {levels}", f"sqr_depth = {levels}")


def pairs(bits: int, count: int) -> list[tuple[int, int]]:
    ones = (1 << bits) - 1
    return [(ones, ones), *zip(operands(bits, count), operands(bits, count + 2, 1)[2:], strict=True)]


def moduli(bits: int, count: int) -> list[int]:
    return [n | 1 if n > 1 else 3 for n in operands(bits, count + 1, 2)]


def product(bits: int, choice: str = PLAIN, figure: str = "", count: int = 100) -> Case:
    runs = [Run(numbers(bits, a, b), big_endian(a * b, 2 * bits)) for a, b in pairs(bits, count)]
    return Case(f"Product<{bits}, {choice}>", runs, is_wiped=False, figure=figure)


def square(bits: int, choice: str = PLAIN, figure: str = "", count: int = 100) -> Case:
    runs = [Run(numbers(bits, a), big_endian(a * a, 2 * bits)) for a in operands(bits, count)]
    return Case(f"Square<{bits}, {choice}>", runs, is_wiped=False, figure=figure)


def modular(operation: str, bits: int, result: Callable[[int, int], int], count: int, figure: str = "") -> Case:
    triples = zip(moduli(bits, count), pairs(bits, count), strict=True)
    runs = [Run(numbers(bits, n, a, b), big_endian(result(a, b) % n, bits)) for n, (a, b) in triples]
    return Case(
        operation, runs, is_wiped=operation.startswith("ModularProduct") and bits > RETURNED_IN_REGISTERS, figure=figure
    )


def modular_product(bits: int, choice: str = PLAIN, figure: str = "", count: int = 6) -> Case:
    return modular(f"ModularProduct<{bits}, {choice}>", bits, lambda a, b: a * b, count, figure)


def modular_square(bits: int, choice: str = PLAIN) -> Case:
    return modular(f"ModularSquare<{bits}, {choice}>", bits, lambda a, b: (a + b) ** 2 - b, 6)


def reduction(bits: int, choice: str, figure: str = "") -> Case:
    runs, r = [], 1 << bits
    for n, t in zip(moduli(bits, 19), operands(2 * bits, 20), strict=True):
        quotient = (t + t * pow(-n, -1, r) % r * n) // r
        runs.append(Run(numbers(bits, n) + numbers(2 * bits, t), big_endian(quotient - n * (quotient >= r), bits)))
    return Case(f"ReductionAlone<{bits}, {choice}>", runs, is_wiped=False, figure=figure)


def power(bits: int, choice: str = PLAIN, *, vartime: bool = False) -> Case:
    triples = zip(moduli(bits, 3), operands(bits, 4), operands(64, 6, 3)[::-1], strict=False)
    runs = [Run(numbers(bits, n, a) + numbers(64, e), big_endian(pow(a, e, n), bits)) for n, a, e in triples]
    return Case(
        f"Power<{bits}, {choice}, {str(vartime).lower()}>",
        runs,
        is_secret=not vartime,
        is_wiped=bits > RETURNED_IN_REGISTERS,
    )


def operators(bits: int) -> Case:
    def result(a: int, b: int) -> bytes:
        order = (a < b) + 2 * (a == b) + 4 * (a > b) + 8 + 16 * (b < 70000)
        return big_endian((a + b - (a << 37) + (b >> 45) - 100000 + order) % (1 << bits), bits)

    runs = [Run(numbers(bits, a, b), result(a, b)) for a, b in [*pairs(bits, 12), (5, 69999), (1, 70000)]]
    return Case(f"Operators<{bits}>", runs, is_secret=False)


def new_modulus(bits: int) -> Case:
    runs = [Run(numbers(bits, n), big_endian(((1 << bits) - 1) % n, bits)) for n in moduli(bits, 5)]
    return Case(f"NewModulus<{bits}>", runs)


def controls() -> list[Case]:
    runs = [Run(numbers(64, secret), b"\0") for secret in (7, 123456)]
    return [
        Case("Nothing", [Run(b"", b"\0")], figure="nothing"),
        Case("LeaksTime", runs, is_wiped=False, leak="cycles differ"),
        Case("LeaksStack", runs, leak="secret is left"),
    ]


def measured() -> list[Program]:
    squares = [square(bits, SLIDING, f"sliding {bits}") for bits in (128, 160, 192)]
    squares += [square(bits, AS_PRODUCT, f"as product {bits}", 10) for bits in (128, 160, 192)]
    products = [product(384, figure="mul 384"), square(384, figure="sqr 384")]
    products += [modular_product(bits, figure=f"montgomery {bits}") for bits in (512, 1024)]
    reductions = [
        reduction(bits, choice, f"{name} {bits}")
        for bits in (512, 1024)
        for name, choice in (("reduction", PLAIN), ("separated", SEPARATED), ("hybrid", HYBRID), ("hybrid2", HYBRID2))
    ]
    cases = [*controls(), *squares, *products, *reductions, operators(200), power(288)]
    return [Program("arithmetic", "arithmetic.hpp", cases)]


def others() -> list[Program]:
    """Each routine at its edges: every unrolled size, odd counts of limbs, and counts that pass one byte."""
    tuned = [
        tuning("reduction = Reduction::interleaved", "exponentiation = Exponentiation::ladder"),
        tuning("reduction = Reduction::two_way", "exponentiation = Exponentiation::right_to_left"),
        tuning("exponentiation = Exponentiation::left_to_right"),
    ]
    groups = {
        "products": [product(bits) for bits in (64, 65, 96, 128, 160, 192, 224, 256, 320, 521, 640)],
        "squares": [square(bits) for bits in (64, 96, 100, 224, 256, 320, 448, 521, 768, 1024)],
        "depths": [
            case(bits, depth(levels), count=20)
            for case in (product, square)
            for bits, levels in ((128, 0), (128, 1), (256, 2), (352, 2), (1024, 0))
        ],
        "wide": [product(bits, count=3) for bits in (2048, 8160, 8192)] + [square(8192, count=3)],
        "widest": [square(8160, count=3), *(modular_product(bits, SMALL, count=0) for bits in (8224, 8256))],
        "modular": [
            *(modular_product(bits) for bits in (64, 96, 200, 2048)),
            *(modular_square(bits) for bits in (96, 256)),
            modular_product(288, HYBRID2),
            new_modulus(256),
            operators(64),
        ],
        "powers": [power(64), power(96), power(256), power(160, tuning("window = 8")), power(256, vartime=True)],
        "portable": [
            product(160, PORTABLE, count=20),
            square(160, PORTABLE, count=20),
            power(160, PORTABLE),
            modular("CommonOperand<160>", 160, lambda a, b: 2 * a * b + a * a, 6),
        ],
        "methods": [power(128, choice) for choice in tuned],
    }
    return [Program(name, "arithmetic.hpp", cases) for name, cases in groups.items()]
