"""A seed must give the same games in every release."""

from collections import Counter

from mexican_train import Seeded
from mexican_train.engine.chance import shuffled


def outputs(chance, count):
    return [chance.randrange(1 << 64) for _ in range(count)]


def test_seeded_gives_the_known_outputs_of_splitmix64():
    assert outputs(Seeded(0), 3) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert outputs(Seeded(1234567), 3) == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_stream_is_seeded_by_its_parents_first_output_plus_its_number():
    assert outputs(Seeded(0, 3), 3) == outputs(Seeded(0xE220A8397B1DCDAF + 3), 3)


def test_a_shuffle_gives_every_order_about_equally_often():
    chance = Seeded(1)
    orders = Counter(tuple(shuffled([1, 2, 3], chance)) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
