"""usage: validate.py SCHEMA FILE...

Prints the scenes and prefabs that do not meet the schema, each with the reason.
"""

import json
import sys
import tomllib
from pathlib import Path

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

schema = json.loads(Path(sys.argv[1]).read_text())
Draft7Validator.check_schema(schema)
for file in map(Path, sys.argv[2:]):
    parse = json.loads if file.suffix == ".json" else tomllib.loads
    if error := best_match(
        Draft7Validator(schema).iter_errors(parse(file.read_text()))
    ):
        print(f"{file.name}: {error.message[:300]}")
