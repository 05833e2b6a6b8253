"""Each worker of a private Ray imports this as it starts, before it is given a job."""

import gc
import json
import os

os.environ.update(json.loads(os.environ.pop("MISSMARK_REAL_HOME", "{}")))

# The libraries make half a million objects that live as long as the worker. Searching those for
# garbage would take a quarter of the time of the imports, and more at each full collection.
gc.disable()
try:
    import missmark.engine.execute
    import missmark.engine.ray_pool  # noqa: F401
finally:
    gc.freeze()
    gc.enable()
