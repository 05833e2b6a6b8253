"""A second device for machines that have none.

Its tensors hold real numbers, but claim torch's `meta` device. Like CUDA's, they refuse to meet a
tensor of the host or to become a NumPy array. Every wait of the host for a value is counted.
"""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

DEVICE = "meta"
aten = torch.ops.aten
MAY_MIX = {aten.copy_.default, aten.index.Tensor}


class Remote(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, held):
        geometry = {"strides": held.stride(), "storage_offset": held.storage_offset()}
        self = cls._make_wrapper_subclass(
            cls, held.shape, dtype=held.dtype, device=DEVICE, **geometry
        )
        self.held = held
        return self

    def tolist(self):
        return self.cpu().tolist()

    @classmethod
    def __torch_dispatch__(cls, *_):
        raise AssertionError("a tensor of the device was used after the test")


class Card(TorchDispatchMode):
    waits = 0

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        kwargs = dict(kwargs or {})
        tensors = [each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor)]
        remote = any(isinstance(each, Remote) for each in tensors)
        local = any(not isinstance(each, Remote) and each.ndim for each in tensors)
        if remote and local and operation not in MAY_MIX:
            raise RuntimeError(f"{operation} got tensors on two devices")
        target = kwargs.get("device")
        stays = remote if target is None else target.type == DEVICE
        if target is not None:
            kwargs["device"] = torch.device("cpu")
        self.waits += remote and (not stays or operation is aten._local_scalar_dense.default)
        held_args, held_kwargs = tree_map_only(Remote, lambda each: each.held, (args, kwargs))
        result = operation(*held_args, **held_kwargs)
        same = {id(each.held): each for each in tensors if isinstance(each, Remote)}

        def wrapped(value):
            return same[id(value)] if id(value) in same else Remote(value)

        return tree_map_only(torch.Tensor, wrapped, result) if stays else result


@contextmanager
def pretend_gpu(memory=2**33):
    generator, properties = torch.Generator, SimpleNamespace(total_memory=memory)
    with (
        mock.patch("torch.cuda.get_device_properties", lambda device: properties),
        mock.patch("missmark.nn.devices.Generator", lambda device: generator()),
        Card() as card,
    ):
        yield card
