"""`capt model-set train`: on the English corpora, or on a manifest in any language."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from capt_gui.errors import CaptError

_OWN_CORPUS_OPTIONS = (
    "lexicon phones language licence first_language language_files error_patterns encoder_from"
)
_ENGLISH_OPTIONS = (
    "speechocean librispeech rhyme_test speech_commands confusion_corpus an4"
    " labelling_rounds synthetic_phrases"
)

File = Path | None


class FrontEnd(StrEnum):
    ENCODER = "encoder"
    MFCC39 = "mfcc39"


def train(
    context: typer.Context,
    out: Annotated[Path, typer.Argument(help="A new folder for the set, which takes its name.")],
    work: Annotated[Path, typer.Option(help="A folder for checkpoints; give it again to resume.")],
    manifest: Annotated[File, typer.Option(help="A table of audio, text and speaker.")] = None,
    lexicon: Annotated[File, typer.Option(help="Each word and its phones.")] = None,
    phones: Annotated[File, typer.Option(help="A table of each phone's symbol and manner.")] = None,
    language: Annotated[str, typer.Option(help="The language's name.")] = "not stated",
    licence: Annotated[str, typer.Option(help="Of the recordings and the set.")] = "not stated",
    first_language: Annotated[
        list[str] | None, typer.Option(help="Of the learners in the manifest; repeatable.")
    ] = None,
    language_files: Annotated[File, typer.Option(help="A folder of rules and hints.")] = None,
    error_patterns: Annotated[File, typer.Option(help="A table of the EPs to listen for.")] = None,
    encoder_from: Annotated[
        str | None, typer.Option(help="An installed set whose encoder to use as it is.")
    ] = None,
    speechocean: Annotated[File, typer.Option(help="The speechocean762 folder.")] = None,
    librispeech: Annotated[
        list[Path] | None, typer.Option(help="A LibriSpeech folder; repeatable.")
    ] = None,
    rhyme_test: Annotated[File, typer.Option(help="NIST's Rhyme Test folder.")] = None,
    speech_commands: Annotated[File, typer.Option(help="A Speech Commands folder.")] = None,
    confusion_corpus: Annotated[
        File, typer.Option(help="The English Consistent Confusion Corpus's folder.")
    ] = None,
    an4: Annotated[File, typer.Option(help="The AN4 folder.")] = None,
    front_end: Annotated[
        FrontEnd, typer.Option(help="What the HMM/GMMs score.")
    ] = FrontEnd.ENCODER,
    hours: Annotated[
        float,
        typer.Option(min=0.001, help="Hours of augmented speech that the encoder learns from."),
    ] = 150,
    labelling_rounds: Annotated[
        int, typer.Option(min=0, max=2, help="Shorter runs first, which relabel learners' phones.")
    ] = 2,
    synthetic_phrases: Annotated[
        int, typer.Option(min=0, help="Phrases with wrong sounds, for synthetic voices to say.")
    ] = 4200,
    seed: Annotated[int, typer.Option(min=0, help="Seeds every random choice.")] = 0,
) -> None:
    """Train a set on --manifest, --lexicon and --phones, or on --speechocean and --librispeech.

    Training an encoder downloads whisper-base, and on the English corpora five Piper voices.
    """
    if manifest and lexicon and phones:
        from capt_gui.training.own_corpus import OwnCorpus, train_on_own_corpus

        _refuse_given(context, _ENGLISH_OPTIONS, "--manifest")
        corpus = OwnCorpus(
            manifest.resolve(),
            lexicon,
            phones,
            language,
            licence,
            first_language or (),
            language_files,
            error_patterns,
        )
        trained = train_on_own_corpus(
            corpus, front_end.value, work, out, encoder_from=encoder_from, hours=hours, seed=seed
        )
    elif speechocean and librispeech and not manifest:
        from capt_gui.training.pipeline import train_model_set
        from capt_gui.training.plan import Plan

        _refuse_given(context, _OWN_CORPUS_OPTIONS, "--speechocean")
        plan = Plan(
            speechocean=speechocean.resolve(),
            librispeech=[folder.resolve() for folder in librispeech],
            rhyme_test=rhyme_test and rhyme_test.resolve(),
            speech_commands=speech_commands and speech_commands.resolve(),
            confusion_corpus=confusion_corpus and confusion_corpus.resolve(),
            an4=an4 and an4.resolve(),
            synthetic_phrases=synthetic_phrases,
            labelling_hours=[hours / 30, hours / 9][2 - labelling_rounds :],
            hours=hours,
            seed=seed,
        )
        trained = train_model_set(plan, front_end.value, work, out)
    else:
        raise CaptError(
            "Give --manifest, --lexicon and --phones, or --speechocean and --librispeech."
        )
    print(f'Trained {trained.name}. Install it with: capt model-set import "{out}"')
    for figure, value in trained.figures.items():
        print(f"{figure} on development speakers: {value}")


def _refuse_given(context: typer.Context, options: str, source: str) -> None:
    for option in options.split():
        if (origin := context.get_parameter_source(option)) and origin.name == "COMMANDLINE":
            raise CaptError(f"--{option.replace('_', '-')} does not go with {source}.")
