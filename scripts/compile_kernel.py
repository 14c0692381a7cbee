"""Fill the kernel's cache, so that tests which run side by side do not each compile it."""

import numpy as np

from mexican_train import Rules
from mexican_train.bots.kernel.bridge import shipped_network
from mexican_train.bots.thinkers import load_kernel
from mexican_train.lab.series import Series
from mexican_train.lab.training.tables import fill_examples, no_examples
from mexican_train.processes import Pool, start_and_stop_quickly


def load_games() -> None:
    Series(("strong", "strong"), Rules(), 0, 1).prepare()
    fill_examples(no_examples(1), shipped_network(), np.random.default_rng(0))


if __name__ == "__main__":
    start_and_stop_quickly()
    with Pool(1) as pool:
        other = pool.submit(load_kernel)
        load_games()
        other.result()
