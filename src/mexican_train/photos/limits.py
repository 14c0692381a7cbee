"""What a server and the command know of a photo before they load anything heavy."""

from typing import Final

from mexican_train.phrases import N_

MAX_BYTES: Final = 25_000_000
TOO_HEAVY: Final = N_("This picture takes too much time or memory to read. Try a smaller one.")
