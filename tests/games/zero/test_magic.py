def test_a_simple_spell_costs_a_point_once_even_if_it_fails_and_that_gives_no_star(game):
    spark = game.on("Priya", "zero.learn", name="Spark")
    game.roll("Priya", 3, 3, 4, spell=spark)
    assert (game.last.verdict, game.of_player("Priya").power) == ("Failure.", 2)
    game.tap("Sam", "zero.new_scene", scene=2)
    game.roll("Priya", 3, 3, 4, spell=spark)
    assert game.of_player("Priya").power == 3


def test_each_spell_is_paid_for_by_itself_and_a_star_costs_another_point(game):
    spark, light = (game.on("Priya", "zero.learn", name=name) for name in ("Spark", "Light"))
    game.roll("Priya", 3, 3, 4, spell=spark, power=1)
    assert (game.last.verdict, game.of_player("Priya").power) == ("Success.", 1)
    assert "has 1 Power Point left, and this needs 2" in game.no_roll("Priya", spell=light, power=1)


def test_a_complex_spell_is_cast_once_unless_the_setting_sells_it_again(game):
    storm = game.on("Priya", "zero.learn", name="Storm", complex=True)
    game.on("Priya", "zero.cast", spell=storm, casts=0)
    game.tap("Sam", "zero.rest")
    assert "cannot be used again" in game.no_roll("Priya", spell=storm)
    game.tap("Sam", "zero.set_rulings", several_points=False, recasting=True)
    game.on("Priya", "zero.cast", spell=storm, casts=1)
    assert game.of_player("Priya").power == 2
    assert "just been cast" in game.refused_on("Priya", "zero.cast", spell=storm, casts=1)


def test_the_gm_classifies_spells_and_a_player_cannot_wipe_a_spent_one(game):
    wish = game.on("Priya", "zero.learn", name="Wish")
    assert "Only the GM" in game.refused_on("Priya", "zero.classify", spell=wish, complex=True)
    game.on("Priya", "zero.classify", by="Sam", spell=wish, complex=True)
    game.roll("Priya", 3, 3, 4, spell=wish)
    assert "only the GM" in game.refused_on("Priya", "zero.forget", spell=wish)
    assert "already has" in game.refused_on("Priya", "zero.learn", name="wish")
