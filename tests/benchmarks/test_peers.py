from dataclasses import replace

import pytest

from capt_gui.benchmarks.bench import Corpus
from capt_gui.benchmarks.peers.comparison import peer_figures
from capt_gui.benchmarks.peers.transcripts import TranscriptPeer, spelt_words
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Split


@pytest.mark.parametrize(
    ("transcript", "prompt", "scores"),
    [
        ("We sink.", "we think", [[1, 1], [0, 1, 1, 1]]),
        ("2 seas", "two seize", [[1, 1], [1, 1, 1]]),
        ("late", "lay", [[1, 0]]),
        ("well, we go", "we go", [[1, 1], [1, 1]]),
        ("...", "go", [[0, 0]]),
    ],
)
def test_transcripts_are_compared_by_sound(language, transcript, prompt, scores):
    peer = TranscriptPeer(lambda samples: transcript, language)
    assert peer.score(peer.listen(None), spelt_words(language, prompt)) == scores


def test_a_perfect_recogniser_gets_perfect_figures(bench_of, language, record, rhymes):
    corpora = {
        Corpus.SPEECHOCEAN: [record("we think", "we sink", learner=True)],
        Corpus.RHYME_TEST: rhymes,
    }
    bench = bench_of(
        {c: u + [replace(x, split=Split.DEVELOPMENT) for x in u] for c, u in corpora.items()}
    )
    transcripts = ["we sink", *(clip.text for clip in rhymes)]
    by_sound = {
        tuple(phone for word in text.split() for phone in language.dictionary_forms(word)[0]): text
        for text in transcripts
    }
    peer = TranscriptPeer(
        lambda samples: by_sound[tuple(h[0] for h in bench.product.listen(samples))], language
    )
    figures = peer_figures(bench, "toy", peer)
    assert (figures["phone PCC"], figures["word PCC"]) == pytest.approx((1, 1))
    assert (figures["caught"], figures["accused"]) == (Rate(60, 60), Rate(0, 12))
