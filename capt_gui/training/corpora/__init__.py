"""One module a corpus, each turning its makers' layout into `Utterance` records."""
