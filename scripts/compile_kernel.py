"""Fill the kernel's cache, so that tests which run side by side do not each compile it."""

import numpy as np

from mexican_train import Rules
from mexican_train.bots.kernel.playouts import compile_now
from mexican_train.bots.kernel.policies.network import shipped_networks
from mexican_train.lab.series import Series
from mexican_train.lab.training.examples import play_examples
from mexican_train.processes import start_and_stop_quickly

if __name__ == "__main__":
    start_and_stop_quickly()
    compile_now()
    Series(("strong", "strong"), Rules(), 0, 1).prepare()
    play_examples(1, shipped_networks(), np.random.default_rng(0))
