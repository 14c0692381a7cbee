"""What the kernel takes from the processor when it is compiled, and from Python and NumPy when it is not."""

from typing import TYPE_CHECKING

from mexican_train.bots.kernel.mode import is_compiled

if TYPE_CHECKING or is_compiled():
    from mexican_train.bots.kernel import instructions as _chosen
else:
    from mexican_train.bots.kernel.plain import instructions as _chosen

count_bits, lowest_bit, highest_bit = _chosen.count_bits, _chosen.lowest_bit, _chosen.highest_bit
assume_not_negative, copy_record, mask_of = _chosen.assume_not_negative, _chosen.copy_record, _chosen.mask_of
layer_of, rectifier_of, product_of = _chosen.layer_of, _chosen.rectifier_of, _chosen.product_of
pooler_of = _chosen.pooler_of
