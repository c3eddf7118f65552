"""Our image encoder's twin in PyTorch, and screens to show to both."""

import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from aurora_tui.recognize.clip.encoder import LAYERS
from aurora_tui.recognize.models.manifest import pinned_model
from aurora_tui.screen.files import find_pictures

CORPUS = Path(__file__).parents[2] / "shared" / "corpus" / "test"


class Reference:
    """The image encoder's weights under `transformers`, in float32."""

    def __init__(self) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        model = pinned_model("image-encoder")
        self._torch = torch
        self._tower = transformers.SiglipVisionModel.from_pretrained(model.repo, revision=model.revision)
        self.size = (self._tower.config.image_size,) * 2

    def encode(self, path: Path):
        """The patch tokens of each layer that we use, and the embedding."""
        image = Image.open(path).convert("RGB").resize(self.size, Image.Resampling.BICUBIC)
        pixels = self._torch.from_numpy(np.asarray(image, np.float32) / 127.5 - 1).permute(2, 0, 1)[None]
        with self._torch.inference_mode():
            outputs = self._tower(pixels, output_hidden_states=True)
        return [outputs.hidden_states[layer][0].numpy() for layer in LAYERS], outputs.pooler_output[0].numpy()


def sample(folder: Path, count: int, scratch: Path) -> tuple[list[Path], str]:
    """Some pictures, and a name for their kind: real screens, or drawn ones where the folder is missing."""
    if folder.is_dir():
        pictures = find_pictures([folder])
        return random.Random(0).sample(pictures, min(count, len(pictures))), "real screens"
    paths = [scratch / f"{number}.png" for number in range(count)]
    for number, path in enumerate(paths):
        image = Image.new("RGB", (540, 960), "white")
        for top in range(100, 900, 80):
            ImageDraw.Draw(image).text((30, top), f"Row {top + number}", "black", ImageFont.load_default(28))
        image.save(path)
    return paths, "drawn screens"
