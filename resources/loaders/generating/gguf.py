"""python load_example.py "A PROMPT"    answers or continues a text
python load_example.py --chat        goes on answering the lines that you type

model.gguf holds the whole model, with its tokenizer and chat template, so this only starts one of
llama.cpp's programs, which must be on the PATH. So does: llama-cli -m model.gguf
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

MOST_NEW_TOKENS = 256


def main() -> int:
    bundle, words = Path(__file__).parent, sys.argv[1:]
    card = json.loads((bundle / "model_card.json").read_text(encoding="utf-8"))
    if not words:
        print(__doc__)
        return 0
    name = "llama-cli" if words == ["--chat"] else "llama-completion"
    if shutil.which(name) is None:
        raise SystemExit(f"{name} is not on the PATH. It comes with llama.cpp.")
    command = [name, "-m", str(bundle / "model.gguf"), "--temp", "0", "-n", str(MOST_NEW_TOKENS)]
    if words != ["--chat"]:
        command += ["--no-display-prompt", "--no-escape", "-p", " ".join(words)]
        command += ["--jinja", "--single-turn"] if card["generation"]["chats"] else ["-no-cnv"]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
