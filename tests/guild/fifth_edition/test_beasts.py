from guild.fifth_edition import library
from guild.fifth_edition.beasts import Shape, shapes
from guild.fifth_edition.vocabulary.entries import Monster


def rank(beast):
    unusual = bool(beast.kind) or "swim" in beast.speed or "fly" in beast.speed
    return unusual, -beast.cr, -beast.hp


def indexed():
    beasts = [(key, each) for key, each in library.every("monster", Monster) if each.is_beast]
    beasts.sort(key=lambda pair: rank(pair[1]))
    return tuple(Shape(key=key, name=each.name, cr=each.cr, hp=each.hp) for key, each in beasts)


def test_the_index_has_every_beast_with_the_sturdiest_first():
    assert shapes() == indexed()
