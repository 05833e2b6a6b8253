"""Each worker of a private Ray imports this as it starts, before it is given a job."""

import json
import os

from missmark.core.importing import lasting_imports

os.environ.update(json.loads(os.environ.pop("MISSMARK_REAL_HOME", "{}")))
with lasting_imports():
    import missmark.engine.execute
    import missmark.engine.ray_pool  # noqa: F401
