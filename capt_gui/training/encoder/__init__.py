"""Fine-tunes Whisper's encoder and the rater on top of it. The only training code to use torch."""
