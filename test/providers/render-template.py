"""Renders the Chat Completions request on stdin with the chat template in argv[1], as a model server would."""
import json
import re
import sys

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment


def refuse(message):
    raise TemplateError(message)


with open(sys.argv[1], encoding="utf8") as file:
    # These tags only mark what training learns from.
    source = re.sub(r"({%-? *)(end)?generation", lambda tag: tag[1] + ("endif" if tag[2] else "if true"), file.read())
body = json.load(sys.stdin)
for message in body["messages"]:
    for call in message.get("tool_calls", []):
        call["function"]["arguments"] = json.loads(call["function"]["arguments"])
    if isinstance(message["content"], list):
        parts = [part if part["type"] == "text" else {"type": "image"} for part in message["content"]]
        message["content"] = parts if "image" in source else "".join(part.get("text", "<image>") for part in parts)

engine = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"])
engine.filters["tojson"] = lambda value, **options: json.dumps(value, **options)
engine.globals.update(raise_exception=refuse, strftime_now=lambda _: "2027-01-01", bos_token="<s>", eos_token="</s>")
try:
    print(engine.from_string(source).render(messages=body["messages"], tools=body.get("tools"), add_generation_prompt=True))
except TemplateError as error:
    sys.exit(f"Jinja Exception: {error}")
