"""Speech recognisers from the Hugging Face hub, downloaded on first use."""

from collections.abc import Callable
from typing import Any

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.errors import CaptError

_MOST_TOKENS = 64


def whisper_base() -> Callable[[Samples], str]:
    processor, model = _load("openai/whisper-base", "WhisperForConditionalGeneration")

    def transcribe(samples: Samples) -> str:
        inputs = processor(samples, sampling_rate=SAMPLE_RATE, return_tensors="pt")
        tokens = model.generate(
            inputs.input_features, language="en", task="transcribe", max_new_tokens=_MOST_TOKENS
        )
        return processor.batch_decode(tokens, skip_special_tokens=True)[0]

    return transcribe


def wav2vec2_base() -> Callable[[Samples], str]:
    processor, model = _load("facebook/wav2vec2-base-960h", "Wav2Vec2ForCTC")

    def transcribe(samples: Samples) -> str:
        inputs = processor(samples, sampling_rate=SAMPLE_RATE, return_tensors="pt")
        return processor.batch_decode(model(inputs.input_values).logits.argmax(-1))[0].lower()

    return transcribe


def _load(name: str, architecture: str) -> tuple[Any, Any]:
    import torch
    import transformers

    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    try:
        processor = transformers.AutoProcessor.from_pretrained(name)
        model = getattr(transformers, architecture).from_pretrained(name)
    except OSError as error:
        raise CaptError(f"Can't get {name} from the Hugging Face hub: {error}") from error
    return processor, model.eval().requires_grad_(False)
