"""Read YAML that a person wrote, refusing what would be misread or would never finish."""

import re
from typing import Any

import yaml

from missmark.core.errors import InputError

MOST_BYTES = 1_000_000
MOST_VALUES = 200_000


class _Loader(yaml.SafeLoader):
    pass


# PyYAML reads 1e-3 as text, since YAML 1.1 wants a point and a signed exponent.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+(\.\d*)?[eE][-+]?\d+$"), list("-+0123456789")
)


def parse_yaml(text: bytes | str) -> Any:
    if len(text) > MOST_BYTES:
        raise InputError(f"a suite file may have at most {MOST_BYTES:,} bytes")
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        _check(root)
        return loader.construct_document(root) if root else None
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{line}not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise InputError(f"not YAML text in UTF-8: {str(error).splitlines()[0]}") from None
    except InputError:
        raise
    except ValueError as error:  # such as a date that does not exist
        raise InputError(f"not valid YAML: {error}") from None
    except RecursionError:
        raise InputError("the YAML is nested too deeply") from None


def _check(root: yaml.Node | None) -> None:
    """Refuse repeated keys, and a document that its aliases expand beyond the limit."""
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode):
                    if key.value in seen:
                        raise InputError(
                            f"line {key.start_mark.line + 1}: {key.value!r} is repeated"
                        )
                    seen.add(key.value)
                nodes += [key, value]
        if len(nodes) > MOST_VALUES:
            raise InputError(f"the YAML expands to more than {MOST_VALUES:,} values")
